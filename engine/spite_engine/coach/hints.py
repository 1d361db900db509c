"""The expert's next move, with a reason."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from ..agents import expert
from ..agents.observation import Observation
from ..cards import Card
from ..moves import split_place
from .reasons import Reason, why

Hint = TypedDict("Hint", {"from": str, "to": str, "card": Card, "reason": Reason})


def hint(view: Mapping[str, Any]) -> Hint:
    """Anything but the mover's view of a game in play raises `Malformed`."""
    seen = Observation.of(view)
    plan = expert.evaluator(seen).best().plan
    move = seen.move(plan.steps[0])
    kind, i = split_place(move.source)
    owner = view["players"][seen.rules.partner(view["you"]) if kind.startswith("partner") else view["you"]]
    card = owner["hand"][i] if kind == "hand" else owner["sides"][i][-1] if "side" in kind else owner["payoff"]["top"]
    return {"from": move.source, "to": move.target, "card": card, "reason": why(seen, plan)}
