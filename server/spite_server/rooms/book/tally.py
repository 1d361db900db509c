"""What a stretch of results adds up to. Two tallies join into one, so that years need not be counted again."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import combinations
from typing import NamedTuple, Self, TypeAlias

from ...runtime.clock import HOUR, SECOND
from ...runtime.zones import starts
from .scoring import Result

_STEPS_KEPT = 32

Step: TypeAlias = tuple[int, int, dict[str, int]]
"""Some results in a row: how many, the time of the last, and each member's wins in them."""
Meeting: TypeAlias = tuple[str, str, str | None, int]
"""A league's game of two: its players, its winner and the points."""


class Figures(NamedTuple):
    """One member's."""

    played: int = 0
    wins: int = 0
    matches: int = 0
    points: int = 0
    first_run: int = 0
    best_run: int = 0
    last_run: int = 0
    """These three are wins in a row: from their first game, anywhere, and up to their last."""

    def then(self, later: "Figures") -> "Figures":
        return Figures(
            self.played + later.played,
            self.wins + later.wins,
            self.matches + later.matches,
            self.points + later.points,
            self.first_run + later.first_run * (self.wins == self.played),
            max(self.best_run, later.best_run, self.last_run + later.first_run),
            later.last_run + self.last_run * (later.wins == later.played),
        )


@dataclass
class Tally:
    members: dict[str, Figures] = field(default_factory=dict)
    pairs: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """By two ids in their order, with a space between: their games, and the wins of each."""
    steps: list[Step] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)

    @classmethod
    def of(cls, results: Iterable[Result], *, is_league: bool = False) -> Self:
        tally = cls()
        for result in results:
            if not result.struck:
                tally.extend(_tally_of(result, is_league))
        tally.thin_out()
        return tally

    def extend(self, later: "Tally") -> None:
        for member, figures in later.members.items():
            self.members[member] = self.members[member].then(figures) if member in self.members else figures
        for pair, (played, first, second) in later.pairs.items():
            before = self.pairs.get(pair, (0, 0, 0))
            self.pairs[pair] = before[0] + played, before[1] + first, before[2] + second
        self.steps += later.steps
        self.meetings += later.meetings

    def renaming(self, old: str, new: str) -> "Tally":
        """For a new id that has no part in it."""

        def name(member: str) -> str:
            return new if member == old else member

        pairs = {}
        for key, (played, *wins) in self.pairs.items():
            (first, firsts), (second, seconds) = sorted(zip(map(name, key.split()), wins, strict=True))
            pairs[f"{first} {second}"] = played, firsts, seconds
        return Tally(
            {name(member): figures for member, figures in self.members.items()},
            pairs,
            [(count, at, {name(member): won for member, won in wins.items()}) for count, at, wins in self.steps],
            [(min(name(a), name(b)), max(name(a), name(b)), won and name(won), n) for a, b, won, n in self.meetings],
        )

    def thin_out(self, most: int = _STEPS_KEPT) -> None:
        """Steps double in length, so they come out the same however often this was done on the way."""
        length = 1 << (max(0, sum(step[0] for step in self.steps) - 1) // most).bit_length()
        joined: dict[int, Step] = {}
        passed = 0
        for count, at, wins in self.steps:
            so_far, _, all_wins = joined.get(passed // length) or (0, 0, {})
            for member, won in wins.items():
                all_wins[member] = all_wins.get(member, 0) + won
            joined[passed // length] = so_far + count, at, all_wins
            passed += count
        self.steps = list(joined.values())


def _tally_of(result: Result, is_league: bool) -> Tally:
    seats = {seat.player: seat for seat in result.seats if seat.player}
    winners, is_draw = result.winners, not any(seat.won for seat in result.seats)
    tally = Tally(steps=[(1, result.at, dict.fromkeys(winners, 1))])
    for member, seat in seats.items():
        won = int(seat.won)
        tally.members[member] = Figures(1, won, int(seat.won_match), won * result.points, won, won, won)
    # Partners do not play against each other, and nor do two who both lose to a third.
    for first, second in combinations(sorted(seats), 2):
        if is_draw or seats[first].won != seats[second].won:
            tally.pairs[f"{first} {second}"] = 1, int(seats[first].won), int(seats[second].won)
            if is_league and len(result.seats) == 2:
                tally.meetings.append((first, second, next(iter(winners), None), result.points))
    return tally


def period_of(moment: int) -> tuple[int, int]:
    """The start and the end of a stretch that is tallied as one.

    It is either a year, or the 26 hours in which a new year goes round the world. So a year's figures in any time zone
    are one stored tally, and the few results on either side of it.
    """
    year = datetime.fromtimestamp(moment // SECOND, UTC).year
    new_years = [starts(f"{each}-01-01") for each in (year - 1, year, year + 1, year + 2)]
    edges = [midnight + hours * HOUR for midnight in new_years for hours in (-14, 12)]
    return max(edge for edge in edges if edge <= moment), min(edge for edge in edges if edge > moment)
