"""Searches its turn, and scores each line with a network that was learned in play (see `spite_training`)."""

from typing import TYPE_CHECKING

from ...moves import Move
from ..sight import Sight

if TYPE_CHECKING:
    from .judging import Judge


def choose(sight: Sight) -> Move:
    return sight.move(judge(sight).next_step())


def judge(sight: Sight) -> "Judge":
    # Here and not above, so that nothing else waits for numpy to load.
    from .judging import Judge

    return Judge(sight)
