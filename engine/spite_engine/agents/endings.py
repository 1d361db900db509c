"""What it is worth to end the game, on a scale that dwarfs any level's other scores."""

from ..house_rules import HAND_SIZE
from ..rules import LAST_TURN
from .observation import Observation
from .search import Line

WIN = 1_000_000
PAY_OFF = 100_000
DRAW = -10_000
"""Below any position that plays on, however bad: nobody sits down for a draw."""


def stakes(seen: Observation, line: Line) -> int:
    """The worth of a line's win, pay-off card or running out of the stock; 0 if it has none of them."""
    if line.pays_off:
        return WIN if seen.ours.cards_left == 1 else PAY_OFF
    if line.position.hand:
        runs_out = line.position.stock < HAND_SIZE - seen.theirs.hand_count or seen.turns == LAST_TURN
    else:
        runs_out = line.position.stock < HAND_SIZE
    return stock_out_worth(seen) if runs_out else 0


def stock_out_worth(seen: Observation) -> int:
    """Its own team is set beside the best of the others, and each is named by what its win is worth."""
    cards_left = {WIN: seen.ours.cards_left, -WIN: min(team.cards_left for team in seen.rivals)}
    return seen.rules.stock_out_winner(cards_left) or DRAW
