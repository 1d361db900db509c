"""How far each player is from playing their pay-off card, counted in cards that they lack."""

from .observation import Observation, Team
from .position import FULL, WILD, Ranks


def climb(seen: Observation, height: int, payoff_top: int) -> Ranks:
    """The ranks that a pile of this height takes before that pay-off card fits it."""
    ranks = []
    while not seen.fits(payoff_top, height):
        ranks.append(height)
        height = (height + 1) % FULL
    return tuple(ranks)


def opponent_lacks(seen: Observation, team: Team, height: int) -> int:
    """The cards that their hidden hand must hold for this pile, once their side piles have given what they can."""
    return min(_lacks(seen, team, height, top) for top in team.tops)


def _lacks(seen: Observation, team: Team, height: int, payoff_top: int) -> int:
    sides = [list(pile) for pile in team.sides]
    lacking = 0
    for rank in climb(seen, height, payoff_top):
        tops = {pile[-1]: pile for pile in sides if pile and seen.fits(pile[-1], rank)}
        if tops:
            (tops.get(rank) or tops[WILD]).pop()
        else:
            lacking += 1
    return lacking
