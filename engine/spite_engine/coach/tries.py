"""Another go at a segment of a finished game, set beside the coach's line and the one that was played."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ..agents.expert.plans import Plan
from ..errors import IllegalMove
from ..moves import Move, MoveJson
from ..state import SIDE_PILES, Game
from .chances import TRIVIAL, cost, per_cent
from .facts import Fact, why_better
from .segments import Segment, best, plies, rated, segment_of, segments, turns_of

Verdict: TypeAlias = Literal["same", "as_played", "as_good", "closer", "no_closer"]


class TriedChances(TypedDict):
    tried: int
    better: int
    played: int


class Tried(TypedDict):
    verdict: Verdict
    chances: TriedChances
    better: list[MoveJson]
    fact: NotRequired[Fact]


def judge_try(game: Game, seat: int, move: int, line: Sequence[Move]) -> Tried:
    """The seat's line in place of the game's moves from that index on. One that is no segment raises `IllegalMove`."""
    return compare(_played_from(game, seat, move), line)


def compare(played: Segment, line: Sequence[Move]) -> Tried:
    start, rules = played[0][0], played[0][0].rules
    tried = _one_segment(start, line)
    ideal, new, old = best(start), rated(tried), rated(played)
    chances = TriedChances(tried=per_cent(new, rules), better=per_cent(ideal, rules), played=per_cent(old, rules))
    falls_short, better = cost(ideal, new, rules) > TRIVIAL, segment_of(start, ideal.plan)
    verdicts: dict[Verdict, bool] = {
        "same": _outcome(new.plan) == _outcome(ideal.plan),
        "as_played": _outcome(new.plan) == _outcome(old.plan),
        "as_good": not falls_short,
        "closer": chances["tried"] > chances["played"],
        "no_closer": True,
    }
    result: Tried = {
        "verdict": next(verdict for verdict, holds in verdicts.items() if holds),
        "chances": chances,
        "better": [step.to_json() for _, step in better],
    }
    if falls_short:
        result["fact"] = why_better(better, tried)
    return result


def _played_from(game: Game, seat: int, move: int) -> Segment:
    for turn in turns_of(game, seat):
        if 0 <= (made := move - len(turn[0][0].moves)) < len(turn) and (rest := next(segments(turn[made:]), None)):
            return rest
    raise IllegalMove(f"seat {seat} played no whole line from move {move}")


def _one_segment(start: Game, line: Sequence[Move]) -> Segment:
    # No move past the segment's end is tried: whether it was legal would tell of the card that had come up.
    segment = next(segments(plies(start, line)), None)
    if segment is None or len(segment) < len(line):
        raise IllegalMove("a line must end at its first discard, pay-off card or empty hand")
    return segment


def _outcome(plan: Plan) -> object:
    """The same for lines that differ only in their order, or in which of two equal piles they use."""
    centre, hand, sides, _ = plan.position
    paid_from = plan.line.pays_off and plan.line.plays[-1].source
    return centre, hand, sorted(sides[:SIDE_PILES]), sorted(sides[SIDE_PILES:]), paid_from
