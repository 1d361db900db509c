"""Follows all five tips. It weighs what each line leaves behind: its own cards, and both ways to a pay-off card.

The weights were tuned together by playing games, so measure any change with `spite arena`.
"""

from functools import lru_cache, partial
from heapq import nlargest

from ..moves import Move
from .distance import climb, opponent_lacks
from .endings import stakes, stock_out_worth
from .observation import Observation, Team
from .position import FULL, WILD, Position, Ranks, after_discard, discards
from .search import Line, lines

BUDGET = 300
SHORTLIST = 6
"""How many of the best lines have all their discards tried."""

# Tip 1: go for the pay-off card.
PROSPECT = (48, 33, 17, 4)
"""By how many cards it lacks to get there."""
RANK_READY = 9
"""Each different rank in the hand or on top of a side pile."""
LAST_STEP_READY = 10
"""And more for each of the `LAST_STEPS` ranks below the pay-off card, which any way there will need."""
LAST_STEPS = 3
STEP = -35
"""Each card spent on the way."""

# Tip 2: watch the opponent's.
DANGER = (-230, -105, -50, -20)
"""By how many cards they lack."""
WATCHED = {1: (100,), 2: (100, 40), 3: (40, 20, 20), 4: (30, 10, 10, 10), 5: (20, 5, 5, 5, 5)}
"""By the number of other teams: the per cent of that which counts for each, in the order of play.

Holding back one of three or more helps the others as much as oneself, and they pay nothing for it.
"""
BLOCKER_READY = 9
"""Holding the rank of their card, with which to take a pile past it."""
SIDE_CARD_FREED = -8
"""Each rank on top of their side piles that the centre is left needing."""
DANGER_DIVISOR = 3
"""After a pay-off card the turn goes on, and the centre may yet change."""

# Tip 3: keep kings.
WILD_IN_HAND = 64
WILD_ON_SIDE = 62
WILD_BURIED = -56

# Tip 4: stack downwards.
ON_EMPTY = 5
ON_SAME = 7
ON_NEXT = 9
ON_HIGHER = 3
ON_LOWER = -5

# Tip 5: play the hand out.
CARD_HELD = -20
RANK_REPEATED = -20
NEW_HAND = 90

# Side piles swallow the stock, and only a finished centre pile gives cards back.
LOW_STOCK = 14
HURRY = 20
CARD_RETURNED = 3


def choose(seen: Observation) -> Move:
    scorer = _Scorer(seen)
    best = max(nlargest(SHORTLIST, lines(seen, BUDGET), key=scorer.roughly), key=scorer.closely)
    if best.plays:
        return seen.move(best.plays[0])
    return seen.move(
        max(discards(best.position), key=lambda discard: scorer.cards(after_discard(best.position, discard)))
    )


class _Scorer:
    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        self._hurries = seen.stock < LOW_STOCK and stock_out_worth(seen) < 0
        targets = [top for top in seen.ours.tops if top != WILD]
        self._last_steps = {(top - step - 1) % FULL for top in targets for step in range(LAST_STEPS)}
        self._blockers = set(seen.theirs.tops)
        self._their_tops = {pile[-1] for pile in seen.theirs.sides if pile}
        self._dangers = [
            lru_cache(FULL)(partial(_danger, seen, team, share))
            for team, share in zip(seen.rivals, WATCHED[len(seen.rivals)], strict=True)
        ]
        self._climbs = lru_cache(FULL)(lambda height: [frozenset(climb(seen, height, top)) for top in seen.ours.tops])

    def roughly(self, line: Line) -> int:
        """As if no discard had to follow."""
        return self._plays(line) + self.cards(line.position, line.pays_off)

    def closely(self, line: Line) -> int:
        position = line.position
        if line.pays_off or not position.hand:
            return self.roughly(line)
        return self._plays(line) + max(self.cards(after_discard(position, discard)) for discard in discards(position))

    def cards(self, position: Position, paid_off: bool = False) -> int:
        """The worth of the hand and the side piles. After a pay-off card, nobody knows where the next way leads."""
        centre, hand, sides, _ = position
        ready = [*hand, *[pile[-1] for pile in sides if pile]]
        ranks = set(ready) - {WILD}
        worth = _hand_worth(hand) + sum(map(_side_worth, sides)) + RANK_READY * len(ranks)
        if paid_off:
            return worth
        worth += LAST_STEP_READY * len(ranks & self._last_steps)
        worth += BLOCKER_READY * bool(ranks & self._blockers)
        wilds = ready.count(WILD)
        gaps = [way - ranks for height in centre for way in self._climbs(height)]
        barred = self._seen.barred
        return worth + _by_lack(PROSPECT, min([max(len(gap) - wilds, len(gap.intersection(barred))) for gap in gaps]))

    def _plays(self, line: Line) -> int:
        position = line.position
        worth = stakes(self._seen, line)
        danger = sum([min(map(of_team, position.centre)) for of_team in self._dangers])
        if line.pays_off:
            return worth + STEP * len(line.plays) + danger // DANGER_DIVISOR
        if self._hurries:
            worth += HURRY * len(line.plays) + CARD_RETURNED * (position.stock - self._seen.stock)
        worth += SIDE_CARD_FREED * len(self._their_tops.intersection(position.centre))
        return worth + danger + (0 if position.hand else NEW_HAND)


def _danger(seen: Observation, team: Team, share: int, height: int) -> int:
    return _by_lack(DANGER, opponent_lacks(seen, team, height)) * share // 100


def _by_lack(weights: tuple[int, ...], lacking: int) -> int:
    return weights[lacking] if lacking < len(weights) else 0


@lru_cache(4096)
def _hand_worth(hand: Ranks) -> int:
    plain = [rank for rank in hand if rank != WILD]
    return WILD_IN_HAND * hand.count(WILD) + CARD_HELD * len(plain) + RANK_REPEATED * (len(plain) - len(set(plain)))


@lru_cache(4096)
def _side_worth(pile: Ranks) -> int:
    return sum(map(stacked, pile, (None, *pile)))


def stacked(rank: int, below: int | None) -> int:
    if rank == WILD:
        return WILD_ON_SIDE
    if below is None:
        return ON_EMPTY
    if below == WILD:
        return WILD_BURIED
    if below < rank:
        return ON_LOWER
    return {rank: ON_SAME, rank + 1: ON_NEXT}.get(below, ON_HIGHER)
