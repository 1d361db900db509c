"""Plans a way to its pay-off card, and keeps the centre away from the opponent's."""

from ..moves import Move
from .endings import stakes
from .position import FULL, WILD
from .search import Line, lines
from .sight import Sight
from .stacking import tidiest_discard

BUDGET = 400
WILD_KEPT = 30
HAND_CARD_PLAYED = 5
DANGER = (60, 30, 10)


def choose(sight: Sight) -> Move:
    best = max(lines(sight, BUDGET), key=lambda line: stakes(sight, line) + _worth(sight, line))
    return sight.move(best.plays[0] if best.plays else tidiest_discard(best.position))


def _worth(sight: Sight, line: Line) -> int:
    worth = -WILD_KEPT * sum(play.rank == WILD for play in line.plays) - HAND_CARD_PLAYED * len(line.position.hand)
    gap = min((sight.opponent.payoff_top - height) % FULL for height in line.position.centre)
    return worth - (DANGER[gap] if gap < len(DANGER) else 0)
