"""The engine's search of a turn and its `stakes`, on rows of numbers. Row 0 is the position that it starts from."""

from spite_engine.agents.endings import DRAW, PAY_OFF, WIN
from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.packing import NOTHING, Array
from spite_engine.agents.position import FULL, WILD
from spite_engine.agents.search import CLIMB_BUDGET
from spite_engine.house_rules import HAND_SIZE

from . import game as g
from .compiling import compilable, in_place

# After a position's columns: the row that it came from, the play that led here, and what the whole line has used.
PARENT, SOURCE, RANK, HEIGHT, LENGTH, TAKEN, WIDTH = range(p.COLUMNS, p.COLUMNS + 7)
FROM_PAYOFF, FROM_SECOND, FROM_HAND = -4, -3, -2
"""A source is one of these, the next for a wild card in the hand, or else a side pile's number."""
ROWS = 12 * CLIMB_BUDGET
"""Room for both searches, were every position to pay off twice on each pile. The last row is for trying discards."""


@compilable
def lines(rows: Array, facts: Array, budget: int) -> list[int]:
    """The row at which each line ends."""
    rows[0, LENGTH] = rows[0, TAKEN] = 0
    found, free, cut_short = _explore(rows, facts, 0, budget, False)
    if cut_short and not len([i for i in found if rows[i, p.STAGE] == p.PAID_OFF]):
        copy(rows[0], rows[free])
        for i in _explore(rows, facts, free, CLIMB_BUDGET, True)[0]:
            if rows[i, p.STAGE] == p.PAID_OFF:
                found.append(i)
    return found


@compilable
def _explore(rows: Array, facts: Array, start: int, budget: int, one_pile: bool) -> tuple[list[int], int, bool]:
    waiting, reached, free = [start], {-1}, start + 1
    found = waiting[:0]  # numba cannot tell the type of a bare []
    for i in waiting:
        line = rows[i]
        pays = line[p.HAND] != 0 and _any_fits(line, facts, FROM_PAYOFF, FROM_HAND, False)
        if not pays and not (line[p.HAND] and facts[p.FORCED] and _any_fits(line, facts, FROM_HAND, 4, True)):
            found.append(i)
        for pile in range(4 if line[p.HAND] else 0):
            height = line[p.CENTRE + pile]
            strays = one_pile and line[LENGTH] > 0 and height != (line[HEIGHT] + 1) % FULL
            if (strays and not pays) or height == NOTHING or (pile > 0 and height == line[p.CENTRE + pile - 1]):
                continue
            for source in range(FROM_PAYOFF, FROM_HAND) if pays else range(FROM_HAND, p.side_piles(facts)):
                rank = _offered(line, facts, source, height)
                if not fits(facts, rank, height):
                    continue
                if not (pays or len(reached) < budget or (len(found) == 0 and source < 4 and _is_forced(facts, rank))):
                    continue
                key = _play(line, source, rank, pile, rows[free], rows[0, p.HAND])
                rows[free, PARENT] = i
                if pays:
                    found.append(free)
                elif key in reached:
                    continue
                else:
                    reached.add(key)
                    waiting.append(free)
                free += 1
    return found, free, len(reached) >= budget


@in_place
def _any_fits(line: Array, facts: Array, first: int, end: int, forced: bool) -> bool:
    """Of the cards, or only the forced ones, from this range of sources."""
    for pile in range(4):
        for source in range(first, end):
            rank = _offered(line, facts, source, line[p.CENTRE + pile])
            if fits(facts, rank, line[p.CENTRE + pile]) and (not forced or _is_forced(facts, rank)):
                return True
    return False


@in_place
def _is_forced(facts: Array, rank: int) -> p.Numbers:
    return facts[p.FORCED] >> rank & 1 != 0


@in_place
def _offered(line: Array, facts: Array, source: int, height: int) -> p.Numbers:
    if source < FROM_HAND:
        return facts[p.MINE + (p.TOP if source == FROM_PAYOFF else p.SECOND)]
    if source >= 0:
        return p.card(line[p.SIDES + source], 0)
    rank = height if source == FROM_HAND else WILD
    return rank if p.held(line[p.HAND], rank) else NOTHING


@in_place
def fits(facts: Array, rank: int, height: int) -> p.Numbers:
    return height != NOTHING and (facts[p.BARRED] >> height & 1 == 0 if rank == WILD else rank == height)


@in_place
def _play(line: Array, source: int, rank: int, pile: int, after: Array, first_hand: int) -> p.Numbers:
    """Fill in where a play leads, and give a number that only this position has."""
    copy(line, after)
    height = line[p.CENTRE + pile]
    after[SOURCE], after[RANK], after[HEIGHT], after[LENGTH] = source, rank, height, line[LENGTH] + 1
    after[p.CENTRE + pile] = (height + 1) % FULL
    after[p.STOCK] += FULL * (height + 1 == FULL)
    g.sort_centre(after)
    if source < FROM_HAND:
        after[p.STAGE], after[p.PAID_SECOND] = p.PAID_OFF, source == FROM_SECOND
    elif source >= 0:
        after[p.SIDES + source] >>= 4
        after[TAKEN] += 1 << 4 * source
    else:
        after[p.HAND] -= 1 << 4 * rank
        after[p.STAGE] = p.TO_DISCARD if after[p.HAND] else p.PLAYED_OUT
        lower_cards = (first_hand & (1 << 4 * rank) - 1) % 15
        after[TAKEN] += 1 << 32 + 3 * lower_cards
    key = after[TAKEN]
    for i in range(4):
        key = key << 4 | after[p.CENTRE + i]
    return key


@in_place
def discard(line: Array, way: int, after: Array) -> bool:
    """Fill in where a discard leads, unless there is no such one or it repeats another. A way is `4 * rank + side`."""
    rank, side = way >> 2, way & 3
    if not p.held(line[p.HAND], rank):
        return False
    for i in range(side):
        if line[p.SIDES + i] == line[p.SIDES + side]:
            return False
    copy(line, after)
    after[p.STAGE], after[p.HAND] = p.DISCARDED, line[p.HAND] - (1 << 4 * rank)
    after[p.SIDES + side] = p.pushed(line[p.SIDES + side], rank)
    return True


WAYS = 4 * (WILD + 1)


@in_place
def stakes(line: Array, facts: Array) -> int:
    if line[p.STAGE] == p.PAID_OFF:
        return WIN if facts[p.MINE + p.COUNT] == 1 else PAY_OFF
    return stock_out_worth(facts) if line[p.STOCK] < HAND_SIZE - facts[p.THEIRS + p.HELD] * (line[p.HAND] != 0) else 0


@in_place
def stock_out_worth(facts: Array) -> int:
    lead = facts[p.RIVALS_BEST] - facts[p.MINE + p.COUNT]
    if not facts[p.FEWEST] or lead == 0:
        return DRAW
    return WIN if lead > 0 else -WIN


@in_place
def follow(game: Array, rows: Array, end: int, way: int) -> None:
    """Make a line's plays, and then its discard if it has one."""
    seat = game[g.STATE, g.TURN]
    for remaining in range(rows[end, LENGTH], 0, -1):
        i = end
        for _ in range(remaining - 1):
            i = rows[i, PARENT]
        pile, source = 0, rows[i, SOURCE]
        while g.height(game, pile) != rows[i, HEIGHT]:
            pile += 1
        row = g.side_row(game, seat, source) if source >= 0 else g.HAND + seat
        if source < FROM_HAND:
            row = g.payoff_rows(game, seat)[source - FROM_PAYOFF]
        g.move(game, row, rows[i, RANK], g.CENTRE + pile)
    if rows[end, p.STAGE] == p.TO_DISCARD:
        g.move(game, g.HAND + seat, way >> 2, g.SIDES + 4 * seat + (way & 3))


@in_place
def copy(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@in_place
def take_best(scores: Array) -> int:
    """The index of the first of the highest scores, which is then struck out."""
    best = 0
    for i in range(len(scores)):
        if scores[i] > scores[best]:
            best = i
    scores[best] = -4 * WIN
    return best
