"""The everyday opponent: it plans a way to its own pay-off card, but does not stand in the way of yours."""

from ..moves import Move
from .discarding import tidiest_discard
from .endings import stakes
from .observation import Observation
from .position import WILD
from .search import Line, lines

BUDGET = 400

WILD_KEPT = 12
HAND_CARD_PLAYED = 4
SIDE_CARD_PLAYED = 1
NEW_HAND = 6
LOW_STOCK = 15
HURRY = 14
"""For each card played on a low stock, when even a wild card is better spent on finishing a pile."""


def choose(seen: Observation) -> Move:
    best = max(lines(seen, BUDGET), key=lambda line: stakes(seen, line) + _worth(seen, line))
    return seen.move(best.plays[0] if best.plays else tidiest_discard(best.position))


def _worth(seen: Observation, line: Line) -> int:
    worth = -WILD_KEPT * sum(play.rank == WILD for play in line.plays)
    if line.pays_off:
        return worth - len(line.plays)
    worth += sum(HAND_CARD_PLAYED if play.source == "hand" else SIDE_CARD_PLAYED for play in line.plays)
    if seen.stock < LOW_STOCK:
        worth += HURRY * len(line.plays)
    return worth if line.position.hand else worth + NEW_HAND
