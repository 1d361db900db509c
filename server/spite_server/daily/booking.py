"""What the end of a ranked daily game adds to its booking: the run, its place, and the streak."""

from zoneinfo import ZoneInfo

from ..runtime.clock import SECOND
from ..sitting.days import day_after, opens
from ..sitting.sitting import Sitting
from ..store import Booking
from ..tables.booking import Credit
from .runs import RACER, score, track
from .store import DayStore, Run
from .streaks import streak_up_to, with_day_played


async def book_run(days: DayStore, sitting: Sitting, credited: dict[int, Credit], booking: Booking) -> None:
    day, game = sitting.header.day, sitting.game
    if not (day and game.result and (credit := credited.get(RACER))):
        return
    credit.past = credit.past.but(day=day)
    played_out = game.result.reason in ("payoff", "stock")
    if played_out:
        credit.standing = with_day_played(credit.standing, sitting.header.at, ZoneInfo(sitting.header.zone))
        last_day = credit.standing.streaks[-1][1]
        # On tomorrow's board too, where it stands until that day ends. A streak that lapses is then simply not there.
        for alive_on in (last_day, day_after(last_day)):
            booking.add(days.rank_streak(credit.player, alive_on, streak_up_to(credit.standing, last_day)))

    run = Run(
        game=sitting.id,
        at=sitting.changed_at,
        won=game.result.winner == RACER,
        played_out=played_out,
        seconds=max(0, sitting.changed_at - sitting.header.at) // SECOND,
        payoff_left=len(game.players[RACER].payoff),
        track=track(game),
        streak=streak_up_to(credit.standing, day),
    )
    place = score(run.won, len(run.track), run.seconds, run.payoff_left, sitting.changed_at - opens(day))
    booking.add(days.rank_run(credit.player, day, run, place))
