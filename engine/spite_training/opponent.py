"""The level `hard` again, for the learner to play against. Unlike the level, it watches only the next team.

It also has a plain style, which hoards wild cards and plays any other that is safe, with no thought for its next turn.
"""

import numpy as np

from spite_engine.agents import hard
from spite_engine.agents.endings import WIN
from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.packing import BIT, NOTHING, SIZE, Array
from spite_engine.agents.position import FULL, WILD

from . import search as s
from .compiling import compilable, in_place

HOARDING = 2
"""How many times more the plain style makes of a wild card."""

_STACKED = np.array([[hard.stacked(rank, None if low == NOTHING else low) for low in range(16)] for rank in range(16)])
_DANGER, _PROSPECT = np.array(hard.DANGER + (0,) * FULL), np.array(hard.PROSPECT + (0,) * FULL)


@compilable
def choose(rows: Array, facts: Array, plain: bool) -> tuple[int, int]:
    """The row that its line ends at, and its way to discard."""
    found = s.lines(rows, facts, hard.BUDGET)
    dangers, rough, after = np.zeros(16, np.int64), np.empty(len(found)), np.empty(s.WIDTH, np.int64)
    for height in range(FULL):
        for target in (facts[p.THEIRS + p.TOP], facts[p.THEIRS + p.SECOND]):
            if target != NOTHING:
                dangers[height] = min(dangers[height], _DANGER[_opponent_lacks(facts, target, height, after)])
    for n, i in enumerate(found):
        rough[n] = _plays(rows[i], rows[0], facts, dangers) + _cards(rows[i], facts, plain)

    best, choice = -4 * WIN, (0, 0)
    for _ in range(min(hard.SHORTLIST, len(found))):
        i = found[s.take_best(rough)]
        line = rows[i]
        worth, discards = _plays(line, rows[0], facts, dangers), line[p.STAGE] == p.TO_DISCARD
        for way in range(s.WAYS if discards else 1):
            if not discards or s.discard(line, way, after):
                score = worth + _cards(after if discards else line, facts, plain)
                if score > best:
                    best, choice = score, (i, way)
    return choice


@in_place
def _opponent_lacks(facts: Array, target: int, height: int, sides: Array) -> int:
    for i in range(8):
        sides[i] = facts[p.THEIRS + p.PILES + i]
    lacking = 0
    while not s.fits(facts, target, height):
        giver = -1
        for rank in (WILD, height):
            for i in range(p.side_piles(facts)):
                if p.card(sides[i], 0) == rank and s.fits(facts, rank, height):
                    giver = i
        if giver < 0:
            lacking += 1
        else:
            sides[giver] >>= 4
        height = (height + 1) % FULL
    return lacking


@in_place
def _plays(line: Array, start: Array, facts: Array, dangers: Array) -> p.Numbers:
    worth, danger, heights, tops = s.stakes(line, facts), 0, 0, 0
    for i in range(4):
        danger = min(danger, dangers[line[p.CENTRE + i]])
        heights |= BIT[line[p.CENTRE + i]]
    for i in range(p.side_piles(facts)):
        tops |= BIT[p.card(facts[p.THEIRS + p.PILES + i], 0)]
    if line[p.STAGE] == p.PAID_OFF:
        return worth + hard.STEP * line[s.LENGTH] + danger // hard.DANGER_DIVISOR
    if start[p.STOCK] < hard.LOW_STOCK and s.stock_out_worth(facts) < 0:
        worth += hard.HURRY * line[s.LENGTH] + hard.CARD_RETURNED * (line[p.STOCK] - start[p.STOCK])
    return worth + hard.SIDE_CARD_FREED * np.int64(SIZE[tops & heights]) + danger + hard.NEW_HAND * (line[p.HAND] == 0)


@in_place
def _cards(at: Array, facts: Array, plain: bool) -> p.Numbers:
    ranks, wilds, hoarding = 0, p.held(at[p.HAND], WILD), HOARDING if plain else 1
    worth = hard.WILD_IN_HAND * wilds * hoarding
    for rank in range(FULL):
        copies = p.held(at[p.HAND], rank)
        if copies:
            ranks |= 1 << rank
            worth += hard.CARD_HELD * copies + hard.RANK_REPEATED * (copies - 1) * (not plain)
    for i in range(p.side_piles(facts)):
        pile = at[p.SIDES + i]
        ranks |= BIT[p.card(pile, 0)]
        wilds += p.card(pile, 0) == WILD
        while pile:
            upper, lower = p.card(pile, 0), p.card(pile, 1)
            worth += _STACKED[upper, lower] * (hoarding if upper == WILD or lower == WILD else 1)
            pile >>= 4
    if plain:
        return worth
    worth += hard.RANK_READY * np.int64(SIZE[ranks])
    if at[p.STAGE] == p.PAID_OFF:
        return worth

    last_steps, lacking = 0, FULL
    for target in (facts[p.MINE + p.TOP], facts[p.MINE + p.SECOND]):
        last_steps |= p.WAY[target, (target - hard.LAST_STEPS) % FULL]
        for i in range(4):
            if target != NOTHING and at[p.CENTRE + i] != NOTHING:
                gap = p.WAY[target, at[p.CENTRE + i]] & ~ranks
                lacking = min(lacking, max(SIZE[gap] - wilds, SIZE[gap & facts[p.BARRED]]))
    worth += hard.LAST_STEP_READY * np.int64(SIZE[ranks & last_steps])
    worth += hard.BLOCKER_READY * (ranks & (BIT[facts[p.THEIRS + p.TOP]] | BIT[facts[p.THEIRS + p.SECOND]]) != 0)
    return worth + _PROSPECT[lacking]
