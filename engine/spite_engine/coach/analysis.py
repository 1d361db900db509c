"""A segment as its player saw it: the cards that it moves, and how it leaves the table."""

from collections.abc import Iterator
from typing import NamedTuple, Self, cast

from ..agents.distance import climb, opponent_lacks
from ..agents.expert.plans import Plan
from ..agents.observation import Observation, Team
from ..agents.position import FULL, Ranks
from ..cards import Card
from ..moves import Moved, split_place
from ..rules import play
from ..views import View, view
from .segments import Segment, observe, plan_of


class Route(NamedTuple):
    """From a centre pile to a pay-off card. The least is the nearest."""

    lacks: int
    """The cards on the way that do not show."""
    steps: int
    pile: int
    height: int
    ranks: Ranks
    seat: int
    payoff: Card


class Analysis(NamedTuple):
    view: View
    """This and `seen` are from its start. Nothing here knows a card that the segment turns up or draws."""
    seen: Observation
    plan: Plan
    moved: tuple[Moved, ...]

    @classmethod
    def of(cls, segment: Segment) -> Self:
        start = segment[0][0]
        moved = tuple(cast("Moved", play(game, *move)[1][0]) for game, move in segment)
        return cls(view(start, start.turn), observe(start), plan_of(segment), moved)

    @property
    def centre(self) -> Ranks:
        """The heights that it leaves, in the table's order."""
        targets = [each["to"] for each in self.moved]
        return tuple((height + targets.count(f"centre:{i}")) % FULL for i, height in enumerate(self.seen.centre))

    @property
    def last_pile(self) -> int:
        return pile_of(self.moved[-1])

    @property
    def covered(self) -> int | None:
        """The rank that its discard goes on."""
        pile = self.plan.line.position.sides[self.plan.discard.side] if self.plan.discard else ()
        return pile[-1] if pile else None

    @property
    def ready(self) -> Ranks:
        """The ranks that it leaves in the hand, or on top of a side pile."""
        position = self.plan.position
        return (*position.hand, *(pile[-1] for pile in position.sides if pile))

    @property
    def spare(self) -> int | None:
        """The rank of its discard, if the hand holds another."""
        discard = self.plan.discard
        return discard.rank if discard and discard.rank in self.plan.position.hand else None

    def plays(self, *sources: str) -> list[Moved]:
        """Those from the `hand`, or from any `side` pile."""
        return [each for each in self.moved if each["type"] == "play" and any(kind in each["from"] for kind in sources)]

    def threat(self, rival: int = 0) -> Route:
        """The nearest that it leaves a team to a pay-off card. The rivals are counted in the order of play."""
        return min(self._routes(self.seen.rivals[rival], rival + 1))

    def prospect(self) -> Route | None:
        """The nearest that it leaves its own player to a pay-off card that still shows."""
        _, hand, sides, _ = self.plan.position
        payoffs = tuple(each for each in self.seen.ours.payoffs if each.place != self.moved[-1]["from"])
        return min(self._routes(Team(payoffs, (*sides, *((rank,) for rank in hand)), 0), 0), default=None)

    def _routes(self, team: Team, seats_on: int) -> Iterator[Route]:
        players = self.view["players"]
        for payoff in team.payoffs:
            seat = (self.view["turn"] + seats_on) % len(players)
            seat = self.seen.rules.partner(seat) if payoff.place.startswith("partner") else seat
            card = cast("Card", players[seat]["payoff"]["top"])
            for pile, height in enumerate(self.centre):
                lacks = opponent_lacks(self.seen, team._replace(payoffs=(payoff,)), height)
                ranks = climb(self.seen, height, payoff.top)
                yield Route(lacks, len(ranks), pile, height, ranks, seat, card)


def pile_of(moved: Moved) -> int:
    return split_place(moved["to"])[1]
