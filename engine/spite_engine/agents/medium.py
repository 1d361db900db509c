"""The everyday opponent: it plans a way to its own pay-off card, but does not stand in the way of yours."""

from ..moves import Move
from .endings import stakes
from .position import WILD
from .search import Line, lines
from .sight import Sight
from .stacking import tidiest_discard

BUDGET = 400

WILD_KEPT = 12
HAND_CARD_PLAYED = 4
SIDE_CARD_PLAYED = 1
NEW_HAND = 6
LOW_STOCK = 15
HURRY = 14
"""For each card played on a low stock, when even a wild card is better spent on finishing a pile."""


def choose(sight: Sight) -> Move:
    best = max(lines(sight, BUDGET), key=lambda line: stakes(sight, line) + _worth(sight, line))
    return sight.move(best.plays[0] if best.plays else tidiest_discard(best.position))


def _worth(sight: Sight, line: Line) -> int:
    worth = -WILD_KEPT * sum(play.rank == WILD for play in line.plays)
    if line.pays_off:
        return worth - len(line.plays)
    worth += sum(HAND_CARD_PLAYED if play.source == "hand" else SIDE_CARD_PLAYED for play in line.plays)
    if sight.stock < LOW_STOCK:
        worth += HURRY * len(line.plays)
    return worth if line.position.hand else worth + NEW_HAND
