"""The search of one turn. It lists what a player can do; what that is worth is for each level to say."""

from collections.abc import Iterator
from typing import NamedTuple

from .observation import Observation
from .position import FULL, SIDE_PLACES, Play, Position, without

CLIMB_BUDGET = 3000
"""For lines that stay on one centre pile. These are not scored unless they pay off, so they come cheap."""


class Line(NamedTuple):
    """Some plays to the centre. If they turn up no card, a discard may follow."""

    position: Position
    plays: tuple[Play, ...] = ()

    @property
    def pays_off(self) -> bool:
        return bool(self.plays) and self.plays[-1].pays_off


def lines(seen: Observation, budget: int) -> list[Line]:
    """A line to each of the nearest `budget` positions, shortest first.

    None goes on past a card that is not yet seen, none passes over a pay-off card that fits, and none stops
    where a forced card would bar the discard.
    """
    found, cut_short = _explore(seen, budget, one_pile=False)
    if cut_short and not any(line.pays_off for line in found):
        # Many short lines can use up the budget before one long climb to the pay-off card is seen.
        found += [line for line in _explore(seen, CLIMB_BUDGET, one_pile=True)[0] if line.pays_off]
    return found


def _explore(seen: Observation, budget: int, one_pile: bool) -> tuple[list[Line], bool]:
    """The lines, and whether they used up the budget."""
    waiting = [Line(seen.position)]
    reached = {seen.position}
    found = []
    for line in waiting:
        steps = list(plays(seen, line.position)) if line.position.hand else []
        if paying := [Line(after, (*line.plays, play)) for play, after in steps if play.pays_off]:
            found += paying
            continue
        if not any(_is_forced(seen, play) for play, _ in steps if seen.forced):
            found.append(line)
        for play, after in steps:
            strays = one_pile and line.plays and play.height != (line.plays[-1].height + 1) % FULL
            # Until some line may end the turn, forced cards are followed past the budget.
            in_budget = len(reached) < budget or (not found and _is_forced(seen, play))
            if not strays and in_budget and after not in reached:
                reached.add(after)
                waiting.append(Line(after, (*line.plays, play)))
    return found, len(reached) >= budget


def forced_plays(seen: Observation) -> list[Play]:
    """Those that bar a discard now."""
    return [play for play, _ in plays(seen, seen.position) if _is_forced(seen, play)]


def _is_forced(seen: Observation, play: Play) -> bool:
    return play.rank in seen.forced and not play.source.startswith("partner")


def plays(seen: Observation, position: Position) -> Iterator[tuple[Play, Position]]:
    """Each play to the centre, and where it leads."""
    centre, hand, sides, stock = position
    for height in dict.fromkeys(centre):
        fitting = seen.fitting[height]
        raised = tuple(sorted((*without(centre, height), (height + 1) % FULL)))
        refilled = stock + FULL if height + 1 == FULL else stock
        for place, top, _ in seen.ours.payoffs:
            if top in fitting:
                yield Play(place, top, height), Position(raised, hand, sides, refilled)
        for rank in fitting:
            if rank in hand:
                yield Play("hand", rank, height), Position(raised, without(hand, rank), sides, refilled)
        for i, pile in enumerate(sides):
            if pile and pile[-1] in fitting:
                lowered = (*sides[:i], pile[:-1], *sides[i + 1 :])
                yield Play(SIDE_PLACES[i], pile[-1], height), Position(raised, hand, lowered, refilled)
