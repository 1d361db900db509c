"""What the end of a ranked daily game adds to its booking: the run, its place, and the streak."""

from zoneinfo import ZoneInfo

from ..database import Connection
from ..players.results import credited
from ..runtime.clock import SECOND
from ..tables.booking import Booking
from . import store
from .contest import DailyRun
from .days import opens
from .runs import RACER, place_of, track
from .store import Run


def book_run(db: Connection, booking: Booking) -> None:
    sitting = booking.sitting
    entry, game = sitting.header.contest, sitting.game
    if not (isinstance(entry, DailyRun) and game.result and (player_id := credited(db, sitting).get(RACER))):
        return
    booking.details[RACER]["day"] = entry.day
    played_out, streaks = game.result.reason in ("payoff", "stock"), store.streaks_of(db, player_id)
    if played_out:
        store.set_streaks(db, player_id, streaks := streaks.with_run(entry.began, ZoneInfo(entry.zone)))
    run = Run(
        won=game.result.winner == RACER,
        played_out=played_out,
        seconds=max(0, sitting.changed_at - entry.began) // SECOND,
        payoff_left=len(game.players[RACER].payoff),
        track=track(game),
        streak=streaks.up_to(entry.day),
    )
    place = place_of(run.won, len(run.track), run.seconds, run.payoff_left, sitting.changed_at - opens(entry.day))
    store.finish(db, entry.day, player_id, sitting.id, run, sitting.changed_at, place)
