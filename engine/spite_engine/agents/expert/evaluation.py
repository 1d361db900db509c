"""The expert's scores for the ways to go on with a turn, and its choice among them."""

from collections.abc import Sequence
from heapq import nlargest
from operator import attrgetter

import numpy as np

from ...house_rules import HAND_SIZE
from ..endings import PAY_OFF, WIN, stakes, stock_out_worth
from ..observation import Observation, Team
from ..position import Discard, Play, Ranks
from ..search import Line, lines
from . import all_features, features, network
from . import packing as p
from .packing import Array
from .plans import Plan, Rated
from .tables import table_of

BUDGET = 400
WIN_BUDGET = 30_000
"""For a turn that could win the game. These lines are not scored."""
SHORTLIST = 8
"""How many of the best lines have all their discards tried."""
CERTAIN = 20.0
"""The log-odds of a game that is won."""


class Evaluator:
    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        self._table = table_of(seen.rules)
        self._facts = facts(seen)
        self._outlook = np.zeros((features.OUTLOOK, 16), np.int64)
        self._setting = np.empty(self._table.setting, np.int16)
        all_features.describe_setting(self._facts, self._outlook, self._setting)

    def best(self) -> Rated:
        return self._best_of(self._finalists())

    def next_step(self) -> Play | Discard:
        """That of the best plan, which need not be found if all the finalists begin alike."""
        plans = self._finalists()
        agreed = len({plan.steps[0] for plan in plans}) == 1
        return (plans[0] if agreed else self._best_of(plans).plan).steps[0]

    def rate(self, plans: Sequence[Plan]) -> list[Rated]:
        columns = np.array([row(self._seen, plan) for plan in plans], np.int64).T
        described = np.empty((self._table.position, len(plans)), np.int16)
        all_features.describe(columns, self._facts, self._outlook, described)
        outputs = network.shipped(self._table).outputs(self._setting, described).tolist()
        return [self._rated(plan, *output) for plan, output in zip(plans, outputs, strict=True)]

    def _finalists(self) -> list[Plan]:
        plans = self._shortest_win() or self._win_with_both() or [Plan(line) for line in lines(self._seen, BUDGET)]
        if len(plans) > SHORTLIST:
            plans = [rated.plan for rated in nlargest(SHORTLIST, self.rate(plans), key=attrgetter("score"))]
        return [each for plan in plans for each in plan.completions()]

    def _best_of(self, plans: Sequence[Plan]) -> Rated:
        return max(self.rate(plans), key=attrgetter("score"))

    def _rated(self, plan: Plan, lead: int, log_odds: int) -> Rated:
        at_stake = stakes(self._seen, plan.line)
        if at_stake not in (0, PAY_OFF):
            return Rated(plan, at_stake * network.ONE, CERTAIN if at_stake == WIN else -CERTAIN)
        # The lead still tells good from bad in a game that is all but decided, where the odds have little to say.
        score = network.ODDS_PER_CARD * (network.ONE * plan.line.pays_off + lead) + log_odds
        return Rated(plan, score, log_odds / network.ONE)

    def _shortest_win(self) -> list[Plan]:
        seen = self._seen
        may_win = seen.ours.cards_left == 1 or (seen.stock < HAND_SIZE and stock_out_worth(seen) == WIN)
        return [Plan(line) for line in lines(seen, WIN_BUDGET) if stakes(seen, line) == WIN][:1] if may_win else []

    def _win_with_both(self) -> list[Plan]:
        """When each partner has one card left, playing the first turns up nothing new, so the search can go on."""
        seen = self._seen
        if [payoff.cards for payoff in seen.ours.payoffs] != [1, 1]:
            return []
        for line in [line for line in lines(seen, BUDGET) if line.pays_off][:SHORTLIST]:
            if any(onward.pays_off for onward in lines(_after(seen, line), BUDGET)):
                return [Plan(line)]
        return []


def _after(seen: Observation, line: Line) -> Observation:
    """As far as a search needs it, after a line that empties one of the team's pay-off piles."""
    centre, hand, sides, stock = line.position
    payoffs = tuple(payoff for payoff in seen.ours.payoffs if payoff.place != line.plays[-1].source)
    return seen._replace(ours=seen.ours._replace(payoffs=payoffs, sides=sides), hand=hand, centre=centre, stock=stock)


def row(seen: Observation, plan: Plan) -> list[int]:
    centre, hand, sides, stock = plan.position
    stage = (
        p.DISCARDED if plan.discard else p.PAID_OFF if plan.line.pays_off else p.TO_DISCARD if hand else p.PLAYED_OUT
    )
    paid_second = plan.line.pays_off and plan.line.plays[-1].source != seen.ours.payoffs[0].place
    return [stage, stock, p.pack_hand(hand), *_eight(sides), *_four(centre), paid_second]


def facts(seen: Observation) -> Array:
    """Of more than three rivals, a network is told only of those who play soonest."""
    rules, nobody = seen.rules, Team((), (), 0)
    teams = [seen.ours, *seen.rivals, nobody, nobody][: p.SEATS_TOLD]
    return np.array(
        [
            *(column for team in teams for column in _team(team)),
            min(rules.seats, p.SEATS_TOLD),
            *(rules.partners, _set(seen.barred), _set(seen.forced), rules.stock_out == "fewest"),
            min(team.cards_left for team in seen.rivals),
            *_four(seen.centre_before or ()),
            *(p.per_two_packs(cards, rules.packs) for cards in seen.unseen),
        ],
        np.int64,
    )


def _team(team: Team) -> list[int]:
    first, second, *_ = *team.tops, p.NOTHING, p.NOTHING
    second_count = sum(payoff.cards for payoff in team.payoffs[1:])
    return [first, team.cards_left, second, second_count, team.hand_count, *_eight(team.sides)]


def _set(ranks: Ranks) -> int:
    return sum(1 << rank for rank in ranks)


def _eight(sides: Sequence[Ranks]) -> list[int]:
    return [*map(p.pack_pile, sides), *[0] * (8 - len(sides))]


def _four(heights: Sequence[int]) -> list[int]:
    return [*heights, *[p.NOTHING] * (4 - len(heights))]
