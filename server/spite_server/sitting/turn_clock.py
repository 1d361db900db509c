"""What happens when a player's time runs out."""

from spite_engine import view
from spite_engine.agents.sight import Sight
from spite_engine.agents.stacking import tidiest_discard

from .changes import Deed, Forfeits, Moves, RestartsClock
from .sitting import Match

MISSES_TO_LOSE = 3


def fresh_clock(match: Match, serving_since: int) -> tuple[int, Deed] | None:
    """For all that this node knows, nobody could have moved before it was serving."""
    return (match.game.turn, RestartsClock()) if match.deadline and match.turn_began < serving_since else None


def on_time_out(match: Match) -> Deed:
    seat = match.game.turn
    # A stranger should not have to sit through three turns of someone who never came.
    never_came = match.header.opponent == "anyone" and seat in match.unmoved
    if never_came or match.missed[seat] + 1 == MISSES_TO_LOSE:
        return Forfeits("timeout")
    sight = Sight.of(view(match.game, seat))
    return Moves(*sight.move(tidiest_discard(sight.position)), by="clock")
