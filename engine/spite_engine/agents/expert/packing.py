"""Positions as rows of whole numbers, and the sums that are done on them.

Nothing here branches on a position. So numpy runs each function on a column of all the positions at once, and the
trainer compiles the very same function with numba and runs it on one.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..position import FULL, WILD, Ranks

Numbers: TypeAlias = Any
"""One whole number, or an array with one for each position."""
Array: TypeAlias = NDArray[Any]
Chain: TypeAlias = tuple[Numbers, Numbers, Numbers]

# The columns of a position: what a turn can change. The sides take eight, the partner's last, and the centre four.
STAGE, STOCK, HAND, SIDES, CENTRE, PAID_SECOND, COLUMNS = 0, 1, 2, 3, 11, 15, 16
# Its stage: where the line that led to it stopped.
DISCARDED, PAID_OFF, PLAYED_OUT, TO_DISCARD = range(4)

# The columns of a team. Partners have a second pay-off pile, the smaller one; COUNT is of both.
TOP, COUNT, SECOND, SECOND_COUNT, HELD, PILES, TEAM = 0, 1, 2, 3, 4, 5, 13
# The columns of what the mover knows besides the position: four teams in the order of play, and then the rest.
MINE, THEIRS, THIRD, FOURTH = range(0, 4 * TEAM, TEAM)
SEATS_TOLD = 4
"""A larger table is told as this."""
# BARRED and FORCED are sets of ranks. RIVALS_BEST is the fewest pay-off cards of another team.
SEATS, PARTNERS, BARRED, FORCED, FEWEST, RIVALS_BEST, BEFORE = range(4 * TEAM, 4 * TEAM + 7)
UNSEEN = BEFORE + 4
"""The cards of each rank, `per_two_packs`."""
FACTS = UNSEEN + WILD + 1

NOTHING = 15
"""In place of a rank or a height: no such card or pile, or one that is not known."""
DEEPEST = 14
"""How many of a side pile's cards fit in a number, at four bits each."""

# A set of ranks has a bit for each, and none for a wild card.
EVERY_RANK = (1 << FULL) - 1
BIT = np.array([1 << rank if rank < FULL else 0 for rank in range(16)])
SIZE = np.array([ranks.bit_count() for ranks in range(EVERY_RANK + 1)], np.int8)
_LEADING_GAP = np.array([FULL - ranks.bit_length() for ranks in range(EVERY_RANK + 1)], np.int8)

DISTANCES = 15


def _distance(top: int, rank: int) -> int:
    if rank >= WILD:
        return FULL + (rank != WILD)
    return (top - rank) % FULL if top < WILD else FULL + 2


DISTANCE = np.array([[_distance(top, rank) for rank in range(16)] for top in range(16)])
"""By pay-off card and rank: the steps up to it. Past 11 come a wild card, no card, and no pay-off rank to aim at."""
WAY = np.array(
    [
        [sum(1 << (height + step) % FULL for step in range(steps)) * (steps < FULL) for height, steps in enumerate(row)]
        for row in DISTANCE.tolist()
    ]
)
"""By pay-off card and height: the set of ranks that lead from the one to the other."""
FAR = 6
"""Lacking more cards than this is no worse."""


@lru_cache(1024)
def pack_pile(ranks: Ranks) -> int:
    pile = 0
    for rank in ranks:
        pile = pushed(pile, rank)
    return pile


def pack_hand(ranks: Ranks) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def per_two_packs(cards: Numbers, packs: int) -> Numbers:
    return (4 * cards + packs) // (2 * packs)


def side_piles(facts: Array) -> Numbers:
    """How many a team has."""
    return 4 + 4 * facts[PARTNERS]


def pushed(pile: Numbers, rank: Numbers) -> Numbers:
    return (pile << 4 | rank ^ NOTHING) & (1 << 4 * DEEPEST) - 1


def card(pile: Numbers, below_top: int) -> Numbers:
    return ~pile >> 4 * below_top & NOTHING


def depth(pile: Numbers) -> Numbers:
    # One bit for each card. The digits of a hexadecimal number add up to its remainder by 15.
    return ((pile | pile >> 1 | pile >> 2 | pile >> 3) & 0x11111111111111) % 15


def held(hand: Numbers, rank: int) -> Numbers:
    return hand >> 4 * rank & 15


def turned(ranks: Numbers, by: Numbers) -> Numbers:
    """The set with each rank lowered by so many, the ace going round to the queen."""
    return (ranks | ranks << FULL) >> by & EVERY_RANK


def wait(heights: Numbers, rank: Numbers) -> Numbers:
    """How many cards the nearest centre pile takes before this rank."""
    return _LEADING_GAP[turned(heights, rank + 1)]


def run(ranks: Numbers, wilds: Numbers, height: Numbers) -> Numbers:
    """The set of heights that a pile passes through if these cards are played on it."""
    steps = turned(ranks, height)
    steps = steps | (steps + 1) * (wilds > 0)
    steps = steps | (steps + 1) * (wilds > 1)
    return turned((steps ^ steps + 1) & EVERY_RANK, FULL - height % FULL) * (height != NOTHING)


def chain(pile: Numbers, top: Numbers) -> Chain:
    """What comes off a side pile on the way to a pay-off card: ranks, covered wild cards, how far back it starts."""
    ranks = wilds = start = pile * 0
    last, going = start + FULL, start + 1
    for i in range(4):
        rank = card(pile, i)
        distance = DISTANCE[top, rank]
        follows, wild = going * ((distance > 0) & (distance < last)), going * (rank == WILD)
        ranks = ranks | follows * BIT[rank]
        wilds = wilds + wild * (i > 0)
        start = np.maximum(start, follows * distance)
        last = last + follows * (distance - last)
        going = follows | wild
    return ranks, wilds, start


def chains(row: Array, first: int, top: Numbers) -> tuple[Chain, Chain, Chain, Chain]:
    return chain(row[first], top), chain(row[first + 1], top), chain(row[first + 2], top), chain(row[first + 3], top)


def lacks(
    top: Numbers, height: Numbers, ranks: Numbers, wilds: Numbers, sides: tuple[Chain, ...], barred: Numbers
) -> tuple[Numbers, Numbers]:
    """How many cards a player lacks to get a pay-off card onto this pile, and the set of ranks that are missing."""
    distance = DISTANCE[top, height]
    for more_ranks, more_wilds, start in sides:
        ranks = ranks | more_ranks * (start <= distance)
        wilds = wilds + more_wilds * (start <= distance)
    return short_of(top, height, ranks, wilds, barred)


def short_of(top: Numbers, height: Numbers, ranks: Numbers, wilds: Numbers, barred: Numbers) -> tuple[Numbers, Numbers]:
    """The same, with no side pile to dig into."""
    missing = WAY[top, height] & ~ranks
    count = np.maximum(SIZE[missing] - wilds, SIZE[missing & barred])
    return np.minimum(count + FAR * (height == NOTHING), FAR), missing


def at_most(number: Numbers, most: int) -> Numbers:
    return np.minimum(number, most)


def within(number: Numbers, most: int) -> Numbers:
    """Counted from `-most`."""
    return np.minimum(np.maximum(number, -most), most) + most
