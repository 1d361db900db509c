"""Who meets whom in a round, and in which seat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TypeAlias

from .evening import Score

Pair: TypeAlias = tuple[str | None, str | None]
"""By seat. `None` is the CPU."""

_PATIENCE = 300
"""Tries at a round with so many repeats, before one more is allowed."""


def pair_up(players: Sequence[str], scores: Mapping[str, Score], earlier: Sequence[Pair]) -> list[Pair]:
    """Neighbours in the standings, unless they have met. The order of `players` settles ties."""
    ranked = sorted(players, key=lambda who: scores.get(who, Score()), reverse=True)
    met = Counter(frozenset(pair) for pair in earlier)
    # All tables have one deal, so a seat is a hand of cards. The higher this is, the more seat 1 is due.
    lean: dict[str | None, float] = {who: _lean(who, earlier) for who in ranked} | {None: 0.0}
    odd: list[Pair] = []
    if len(ranked) % 2:
        last = min(reversed(ranked), key=lambda who: met[frozenset((who, None))])
        ranked.remove(last)
        odd = [(last, None)]

    def distance(first: str, other: str) -> tuple[int, float, bool]:
        wins = scores.get(first, Score()).wins - scores.get(other, Score()).wins
        return met[frozenset((first, other))], wins, lean[first] * lean[other] > 0

    def search(left: list[str], repeats: int, tries: Iterator[int]) -> list[Pair] | None:
        if not left:
            return []
        first, *others = left
        for other in sorted(others, key=lambda other: distance(first, other)):
            cost = met[frozenset((first, other))]
            if cost > repeats or next(tries, None) is None:
                break
            if (rest := search([who for who in others if who != other], repeats - cost, tries)) is not None:
                return [(first, other), *rest]
        return None

    pairs = next(found for repeats in count() if (found := search(ranked, repeats, iter(range(_PATIENCE)))) is not None)
    return [(a, b) if lean[a] <= lean[b] else (b, a) for a, b in [*pairs, *odd]]


def _lean(player: str, earlier: Sequence[Pair]) -> float:
    """Their turns in seat 0 less those in seat 1; and between equals, where they sat last."""
    seats = [1 - 2 * pair.index(player) for pair in earlier if player in pair]
    return sum(seats) + sum(seats[-1:]) / 2
