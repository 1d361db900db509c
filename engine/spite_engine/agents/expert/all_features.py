"""All the features of any table: those of `features`, which knows one pay-off card on each side, and two further ones.

For a player alone these are the cards of the third and fourth seats. For partners they are each team's second.
Like `packing`, this runs under numpy and under numba. Any change here needs new weights.
"""

import numpy as np

from ..position import FULL
from . import features as f
from . import packing as p
from .features import COUNT_BAND, LACKS, STAGES, bands, new_features
from .packing import DISTANCE, DISTANCES, FAR, NOTHING, Array, Numbers, at_most, within

_STOCK_BAND = bands(5, 10, 15, 20, 26, 33, 41, 50, 62, 78, 100)
_PILE_BAND = bands(1, 2, 3, 5, 8, 12)

_HOUSE, _HAND_COUNT, _THEIRS_APART = new_features(3, 4), new_features(2, 6), new_features(2, DISTANCES)

_PILE, _APART = new_features(2, DISTANCES, LACKS), new_features(2, DISTANCES, LACKS)
_RACE, _URGENCY = new_features(2, STAGES, LACKS, 5), new_features(2, 7, LACKS)
_INFERENCE, _LEAD = new_features(2, LACKS + 1, LACKS), new_features(2, 7, 15)
_RANK, _MY_WAYS = new_features(4, DISTANCES), new_features(STAGES, LACKS, LACKS)
_HAND, _STOCK = new_features(3, STAGES, 6), new_features(3, 12, 8)
_STANDING, _NEXT_URGENCY = new_features(3, 8, 15), new_features(3, 5, 8, 3)

FEATURES = f.feature_count()
SETTING, POSITION = f.SETTING + 5, f.POSITION + 35


def _pile(facts: Array, k: int) -> tuple[int, Numbers, Numbers]:
    """The first or the second further pay-off pile: its team's first column, its top card and its size."""
    if facts[p.PARTNERS]:
        team = p.MINE if k else p.THEIRS
        return team, facts[team + p.SECOND], facts[team + p.SECOND_COUNT]
    team = p.FOURTH if k else p.THIRD
    return team, facts[team + p.TOP], facts[team + p.COUNT]


def describe_setting(facts: Array, outlook: Array, out: Array) -> None:
    f.describe_setting(facts, outlook, out)
    if facts[p.SEATS] == 2:
        return
    partners, theirs = facts[p.PARTNERS], facts[p.THEIRS + p.TOP]
    out[f.SETTING] = _HOUSE[facts[p.SEATS] - 2, facts[p.FORCED]]
    for k in range(2):
        team, top, _ = _pile(facts, k)
        threats, left_lacking = outlook[f.FURTHER + k], FAR + 1
        for height in range(16):
            threats[height] = FAR << 8
        if top != NOTHING and team != p.MINE:
            left_lacking = f.survey(facts, team, top, threats)
        outlook[f.SUMMARY, f.FURTHER_LEFT_LACKING + k] = left_lacking
        out[f.SETTING + 1 + 2 * k] = _HAND_COUNT[k, facts[team + p.HELD]]
        out[f.SETTING + 2 + 2 * k] = _THEIRS_APART[k, DISTANCE[theirs, top]]
    if partners:  # the next player may go for either card
        for height in range(16):
            outlook[f.WORST_THREAT, height] = min(outlook[f.WORST_THREAT, height], outlook[f.FURTHER, height])


def describe(at: Array, facts: Array, outlook: Array, out: Array) -> None:
    in_hand, ready, wilds, my_lack, their_lack = f.describe(at, facts, outlook, out)
    if facts[p.SEATS] == 2:
        return
    stage, partners, size = at[p.STAGE], facts[p.PARTNERS], facts[p.SEATS] - 2
    paid, zero = (stage == p.PAID_OFF) * 1, stage * 0
    mine, my_count = facts[p.MINE + p.TOP] | NOTHING * paid, facts[p.MINE + p.COUNT] - paid

    aim = least = zero  # the loop leaves these for the last card, and the ranks are told by their distance from it
    for k in range(2):
        team, shown, cards = _pile(facts, k)
        # Once the team's second card is played, its first is the one still to aim at.
        swapped = at[p.PAID_SECOND] * (team == p.MINE)
        top, count = shown + swapped * (facts[p.MINE + p.TOP] - shown), cards - swapped
        least, slot = zero + FAR, f.POSITION + 9 * k
        for i in range(4):
            height = at[p.CENTRE + i]
            lacking = outlook[f.FURTHER + k, height] >> 8
            if team == p.MINE:
                lacking = np.maximum(p.short_of(top, height, ready, wilds, facts[p.BARRED])[0], FAR * (top == NOTHING))
            least = np.minimum(least, lacking)
            out[slot + i] = _PILE[k, DISTANCE[top, height], lacking]
        out[slot + 4] = _APART[k, DISTANCE[mine, top], my_lack]
        out[slot + 5] = _RACE[k, stage, least, their_lack]
        out[slot + 6] = _URGENCY[k, _PILE_BAND[count], least]
        out[slot + 7] = _INFERENCE[k, outlook[f.SUMMARY, f.FURTHER_LEFT_LACKING + k], least]
        out[slot + 8] = _LEAD[k, _PILE_BAND[count], within(count * (1 + partners) - my_count, 7)]
        if k == 0 or facts[p.SEATS] == 4:
            aim = top

    slot, best, their_count = f.POSITION + 18, facts[p.RIVALS_BEST], facts[p.THEIRS + p.COUNT]
    for rank in range(FULL):
        out[slot + rank] = _RANK[2 * (in_hand >> rank & 1) + (ready >> rank & 1), DISTANCE[aim, rank]]
    nearest_end = COUNT_BAND[np.minimum(my_count, best)]
    out[slot + 12] = _MY_WAYS[stage, my_lack, least]
    out[slot + 13] = _HAND[size, stage, at[p.HAND] % 15]
    out[slot + 14] = _STOCK[size, _STOCK_BAND[at[p.STOCK]], nearest_end]
    out[slot + 15] = _STANDING[size, nearest_end, within(best - my_count, 7)]
    out[slot + 16] = _NEXT_URGENCY[size, their_lack, COUNT_BAND[their_count], at_most(their_count - best + 1 >> 1, 2)]
