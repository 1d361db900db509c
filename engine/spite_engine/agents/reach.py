"""How far each player is from playing their pay-off card, counted in cards that they lack."""

from .position import FULL, WILD, Ranks
from .sight import Sight


def climb(sight: Sight, height: int, payoff_top: int) -> Ranks:
    """The ranks that a pile of this height takes before that pay-off card fits it."""
    ranks = []
    while not sight.fits(payoff_top, height):
        ranks.append(height)
        height = (height + 1) % FULL
    return tuple(ranks)


def opponent_lacks(sight: Sight, height: int) -> int:
    """The cards that the next player's hand must hold for this pile, once side piles have given what they can."""
    return min(_lacks(sight, height, top) for top in sight.theirs.tops)


def _lacks(sight: Sight, height: int, payoff_top: int) -> int:
    sides = [list(pile) for pile in sight.theirs.sides]
    lacking = 0
    for rank in climb(sight, height, payoff_top):
        tops = {pile[-1]: pile for pile in sides if pile and sight.fits(pile[-1], rank)}
        if tops:
            (tops.get(rank) or tops[WILD]).pop()
        else:
            lacking += 1
    return lacking
