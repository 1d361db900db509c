"""A try is a game between a player and a puzzle, and both have Elo's rating."""

from collections.abc import Container, Mapping
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from ..players.ratings import Rated

PUZZLES = "puzzles"
NEW = Rated(1000)

_EASIER_BY = 70
"""A puzzle that fits is solved three times in five."""
_SPREAD = 120
"""Players of one rating meet the puzzles in orders of their own."""


class Difficulty(NamedTuple):
    value: int
    tries: int = 0


def after_try(solver: Rated, puzzle: Difficulty, solved: bool, at: int) -> tuple[Rated, Difficulty]:
    surprise = solved - 1 / (1 + 10 ** ((puzzle.value - solver.value) / 400))
    # Early tries weigh more, so that a newcomer soon finds their level, and a puzzle its own.
    gain = round(max(24, 500 / (solver.games + 4)) * surprise) or (1 if solved else -1)
    if not solver.is_provisional:
        puzzle = Difficulty(puzzle.value - round(max(8, 400 / (puzzle.tries + 12)) * surprise), puzzle.tries + 1)
    return solver.moved_to(solver.value + gain, at), puzzle


def fitting(player_id: str, rating: int, puzzles: Mapping[str, int], tried: Container[str], count: int) -> list[str]:
    """The same until one is tried, so that a reload skips none. When all have been tried, they come round again."""

    def distance(puzzle_id: str) -> tuple[bool, int]:
        shuffled = crc32(f"{player_id} {puzzle_id}".encode()) % _SPREAD
        return puzzle_id in tried, abs(puzzles[puzzle_id] - rating + _EASIER_BY) + shuffled

    return nsmallest(count, puzzles, key=distance)
