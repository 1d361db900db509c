"""Searches its turn, and scores each line with a network that was learned in play (see `spite_training`)."""

from typing import TYPE_CHECKING

from ...moves import Move
from ..observation import Observation

if TYPE_CHECKING:
    from .evaluation import Evaluator


def choose(seen: Observation) -> Move:
    return seen.move(evaluator(seen).next_step())


def evaluator(seen: Observation) -> "Evaluator":
    # Here and not above, so that nothing else waits for numpy to load.
    from .evaluation import Evaluator

    return Evaluator(seen)
