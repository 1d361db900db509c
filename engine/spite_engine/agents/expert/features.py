"""What the network is told of a position: a list of features, each the number of a row of its weights.

Cards are told by their distance from the pay-off cards and the centre, since the rank itself hardly matters.
These are all the features of two seats; `all_features` adds those of larger tables.
Like `packing`, this runs under numpy and under numba. Any change here needs new weights.
"""

import numpy as np

from ..position import FULL, WILD
from . import packing as p
from .packing import BIT, DISTANCE, DISTANCES, FAR, NOTHING, SIZE, Array, Numbers, at_most, within

_tables: list[Array] = []


def new_features(*shape: int) -> Array:
    """A new feature for each combination of some small numbers."""
    first = feature_count()
    _tables.append(np.arange(first, first + np.prod(shape), dtype=np.int16).reshape(shape))
    return _tables[-1]


def feature_count() -> int:
    """So far."""
    return sum(table.size for table in _tables)


def bands(*edges: int) -> Array:
    return np.searchsorted(edges, np.arange(2048), side="right")


def _step(upper: int, lower: int) -> int:
    """How far a card on a side pile is below the one that it covers. Past 11, one of them is wild or absent."""
    if upper >= WILD:
        return FULL + (upper != WILD)
    return (lower - upper) % FULL if lower < WILD else FULL + 2 + (lower != WILD)


_STEP = np.array([[_step(upper, lower) for lower in range(16)] for upper in range(16)])
_FIT = np.array([0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 4, 5])[_STEP]
"""The step in short: the same rank, the next, near, out of order, with a wild card, alone."""
_STOCK_BAND = bands(1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 38, 48)
_LOW_STOCK_BAND = bands(5, 10, 18)
COUNT_BAND = bands(2, 3, 4, 6, 9, 13, 18)
_UNSEEN_BAND = bands(3, 5)
LACKS, _FITS, STAGES, _HOLDINGS = FAR + 1, 6, 4, 12

_THEIR_TOP, _THEIR_TOP_TO_MINE = new_features(DISTANCES, _FITS), new_features(DISTANCES)
_THEIR_SECOND, _THEIR_DEPTH = new_features(DISTANCES, _FITS), new_features(p.DEEPEST + 1, _FITS)
_UNSEEN_STEP, _UNSEEN_WILDS, _HOUSE = new_features(3, 9), new_features(13), new_features(2, 8)
_LEFT_LACKING, _THEIR_COUNT = new_features(LACKS + 1, 6), new_features(27)

_RANK_TO_MINE, _RANK_TO_THEIRS = new_features(_HOLDINGS, DISTANCES), new_features(_HOLDINGS, DISTANCES)
_RANK_WAIT, _RANK_SORT = new_features(_HOLDINGS, FULL), new_features(_HOLDINGS, 12)

_SIDE_ORDER, _SIDE_DEPTH = new_features(16, _FITS), new_features(p.DEEPEST + 1, 6)
_SIDE_WAIT, _SIDE_CARD = new_features(FULL + 1, _FITS), new_features(3, DISTANCES, _FITS)

_PILE_MINE, _PILE_THEIRS = new_features(DISTANCES, LACKS), new_features(DISTANCES, LACKS)
_PILE_BOTH, _PILE_HEIGHT, _PILE_RUNS = new_features(DISTANCES, DISTANCES), new_features(16, 4), new_features(6, 6)

_HAND, _WILDS, _STOCK = new_features(STAGES, 6, 4), new_features(4, 3, 3), new_features(STAGES, 15)
_RACE, _APART, _MY_WAY = new_features(STAGES, LACKS, LACKS), new_features(DISTANCES), new_features(LACKS, 6, 3)
_INFERENCE, _THEIR_ODDS = new_features(5, LACKS + 1, 6), new_features(5, 9)
_THEIR_CHANCES, _THEIR_DIGGING = new_features(5, 3, 4), new_features(5, 5, 3)
_MY_SPREAD, _THEIR_SPREAD = new_features(STAGES, FULL + 1), new_features(LACKS, FULL + 1)
_VARIETY, _TIDY, _BLOCK = new_features(FULL + 1, 7), new_features(6, 5), new_features(2, 2, 5, 2)
_MY_COUNT, _LEAD, _ENDING = new_features(27), new_features(8, 21), new_features(2, 4, 7)

FEATURES = feature_count()
SETTING, POSITION = 23, 110
"""How many features each of the two functions gives."""
PARTNERS_SETTING, PARTNERS_POSITION = 16, 24
"""And how many more for a partner's side piles, which are told like one's own. These go last in `out`."""
MOST_COUNTED = 26
"""A larger pay-off pile is told as this."""

# The rows of the outlook, which has a column for each height or rank. The last two are for `all_features`.
_THREAT, WORST_THREAT, _THEIR_RUN, _SORT, _UNSEEN_NEXT, SUMMARY, FURTHER, OUTLOOK = *range(7), 8
# The columns of its summary.
LEFT_LACKING, _THEIR_TOPS, FURTHER_LEFT_LACKING = range(3)


def describe_setting(facts: Array, outlook: Array, out: Array) -> None:
    """The features that no play can change. It also fills in the outlook, for `describe`."""
    mine, theirs, barred = facts[p.MINE + p.TOP], facts[p.THEIRS + p.TOP], facts[p.BARRED]
    for i in range(p.side_piles(facts)):
        pile, slot = facts[p.THEIRS + p.PILES + i], 4 * i if i < 4 else 4 * (i - 8)
        first, second, third = p.card(pile, 0), p.card(pile, 1), p.card(pile, 2)
        fit = _FIT[first, second]
        out[slot] = _THEIR_TOP[DISTANCE[theirs, first], fit]
        out[slot + 1] = _THEIR_TOP_TO_MINE[DISTANCE[mine, first]]
        out[slot + 2] = _THEIR_SECOND[DISTANCE[theirs, second], _FIT[second, third]]
        out[slot + 3] = _THEIR_DEPTH[p.depth(pile), fit]

    tops, ready, _, wilds = _showing(facts, p.THEIRS)
    left_lacking = survey(facts, p.THEIRS, theirs, outlook[_THREAT])
    for height in range(16):
        outlook[WORST_THREAT, height] = outlook[_THREAT, height]
        outlook[_THEIR_RUN, height] = p.run(ready, wilds, height)
    for rank in range(FULL):
        outlook[_SORT, rank] = 4 * _UNSEEN_BAND[facts[p.UNSEEN + rank]] + 2 * (barred >> rank & 1) + (tops >> rank & 1)
        outlook[_UNSEEN_NEXT, rank] = facts[p.UNSEEN + (rank - 1) % FULL]
    outlook[SUMMARY, LEFT_LACKING], outlook[SUMMARY, _THEIR_TOPS] = left_lacking, tops

    for step in range(3):
        out[16 + step] = _UNSEEN_STEP[step, facts[p.UNSEEN + (theirs - step) % FULL]]
    out[19] = _UNSEEN_WILDS[facts[p.UNSEEN + WILD]]
    out[20] = _HOUSE[facts[p.FEWEST], barred & 3 | barred >> 4 & 4]
    out[21] = _LEFT_LACKING[left_lacking, facts[p.THEIRS + p.HELD]]
    out[22] = _THEIR_COUNT[min(facts[p.THEIRS + p.COUNT], MOST_COUNTED)]


def survey(facts: Array, team: int, top: int, threats: Array) -> Numbers:
    """Fill in a team's threat to play this pay-off card, by height. Gives what they lacked as this turn began."""
    _, ready, shallow, wilds = _showing(facts, team)
    left = 0
    for i in range(4):
        left |= BIT[facts[p.BEFORE + i]]
    sides = p.chains(facts, team + p.PILES, top)
    left_lacking = FAR + 1
    for height in range(16):
        # A partner's side piles count only for the cards that are ready.
        lacking, missing = p.lacks(top, height, ready * facts[p.PARTNERS], wilds, sides, facts[p.BARRED])
        rarest = 8
        for rank in range(FULL):
            if missing >> rank & 1:
                rarest = min(rarest, facts[p.UNSEEN + rank])
        # They left the centre as it was when this turn began: so they lacked those cards, or chose not to play them.
        if left & BIT[height]:
            left_lacking = min(left_lacking, lacking)
        # Packed so that the least is the worst threat.
        details = (8 - rarest) << 4 | min(SIZE[missing & left], 2) << 2 | min(SIZE[missing & shallow], 2)
        threats[height] = np.int64(lacking) << 8 | details
    return left_lacking


def _showing(facts: Array, team: int) -> tuple[int, int, int, int]:
    """Of a team's side piles: the ranks on top, those ready in a run, those in the top two, and the wild tops."""
    tops = ready = shallow = wilds = 0
    for i in range(p.side_piles(facts)):
        first, second = p.card(facts[team + p.PILES + i], 0), p.card(facts[team + p.PILES + i], 1)
        tops |= BIT[first]
        ready |= BIT[first] | BIT[second] * (_FIT[first, second] == 1 or first == WILD)
        shallow |= BIT[first] | BIT[second]
        wilds += int(first == WILD)
    return tops, ready, shallow, wilds


def describe(at: Array, facts: Array, outlook: Array, out: Array) -> tuple[Numbers, ...]:
    """The features of a position that the mover can reach. Gives some of its sums, for `all_features` to go on from."""
    stage, hand = at[p.STAGE], at[p.HAND]
    mine, theirs = facts[p.MINE + p.TOP] | NOTHING * (stage == p.PAID_OFF), facts[p.THEIRS + p.TOP]
    heights = BIT[at[p.CENTRE]] | BIT[at[p.CENTRE + 1]] | BIT[at[p.CENTRE + 2]] | BIT[at[p.CENTRE + 3]]

    tops = own_tops = covered = runs = side_wilds = buried_wilds = empty = hand * 0
    for i in range(p.side_piles(facts)):
        pile, slot = at[p.SIDES + i], 6 * i if i < 4 else 6 * (i - 8)
        first, second, third = p.card(pile, 0), p.card(pile, 1), p.card(pile, 2)
        fit, next_fit = _FIT[first, second], _FIT[second, third]
        breaks = (fit == 3) * 1 + (next_fit == 3)
        for j in range(2, 5):
            breaks = breaks + (_FIT[p.card(pile, j), p.card(pile, j + 1)] == 3)
        tops, covered = tops | BIT[first], covered | BIT[second] | BIT[third]
        runs = runs | BIT[second] * ((fit == 1) | (first == WILD)) | BIT[third] * ((fit == 1) & (next_fit == 1))
        side_wilds, buried_wilds = side_wilds + (first == WILD), buried_wilds + (second == WILD) + (third == WILD)
        if i < 4:
            own_tops, empty = tops, empty + (pile == 0)
        out[slot] = _SIDE_ORDER[_STEP[first, second], next_fit]
        out[slot + 1] = _SIDE_DEPTH[p.depth(pile), breaks]
        out[slot + 2] = _SIDE_WAIT[p.wait(heights * (first < WILD), first), fit]
        out[slot + 3] = _SIDE_CARD[0, DISTANCE[mine, first], fit]
        out[slot + 4] = _SIDE_CARD[1, DISTANCE[mine, second], fit]
        out[slot + 5] = _SIDE_CARD[2, DISTANCE[mine, third], next_fit]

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
    usable = in_hand | ready * facts[p.PARTNERS]
    my_spread = their_spread = hand * 0
    my_lack, threat = my_spread + FAR, my_spread + (FAR + 1 << 8)
    for i in range(4):
        height = at[p.CENTRE + i]
        lacking, _ = p.lacks(mine, height, usable, wilds, sides, facts[p.BARRED])
        its_threat, my_run, their_run = (
            outlook[_THREAT, height],
            p.run(ready, wilds, height),
            outlook[_THEIR_RUN, height],
        )
        my_lack, threat = np.minimum(my_lack, lacking), np.minimum(threat, outlook[WORST_THREAT, height])
        my_spread, their_spread = my_spread | my_run, their_spread | their_run
        out[72 + 5 * i] = _PILE_MINE[DISTANCE[mine, height], lacking]
        out[73 + 5 * i] = _PILE_THEIRS[DISTANCE[theirs, height], its_threat >> 8]
        out[74 + 5 * i] = _PILE_BOTH[DISTANCE[mine, height], DISTANCE[theirs, height]]
        out[75 + 5 * i] = _PILE_HEIGHT[height, low_stock]
        out[76 + 5 * i] = _PILE_RUNS[at_most(SIZE[my_run], 5), at_most(SIZE[their_run], 5)]

    their_lack, their_tops = at_most(threat >> 8, 4), outlook[SUMMARY, _THEIR_TOPS]
    my_count, their_count = facts[p.MINE + p.COUNT] - (stage == p.PAID_OFF) * 1, facts[p.THEIRS + p.COUNT]
    lead = their_count - my_count
    out[92] = _HAND[stage, hand_count, at_most(hand_wilds, 3)]
    out[93] = _WILDS[at_most(hand_wilds, 3), at_most(side_wilds, 2), at_most(buried_wilds, 2)]
    out[94] = _STOCK[stage, _STOCK_BAND[at[p.STOCK]]]
    out[95] = _RACE[stage, my_lack, threat >> 8]
    out[96] = _APART[DISTANCE[mine, theirs]]
    out[97] = _MY_WAY[my_lack, hand_count, _UNSEEN_BAND[outlook[_UNSEEN_NEXT, mine]]]
    out[98] = _INFERENCE[their_lack, outlook[SUMMARY, LEFT_LACKING], facts[p.THEIRS + p.HELD]]
    out[99] = _THEIR_ODDS[their_lack, threat >> 4 & 15]
    out[100] = _THEIR_CHANCES[their_lack, threat >> 2 & 3, at_most(facts[p.UNSEEN + WILD] >> 1, 3)]
    out[101] = _THEIR_DIGGING[their_lack, at_most(SIZE[their_tops & their_spread], 4), threat & 3]
    out[102] = _MY_SPREAD[stage, SIZE[my_spread]]
    out[103] = _THEIR_SPREAD[threat >> 8, SIZE[their_spread]]
    out[104] = _VARIETY[SIZE[ready], at_most(SIZE[ready & p.turned(ready, 1)], 6)]
    out[105] = _TIDY[SIZE[in_hand & (own_tops | p.turned(own_tops, 1))], empty]
    out[106] = _BLOCK[(their_tops & BIT[mine] > 0) * 1, (ready & BIT[theirs] > 0) * 1, their_lack, at_most(wilds, 1)]
    out[107] = _MY_COUNT[at_most(my_count, MOST_COUNTED)]
    out[108] = _LEAD[COUNT_BAND[np.minimum(my_count, their_count)], within(lead, 10)]
    out[109] = _ENDING[facts[p.FEWEST], low_stock, within(lead, 3)]
    return in_hand, ready, wilds, my_lack, their_lack
