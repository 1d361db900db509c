"""The reason for a hint. The network gives no reasons, so each is something checked on the table."""

from typing import Literal, TypeAlias, get_args

from ..agents.distance import opponent_lacks
from ..agents.endings import WIN, stakes
from ..agents.expert.plans import Plan
from ..agents.observation import Observation
from ..agents.position import WILD, Position
from ..agents.search import plays

Reason: TypeAlias = Literal[
    "wins",
    "pays_off",
    "leads_to_payoff",
    "saves_stock",
    "plays_out_hand",
    "blocks",
    "holds_back",
    "keeps_wild",
    "frees_side_pile",
    "draws_more",
    "tidy_discard",
    "best_chance",
]
REASONS: tuple[Reason, ...] = get_args(Reason)

SAFE = 3
"""A next player who lacks this many cards is no threat worth naming."""
LOW_STOCK = 12


def why(seen: Observation, plan: Plan) -> Reason:
    """The first thing that is true of the plan, or else of its first step."""
    now, line = seen.position, plan.line
    if not line.plays:
        options = list(plays(seen, now))
        return _first(
            wins=_wins(seen, plan),
            holds_back=any(_safety(seen, after) < _safety(seen, now) for play, after in options if play.rank != WILD),
            tidy_discard=is_tidy(plan),
            keeps_wild=WILD in plan.position.hand and any(play.rank == WILD for play, _ in options),
        )
    source = line.plays[0].source
    return _first(
        wins=_wins(seen, plan),
        pays_off=line.plays[0].pays_off,
        leads_to_payoff=line.pays_off,
        plays_out_hand=plan.plays_out_hand,
        blocks=_safety(seen, line.position) > _safety(seen, now),
        saves_stock=now.stock < min(LOW_STOCK, line.position.stock),
        frees_side_pile=source != "hand",
        draws_more=source == "hand",
    )


def _first(**holds: bool) -> Reason:
    known = {str(reason): reason for reason in REASONS}
    return next((known[name] for name, true in holds.items() if true), "best_chance")


def _wins(seen: Observation, plan: Plan) -> bool:
    return stakes(seen, plan.line) == WIN


def _safety(seen: Observation, position: Position) -> int:
    return min(SAFE, *(opponent_lacks(seen, seen.theirs, height) for height in position.centre))


def is_tidy(plan: Plan) -> bool:
    """A discard that shuts nothing in: onto an empty pile, its own rank or the next one up."""
    if plan.discard is None:
        return False
    rank, side = plan.discard
    pile = plan.line.position.sides[side]
    return not pile or (pile[-1] != WILD and pile[-1] - rank in (0, 1))
