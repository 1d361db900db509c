"""How a room's score follows from its results, taken in the order of their times."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...database.schema import Stored
from ...players.results import Other

MOST_RESULTS = 100_000
"""Past this, no more can be written in. A game that is played here always counts."""
MOST_SEASONS = 1000


class ResultSeat(Other):
    """Its `player` is a member's id."""

    won: bool = False
    total: int | None = None
    """That member's points in the match, with this game's. A CPU has none, and nor has anyone in a struck result."""
    won_match: bool = False


class Carried(Stored):
    """What makes a result from a release that kept only running totals give the figures that it gave then."""

    target: int | None = None
    """The one that it was judged by, if that was not its match's."""
    points: dict[str, int] = {}
    """Added to members' points after it."""


class Result(NamedTuple):
    id: str
    """Its game's, if it was played here."""
    at: int
    seats: list[ResultSeat]
    points: int
    """For each winner."""
    season: int = 1
    number: int = 0
    """In the order that they were entered, which settles ties of time."""
    match: int = 0
    ends_match: bool = False
    struck: bool = False
    carried: Carried | None = None
    written_by: str | None = None
    """The member on whose word it stands: a game with real cards, or one that they handed in."""
    on_device: bool = False

    @property
    def order(self) -> tuple[int, int]:
        return self.at, self.number

    @property
    def members(self) -> list[str]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def winners(self) -> list[str]:
        return [seat.player for seat in self.seats if seat.player and seat.won]


class Brought(Stored):
    wins: int = 0
    matches: int = 0
    points: int = 0


class Opening(Stored):
    """The score that a season starts from."""

    members: dict[str, Brought] = {}
    match: int = 1
    target: int | None = None
    """Of that match, if it has points."""
    in_match: bool = True
    """False if its points are those of many matches, so that they count only in the book."""

    def merging(self, old: str, new: str) -> "Opening":
        members = dict(self.members)
        both = members.pop(old, Brought()), members.get(new, Brought())
        whole = Brought(**{name: sum(getattr(each, name) for each in both) for name in Brought.model_fields})
        return self.but(members=members | {new: whole})


class Season(NamedTuple):
    number: int
    began: int
    opening: Opening = Opening()
    name: str | None = None
    meetings: int | None = None
    """How often each pair meets, if it is a league."""


@dataclass
class Match:
    number: int
    points: Counter[str] = field(default_factory=Counter)
    target: int | None = None
    """It is fixed by the first points, so a later change applies from the next match."""

    @classmethod
    def opening(cls, opening: Opening) -> "Match":
        points = Counter({member: brought.points for member, brought in opening.members.items() if opening.in_match})
        return cls(opening.match, points, opening.target if points.total() else None)

    def play(self, result: Result, match_to: int) -> Result:
        """Moves on by this result, and gives it with its part in the match. `match_to` is the room's at its time."""
        winners = [] if result.struck else result.winners
        carried, number = result.carried or Carried(), self.number
        self.points.update(dict.fromkeys(winners, result.points))
        if winners:
            self.target = self.target or match_to
        champions = {each for each in winners if self.points[each] >= (carried.target or self.target or match_to)}
        seats = [
            seat.but(
                total=self.points[seat.player] if seat.player and not result.struck else None,
                won_match=seat.player in champions,
            )
            for seat in result.seats
        ]
        if champions:
            self.number, self.points, self.target = number + 1, Counter(), None
        self.points.update(carried.points)
        return result._replace(seats=seats, match=number, ends_match=bool(champions))


def wins_in(results: Iterable[Result]) -> Counter[str]:
    """Of those that have been counted."""
    return Counter(
        seat.player for each in results for seat in each.seats if seat.player and seat.won and seat.total is not None
    )


def matches_in(results: Iterable[Result]) -> Counter[str]:
    return Counter(seat.player for each in results for seat in each.seats if seat.player and seat.won_match)
