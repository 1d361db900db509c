"""The house rules of the practice games at each kind of table: mostly the usual ones, and now and then any."""

import numpy as np

from spite_engine.house_rules import HAND_SIZE, LARGEST_PAYOFF, SMALLEST_STOCK

from .compiling import compilable
from .game import PackedRules

TWO, ALONE, PARTNERS, CROWD, PAIRS = range(5)
"""In the order of the expert's `TABLES`."""
ANY_RULES, NUMBERS, STRICT = 0.3, 0.06, 0.05
"""The shares of games under random house rules at two seats, and under those presets at larger tables."""
ANY_LARGER_RULES = 0.08
THREE_SEATS = 0.65
"""The share of a lone player's games that have three."""


@compilable
def pick_rules(table: int) -> PackedRules:
    if table == TWO:
        return _any_for_two() if np.random.random() < ANY_RULES else PackedRules(2, 2, 20, 3, 2, 0, 0, 0, 0)
    seats = 3 if table == ALONE and np.random.random() < THREE_SEATS else 6 if table == PAIRS else 4
    seats = np.random.randint(5, 7) if table == CROWD else seats
    teams, kind = seats // 2 if table in (PARTNERS, PAIRS) else seats, np.random.random()
    if kind < ANY_LARGER_RULES:
        packs, jokers = np.random.randint(2, 5), np.random.randint(0, 2)
        largest = min(((52 + 2 * jokers) * packs - SMALLEST_STOCK) // seats - HAND_SIZE, LARGEST_PAYOFF)
        payoff, piles = np.random.randint(5, largest + 1), np.random.randint(3, 5)
        forced, fewest = np.random.randint(0, 4), np.random.randint(0, 2)
        return PackedRules(seats, teams, payoff, piles, packs, jokers, _any_barred(), forced, fewest)
    if kind < ANY_LARGER_RULES + NUMBERS:
        return PackedRules(seats, teams, 10 if seats > 4 else 30, 4, min(seats, 4), 1, 0, 0, 0)
    strict = int(kind < ANY_LARGER_RULES + NUMBERS + STRICT)
    return PackedRules(seats, teams, 10 if seats > 4 else 13, 4, min(seats, 4), 0, 0b1 * strict, 0b11 * strict, 0)


@compilable
def _any_for_two() -> PackedRules:
    payoff, piles = np.random.randint(5, 27), np.random.randint(3, 5)
    jokers, fewest = np.random.randint(0, 2), np.random.randint(0, 2)
    return PackedRules(2, 2, payoff, piles, 2, jokers, _any_barred(), 0, fewest)


@compilable
def _any_barred() -> int:
    barred = 0
    for rank in (0, 1, 6):
        barred |= (np.random.random() < 0.35) << rank
    return barred
