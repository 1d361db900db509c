"""Why one line is better than another: something that one does and the other does not, with its cards and piles."""

from collections.abc import Iterator
from typing import Literal, NotRequired, TypeAlias, get_args

from typing_extensions import TypedDict

from ..agents.endings import WIN, stakes
from ..agents.position import WILD
from ..cards import RUN, Card, is_wild
from ..house_rules import HAND_SIZE
from ..state import SIDE_PILES
from .analysis import Analysis, Route, pile_of
from .reasons import SAFE, is_tidy
from .segments import Segment

FactKind: TypeAlias = Literal[
    "wins",
    "wins_on_stock",
    "pays_off",
    "reaches_payoff",
    "runs_stock_out",
    "blocks",
    "leaves_fit",
    "leaves_run",
    "leaves_near",
    "leaves_empty",
    "spends_wild",
    "covers_wild",
    "plays_out_hand",
    "draws_more",
    "frees_side_pile",
    "buries",
    "leaves_gap",
    "discards_wild",
    "comes_nearer",
    "keeps_needed",
    "spends_fewer",
    "feeds_side_pile",
    "discards_spare",
    "keeps_choice",
    "holds_needed",
    "scores_better",
]
FACTS: tuple[FactKind, ...] = get_args(FactKind)


class Fact(TypedDict):
    """Its kind decides which other fields it has."""

    kind: FactKind
    payoff: NotRequired[Card]
    seat: NotRequired[int]
    pile: NotRequired[int]
    top: NotRequired[str]
    rank: NotRequired[str]
    cards: NotRequired[list[Card]]
    count: NotRequired[int]


def why_better(better: Segment, played: Segment) -> Fact:
    return next(facts(Analysis.of(better), Analysis.of(played)), Fact(kind="scores_better"))


def facts(better: Analysis, played: Analysis) -> Iterator[Fact]:
    """Those that hold, the weightiest first."""
    for find in _ending, _threats, _wilds, _cards_played, _discard, _prospects, _help_given, _cards_kept:
        yield from find(better, played)


def _ending(better: Analysis, played: Analysis) -> Iterator[Fact]:
    seen, line = better.seen, better.plan.line
    ours, theirs = stakes(seen, line), stakes(seen, played.plan.line)
    if ours == WIN != theirs and not line.pays_off:
        yield {"kind": "wins_on_stock", "count": seen.ours.cards_left}
    if line.pays_off and not played.plan.line.pays_off:
        kind: FactKind = "wins" if ours == WIN else "pays_off" if len(line.plays) == 1 else "reaches_payoff"
        yield {"kind": kind, "payoff": better.moved[-1]["card"], "pile": better.last_pile}
    if theirs < 0 <= ours:
        yield {"kind": "runs_stock_out", "count": seen.stock}


def _threats(better: Analysis, played: Analysis) -> Iterator[Fact]:
    for rival in range(len(better.seen.rivals)):
        if (threat := played.threat(rival)).lacks < min(SAFE, better.threat(rival).lacks):
            yield _blocked(better, threat) or _left(threat)


def _blocked(line: Analysis, threat: Route) -> Fact | None:
    """If the threat was there at the start, and this line builds its pile past the pay-off card."""
    if is_wild(threat.payoff) or threat.height != line.seen.centre[threat.pile]:
        return None
    if sum(each["to"] == f"centre:{threat.pile}" for each in line.moved) <= threat.steps:
        return None
    return {"kind": "blocks", "pile": threat.pile, "seat": threat.seat, "payoff": threat.payoff}


def _left(threat: Route) -> Fact:
    fact: Fact = {"kind": "leaves_empty", "pile": threat.pile, "seat": threat.seat, "payoff": threat.payoff}
    if threat.height:
        fact["kind"] = "leaves_near" if threat.lacks else "leaves_run" if threat.steps else "leaves_fit"
        fact["top"] = RUN[threat.height - 1]
    if fact["kind"] == "leaves_near":
        fact["count"] = threat.lacks
    return fact


def _wilds(better: Analysis, played: Analysis) -> Iterator[Fact]:
    if better.ready.count(WILD) <= played.ready.count(WILD):
        return
    ours, theirs = ([each for each in line.plays("hand", "side") if is_wild(each["card"])] for line in (better, played))
    if len(theirs) > len(ours):
        yield {"kind": "spends_wild", "pile": pile_of(theirs[-1])}
    elif played.covered == WILD != better.covered:
        yield {"kind": "covers_wild", "pile": played.last_pile}


def _cards_played(better: Analysis, played: Analysis) -> Iterator[Fact]:
    hand, sides = ([each["card"] for each in better.plays(source)] for source in ("hand", "side"))
    if better.plan.plays_out_hand and not played.plan.plays_out_hand and better.plan.position.stock >= HAND_SIZE:
        yield {"kind": "plays_out_hand", "cards": hand}
    elif len(hand) > len(played.plays("hand")) and len(better.plan.position.hand) < len(played.plan.position.hand):
        yield {"kind": "draws_more", "cards": hand}
    if len(sides) > len(played.plays("side")):
        yield {"kind": "frees_side_pile", "cards": sides}


def _discard(better: Analysis, played: Analysis) -> Iterator[Fact]:
    if not played.plan.discard:
        return
    (rank, pile), covered = played.plan.discard, played.covered
    if rank == WILD:
        if better.plan.position.hand.count(WILD) > played.plan.position.hand.count(WILD):
            yield {"kind": "discards_wild", "pile": pile}
    elif covered is not None and covered != WILD and is_tidy(better.plan) and not is_tidy(played.plan):
        kind: FactKind = "buries" if covered < rank else "leaves_gap"
        yield {"kind": kind, "pile": pile, "rank": RUN[rank], "top": RUN[covered]}


def _prospects(better: Analysis, played: Analysis) -> Iterator[Fact]:
    ours, theirs = better.prospect(), played.prospect()
    if ours and theirs:
        if 0 < ours.lacks < min(SAFE, theirs.lacks):
            yield {"kind": "comes_nearer", "pile": ours.pile, "payoff": ours.payoff, "count": ours.lacks}
        needed = [rank for rank in ours.ranks if rank in theirs.ranks]
        kept, lost = _only(better, played), _only(played, better)
        if not lost.intersection(needed) and (useful := [rank for rank in needed if rank in kept]):
            yield {"kind": "keeps_needed", "rank": RUN[useful[-1]], "payoff": ours.payoff}
    saved = len(played.moved) - len(better.moved)
    if better.plan.line.pays_off and played.moved[-1]["from"] == better.moved[-1]["from"] and saved > 0:
        yield {"kind": "spends_fewer", "payoff": better.moved[-1]["card"], "count": saved}


def _help_given(better: Analysis, played: Analysis) -> Iterator[Fact]:
    """To the next player, short of a threat."""
    tops = {pile[-1] for pile in better.seen.theirs.sides[:SIDE_PILES] if pile}
    if (fed := tops.intersection(played.centre)) and not tops.intersection(better.centre):
        seat = (better.view["turn"] + 1) % better.seen.rules.seats
        yield {"kind": "feeds_side_pile", "pile": played.centre.index(min(fed)), "seat": seat, "rank": RUN[min(fed)]}
    if SAFE <= (threat := played.threat()).lacks < min(HAND_SIZE - 1, better.threat().lacks):
        yield _left(threat)


def _cards_kept(better: Analysis, played: Analysis) -> Iterator[Fact]:
    if (rank := better.spare) is not None and rank != WILD and played.plan.discard and played.spare is None:
        yield {"kind": "discards_spare", "rank": RUN[rank], "pile": better.last_pile}
    if len(kept := _only(better, played)) > len(_only(played, better)):
        yield {"kind": "keeps_choice", "rank": RUN[min(kept)]}
    if route := better.prospect():
        ours, theirs = ({*line.plan.position.hand}.intersection(route.ranks) for line in (better, played))
        if ours > theirs:
            yield {"kind": "holds_needed", "rank": RUN[max(ours - theirs)], "payoff": route.payoff}


def _only(line: Analysis, other: Analysis) -> set[int]:
    """The ranks that the one leaves ready and the other does not, wild cards apart."""
    return set(line.ready) - {*other.ready, WILD}
