"""What happens when a player's time runs out."""

from spite_engine import clock_move, view

from .changes import Effect, Forfeits, Moves, RestartsClock
from .sitting import Sitting

MISSES_TO_LOSE = 3


def fresh_clock(sitting: Sitting, serving_since: int) -> tuple[int, Effect] | None:
    """For all that this node knows, nobody could have moved before it was serving."""
    cut_into = sitting.kind.has_live_clock and sitting.deadline and sitting.turn_began < serving_since
    return (sitting.game.turn, RestartsClock()) if cut_into else None


def on_time_out(sitting: Sitting) -> Effect:
    """A forced card leaves the time run out, so the next effect follows at once."""
    seat = sitting.game.turn
    # A stranger should not have to sit through three turns of someone who never came.
    never_came = sitting.kind.is_search and seat in sitting.lineup.unmoved
    if never_came or sitting.lineup.missed[seat] + 1 == MISSES_TO_LOSE:
        return Forfeits("timeout")
    return Moves(*clock_move(view(sitting.game, seat)), by="clock")
