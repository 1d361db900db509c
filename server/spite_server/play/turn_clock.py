"""What happens when a player's time runs out."""

from spite_engine import view
from spite_engine.agents.sight import Sight
from spite_engine.agents.stacking import tidiest_discard

from ..store.entries import Deed, Forfeits, Moves, RestartsClock
from .match import Match

MISSES_TO_LOSE = 3


def on_time_out(match: Match, serving_since: int) -> Deed:
    if match.turn_began < serving_since:
        return RestartsClock()  # for all that this node knows, nobody could have moved
    seat = match.game.turn
    if match.missed[seat] + 1 == MISSES_TO_LOSE:
        return Forfeits("timeout")
    sight = Sight.of(view(match.game, seat))
    return Moves(*sight.move(tidiest_discard(sight.position)), by="clock")
