"""What the network is told of a position: a list of features, each the number of a row of its weights.

Cards are told by their distance from the pay-off cards and the centre, since the rank itself hardly matters.
Like `packing`, this runs under numpy and under numba. Any change here needs new weights.
"""

import numpy as np

from ..position import FULL, WILD
from . import packing as p
from .packing import BIT, DISTANCE, DISTANCES, FAR, NOTHING, SIZE, Array, Numbers

_tables: list[Array] = []


def _features(*shape: int) -> Array:
    """A new feature for each combination of some small numbers."""
    first = sum(table.size for table in _tables)
    _tables.append(np.arange(first, first + np.prod(shape), dtype=np.int16).reshape(shape))
    return _tables[-1]


def _bands(*edges: int) -> Array:
    return np.searchsorted(edges, np.arange(2048), side="right")


def _step(upper: int, lower: int) -> int:
    """How far a card on a side pile is below the one that it covers. Past 11, one of them is wild or absent."""
    if upper >= WILD:
        return FULL + (upper != WILD)
    return (lower - upper) % FULL if lower < WILD else FULL + 2 + (lower != WILD)


_STEP = np.array([[_step(upper, lower) for lower in range(16)] for upper in range(16)])
_FIT = np.array([0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 4, 5])[_STEP]
"""The step in short: the same rank, the next, near, out of order, with a wild card, alone."""
_STOCK_BAND = _bands(1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 38, 48)
_LOW_STOCK_BAND = _bands(5, 10, 18)
_COUNT_BAND = _bands(2, 3, 4, 6, 9, 13, 18)
_UNSEEN_BAND = _bands(3, 5)
_LACKS, _FITS, _STAGES, _HOLDINGS = FAR + 1, 6, 4, 12

_THEIR_TOP, _THEIR_TOP_TO_MINE = _features(DISTANCES, _FITS), _features(DISTANCES)
_THEIR_SECOND, _THEIR_DEPTH = _features(DISTANCES, _FITS), _features(p.DEEPEST + 1, _FITS)
_UNSEEN_STEP, _UNSEEN_WILDS, _HOUSE = _features(3, 9), _features(13), _features(2, 8)
_LEFT_LACKING, _THEIR_COUNT = _features(_LACKS + 1, 6), _features(27)

_RANK_TO_MINE, _RANK_TO_THEIRS = _features(_HOLDINGS, DISTANCES), _features(_HOLDINGS, DISTANCES)
_RANK_WAIT, _RANK_SORT = _features(_HOLDINGS, FULL), _features(_HOLDINGS, 12)

_SIDE_ORDER, _SIDE_DEPTH, _SIDE_WAIT = _features(16, _FITS), _features(p.DEEPEST + 1, 6), _features(FULL + 1, _FITS)
_SIDE_CARD = _features(3, DISTANCES, _FITS)

_PILE_MINE, _PILE_THEIRS = _features(DISTANCES, _LACKS), _features(DISTANCES, _LACKS)
_PILE_BOTH, _PILE_HEIGHT, _PILE_RUNS = _features(DISTANCES, DISTANCES), _features(16, 4), _features(6, 6)

_HAND, _WILDS, _STOCK = _features(_STAGES, 6, 4), _features(4, 3, 3), _features(_STAGES, 15)
_RACE, _APART, _MY_WAY = _features(_STAGES, _LACKS, _LACKS), _features(DISTANCES), _features(_LACKS, 6, 3)
_INFERENCE, _THEIR_ODDS = _features(5, _LACKS + 1, 6), _features(5, 9)
_THEIR_CHANCES, _THEIR_DIGGING = _features(5, 3, 4), _features(5, 5, 3)
_MY_SPREAD, _THEIR_SPREAD = _features(_STAGES, FULL + 1), _features(_LACKS, FULL + 1)
_VARIETY, _TIDY, _BLOCK = _features(FULL + 1, 7), _features(6, 5), _features(2, 2, 5, 2)
_MY_COUNT, _LEAD, _ENDING = _features(27), _features(8, 21), _features(2, 4, 7)

FEATURES = sum(table.size for table in _tables)
SETTING, POSITION = 23, 110
"""How many features each of the two functions gives."""

# The rows of the outlook, which has a column for each height or rank.
_THREAT, _THEIR_RUN, _SORT, _UNSEEN_NEXT, _SUMMARY, OUTLOOK = range(6)


def describe_setting(facts: Array, outlook: Array, out: Array) -> None:
    """The features that no play can change. It also fills in the outlook, for `describe`."""
    mine, theirs, barred = facts[p.MY_TOP], facts[p.THEIR_TOP], facts[p.BARRED]
    tops = ready = shallow = wilds = 0
    for i in range(4):
        pile = facts[p.THEIR_SIDES + i]
        first, second, third = p.card(pile, 0), p.card(pile, 1), p.card(pile, 2)
        fit = _FIT[first, second]
        tops |= BIT[first]
        ready |= BIT[first] | BIT[second] * (fit == 1 or first == WILD)
        shallow |= BIT[first] | BIT[second]
        wilds += int(first == WILD)
        out[4 * i] = _THEIR_TOP[DISTANCE[theirs, first], fit]
        out[4 * i + 1] = _THEIR_TOP_TO_MINE[DISTANCE[mine, first]]
        out[4 * i + 2] = _THEIR_SECOND[DISTANCE[theirs, second], _FIT[second, third]]
        out[4 * i + 3] = _THEIR_DEPTH[p.depth(pile), fit]

    left = 0
    for i in range(4):
        left |= BIT[facts[p.BEFORE + i]]
    sides = p.chains(facts, p.THEIR_SIDES, theirs)
    left_lacking = FAR + 1
    for height in range(16):
        lacking, missing = p.lacks(theirs, height, 0, wilds, sides, barred)
        rarest = 8
        for rank in range(FULL):
            if missing >> rank & 1:
                rarest = min(rarest, facts[p.UNSEEN + rank])
        # They left the centre as it was when this turn began: so they lacked those cards, or chose not to play them.
        if left & BIT[height]:
            left_lacking = min(left_lacking, lacking)
        # Packed so that the least is the worst threat.
        details = (8 - rarest) << 4 | min(SIZE[missing & left], 2) << 2 | min(SIZE[missing & shallow], 2)
        outlook[_THREAT, height] = np.int64(lacking) << 8 | details
        outlook[_THEIR_RUN, height] = p.run(ready, wilds, height)
    for rank in range(FULL):
        outlook[_SORT, rank] = 4 * _UNSEEN_BAND[facts[p.UNSEEN + rank]] + 2 * (barred >> rank & 1) + (tops >> rank & 1)
        outlook[_UNSEEN_NEXT, rank] = facts[p.UNSEEN + (rank - 1) % FULL]
    outlook[_SUMMARY, 0], outlook[_SUMMARY, 1] = left_lacking, tops

    for step in range(3):
        out[16 + step] = _UNSEEN_STEP[step, facts[p.UNSEEN + (theirs - step) % FULL]]
    out[19] = _UNSEEN_WILDS[facts[p.UNSEEN + WILD]]
    out[20] = _HOUSE[facts[p.FEWEST], barred & 3 | barred >> 4 & 4]
    out[21] = _LEFT_LACKING[left_lacking, facts[p.THEIR_HAND]]
    out[22] = _THEIR_COUNT[facts[p.THEIR_COUNT]]


def describe(at: Array, facts: Array, outlook: Array, out: Array) -> None:
    """The features of a position that the mover can reach."""
    stage, hand = at[p.STAGE], at[p.HAND]
    mine, theirs = facts[p.MY_TOP] | NOTHING * (stage == p.PAID_OFF), facts[p.THEIR_TOP]
    heights = BIT[at[p.CENTRE]] | BIT[at[p.CENTRE + 1]] | BIT[at[p.CENTRE + 2]] | BIT[at[p.CENTRE + 3]]

    tops = covered = runs = side_wilds = buried_wilds = empty = hand * 0
    for i in range(4):
        pile = at[p.SIDES + i]
        first, second, third = p.card(pile, 0), p.card(pile, 1), p.card(pile, 2)
        fit, next_fit = _FIT[first, second], _FIT[second, third]
        breaks = (fit == 3) * 1 + (next_fit == 3)
        for j in range(2, 5):
            breaks = breaks + (_FIT[p.card(pile, j), p.card(pile, j + 1)] == 3)
        tops, covered = tops | BIT[first], covered | BIT[second] | BIT[third]
        runs = runs | BIT[second] * ((fit == 1) | (first == WILD)) | BIT[third] * ((fit == 1) & (next_fit == 1))
        side_wilds, buried_wilds = side_wilds + (first == WILD), buried_wilds + (second == WILD) + (third == WILD)
        empty = empty + (pile == 0)
        out[6 * i] = _SIDE_ORDER[_STEP[first, second], next_fit]
        out[6 * i + 1] = _SIDE_DEPTH[p.depth(pile), breaks]
        out[6 * i + 2] = _SIDE_WAIT[p.wait(heights * (first < WILD), first), fit]
        out[6 * i + 3] = _SIDE_CARD[0, DISTANCE[mine, first], fit]
        out[6 * i + 4] = _SIDE_CARD[1, DISTANCE[mine, second], fit]
        out[6 * i + 5] = _SIDE_CARD[2, DISTANCE[mine, third], next_fit]

    in_hand = hand * 0
    for rank in range(FULL):
        copies = np.minimum(p.held(hand, rank), 2)
        in_hand = in_hand | (copies > 0) * (1 << rank)
        holding = 4 * copies + 2 * (tops >> rank & 1) + (covered >> rank & 1)
        out[24 + 4 * rank] = _RANK_TO_MINE[holding, DISTANCE[mine, rank]]
        out[25 + 4 * rank] = _RANK_TO_THEIRS[holding, DISTANCE[theirs, rank]]
        out[26 + 4 * rank] = _RANK_WAIT[holding, p.wait(heights, rank)]
        out[27 + 4 * rank] = _RANK_SORT[holding, outlook[_SORT, rank]]

    hand_wilds, hand_count, ready = p.held(hand, WILD), hand % 15, in_hand | tops | runs
    wilds, sides, low_stock = hand_wilds + side_wilds, p.chains(at, p.SIDES, mine), _LOW_STOCK_BAND[at[p.STOCK]]
    my_spread = their_spread = hand * 0
    my_lack, threat = my_spread + FAR, my_spread + (FAR + 1 << 8)
    for i in range(4):
        height = at[p.CENTRE + i]
        lacking, _ = p.lacks(mine, height, in_hand, wilds, sides, facts[p.BARRED])
        its_threat, my_run, their_run = (
            outlook[_THREAT, height],
            p.run(ready, wilds, height),
            outlook[_THEIR_RUN, height],
        )
        my_lack, threat = np.minimum(my_lack, lacking), np.minimum(threat, its_threat)
        my_spread, their_spread = my_spread | my_run, their_spread | their_run
        out[72 + 5 * i] = _PILE_MINE[DISTANCE[mine, height], lacking]
        out[73 + 5 * i] = _PILE_THEIRS[DISTANCE[theirs, height], its_threat >> 8]
        out[74 + 5 * i] = _PILE_BOTH[DISTANCE[mine, height], DISTANCE[theirs, height]]
        out[75 + 5 * i] = _PILE_HEIGHT[height, low_stock]
        out[76 + 5 * i] = _PILE_RUNS[_at_most(SIZE[my_run], 5), _at_most(SIZE[their_run], 5)]

    their_lack, their_tops = _at_most(threat >> 8, 4), outlook[_SUMMARY, 1]
    my_count, their_count = facts[p.MY_COUNT] - (stage == p.PAID_OFF) * 1, facts[p.THEIR_COUNT]
    lead = their_count - my_count
    out[92] = _HAND[stage, hand_count, _at_most(hand_wilds, 3)]
    out[93] = _WILDS[_at_most(hand_wilds, 3), _at_most(side_wilds, 2), _at_most(buried_wilds, 2)]
    out[94] = _STOCK[stage, _STOCK_BAND[at[p.STOCK]]]
    out[95] = _RACE[stage, my_lack, threat >> 8]
    out[96] = _APART[DISTANCE[mine, theirs]]
    out[97] = _MY_WAY[my_lack, hand_count, _UNSEEN_BAND[outlook[_UNSEEN_NEXT, mine]]]
    out[98] = _INFERENCE[their_lack, outlook[_SUMMARY, 0], facts[p.THEIR_HAND]]
    out[99] = _THEIR_ODDS[their_lack, threat >> 4 & 15]
    out[100] = _THEIR_CHANCES[their_lack, threat >> 2 & 3, _at_most(facts[p.UNSEEN + WILD] >> 1, 3)]
    out[101] = _THEIR_DIGGING[their_lack, SIZE[their_tops & their_spread], threat & 3]
    out[102] = _MY_SPREAD[stage, SIZE[my_spread]]
    out[103] = _THEIR_SPREAD[threat >> 8, SIZE[their_spread]]
    out[104] = _VARIETY[SIZE[ready], _at_most(SIZE[ready & p.turned(ready, 1)], 6)]
    out[105] = _TIDY[SIZE[in_hand & (tops | p.turned(tops, 1))], empty]
    out[106] = _BLOCK[(their_tops & BIT[mine] > 0) * 1, (ready & BIT[theirs] > 0) * 1, their_lack, _at_most(wilds, 1)]
    out[107] = _MY_COUNT[my_count]
    out[108] = _LEAD[_COUNT_BAND[np.minimum(my_count, their_count)], _within(lead, 10)]
    out[109] = _ENDING[facts[p.FEWEST], low_stock, _within(lead, 3)]


def _at_most(number: Numbers, most: int) -> Numbers:
    return np.minimum(number, most)


def _within(number: Numbers, most: int) -> Numbers:
    """Counted from `-most`."""
    return np.minimum(np.maximum(number, -most), most) + most
