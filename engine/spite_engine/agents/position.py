"""The part of the table that a player can change in a turn, in a form that is quick to search.

Suits do not matter here, so a card is its rank: the height of the centre pile that it goes on, or `WILD`.
"""

from typing import NamedTuple, TypeAlias

from ..cards import RUN
from ..state import SIDE_PILES

FULL = len(RUN)
"""The height at which a centre pile returns to the stock."""
WILD = FULL

Ranks: TypeAlias = tuple[int, ...]

SIDE_PLACES = tuple(f"{kind}:{i}" for kind in ("side", "partner_side") for i in range(SIDE_PILES))


class Position(NamedTuple):
    centre: Ranks
    """The heights of the piles. Sorted, like the hand, so that plays made in another order give an equal position."""
    hand: Ranks
    sides: tuple[Ranks, ...]
    """The player's own, and then the partner's, as in `SIDE_PLACES`."""
    stock: int


class Play(NamedTuple):
    source: str
    """A place; but just `hand` for any card of the hand."""
    rank: int
    height: int

    @property
    def pays_off(self) -> bool:
        return self.source.endswith("payoff")


class Discard(NamedTuple):
    rank: int
    side: int


def without(ranks: Ranks, rank: int) -> Ranks:
    i = ranks.index(rank)
    return ranks[:i] + ranks[i + 1 :]


def discards(position: Position) -> list[Discard]:
    """Each discard that leads somewhere else."""
    sides = position.sides[:SIDE_PILES]
    return [
        Discard(rank, side)
        for rank in dict.fromkeys(position.hand)
        for side, pile in enumerate(sides)
        if sides.index(pile) == side
    ]


def after_discard(position: Position, discard: Discard) -> Position:
    centre, hand, sides, stock = position
    rank, side = discard
    return Position(centre, without(hand, rank), (*sides[:side], (*sides[side], rank), *sides[side + 1 :]), stock)
