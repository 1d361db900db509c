"""The expert's scores for the ways to go on with a turn, and its choice among them."""

from collections.abc import Sequence
from heapq import nlargest
from operator import attrgetter

import numpy as np

from ...house_rules import HAND_SIZE
from ..endings import PAY_OFF, WIN, stakes, stock_out_worth
from ..search import lines
from ..sight import Sight
from . import features, network
from . import packing as p
from .packing import Array
from .plans import Plan, Rated

BUDGET = 400
WIN_BUDGET = 30_000
"""For a turn that could win the game. These lines are not scored."""
SHORTLIST = 8
"""How many of the best lines have all their discards tried."""
CERTAIN = 20.0
"""The log-odds of a game that is won."""


class Judge:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._facts = facts(sight)
        self._outlook = np.zeros((features.OUTLOOK, 16), np.int64)
        self._setting = np.empty(features.SETTING, np.int16)
        features.describe_setting(self._facts, self._outlook, self._setting)

    def best(self) -> Rated:
        plans = self._shortest_win() or [Plan(line) for line in lines(self._sight, BUDGET)]
        if len(plans) > SHORTLIST:
            plans = [rated.plan for rated in nlargest(SHORTLIST, self.rate(plans), key=attrgetter("score"))]
        return max(self.rate([each for plan in plans for each in plan.completions()]), key=attrgetter("score"))

    def rate(self, plans: Sequence[Plan]) -> list[Rated]:
        columns = np.array([row(plan) for plan in plans], np.int64).T
        described = np.empty((features.POSITION, len(plans)), np.int16)
        features.describe(columns, self._facts, self._outlook, described)
        outputs = network.shipped().outputs(self._setting, described).tolist()
        return [self._rated(plan, *output) for plan, output in zip(plans, outputs, strict=True)]

    def _rated(self, plan: Plan, lead: int, log_odds: int) -> Rated:
        at_stake = stakes(self._sight, plan.line)
        if at_stake not in (0, PAY_OFF):
            return Rated(plan, at_stake * network.ONE, CERTAIN if at_stake == WIN else -CERTAIN)
        # The lead still tells good from bad in a game that is all but decided, where the odds have little to say.
        score = network.ODDS_PER_CARD * (network.ONE * plan.line.pays_off + lead) + log_odds
        return Rated(plan, score, log_odds / network.ONE)

    def _shortest_win(self) -> list[Plan]:
        sight = self._sight
        in_sight = sight.ours.cards_left == 1 or (sight.stock < HAND_SIZE and stock_out_worth(sight) == WIN)
        return [Plan(line) for line in lines(sight, WIN_BUDGET) if stakes(sight, line) == WIN][:1] if in_sight else []


def row(plan: Plan) -> list[int]:
    centre, hand, sides, stock = plan.position
    stage = (
        p.DISCARDED if plan.discard else p.PAID_OFF if plan.line.pays_off else p.TO_DISCARD if hand else p.PLAYED_OUT
    )
    return [stage, stock, p.pack_hand(hand), *map(p.pack_pile, sides[:4]), *_four(centre)]


def facts(sight: Sight) -> Array:
    me, them = sight.ours, sight.theirs
    return np.array(
        [
            *(me.tops[0], min(me.cards_left, 26), them.tops[0], min(them.cards_left, 26), them.hand_count),
            *(sum(1 << height for height in sight.barred), sight.rules.stock_out == "fewest"),
            *map(p.pack_pile, them.sides[:4]),
            *_four(sight.centre_before or ()),
            *(2 * count // sight.rules.packs for count in sight.unseen),
        ],
        np.int64,
    )


def _four(heights: Sequence[int]) -> list[int]:
    return [*heights, *[p.NOTHING] * (4 - len(heights))]
