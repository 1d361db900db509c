"""Puzzles: play your pay-off card this turn. docs/clients/puzzles.md describes them."""

from .finding import Found, found_in, selected
from .puzzle import Puzzle, shipped
from .solving import solution, solves

__all__ = ["Found", "Puzzle", "found_in", "selected", "shipped", "solution", "solves"]
