"""A streak: days in a row on which a player played the daily deal to its end, won or not.

Someone who flies east can lose a date on the way. Such a date does not break their streak, and adds nothing to it.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from ..runtime.clock import DAY, SECOND
from ..sitting.days import day_after, day_at, starts
from ..store.standings import Standing

_LONG_FLIGHT = timedelta(hours=9)
"""Between two zones. A journey so far east can take the whole of a date."""


def with_day_played(standing: Standing, began: int, zone: ZoneInfo) -> Standing:
    day, flown = day_at(began, zone), _flown_over(standing, began, zone)
    streaks: list[tuple[str, str]] = []
    for first, last in sorted([*standing.streaks, *((each, each) for each in (day, *flown))]):
        if streaks and first <= day_after(streaks[-1][1]):
            streaks[-1] = streaks[-1][0], max(last, streaks[-1][1])
        else:
            streaks.append((first, last))
    streaks = streaks[-2:]
    standing = standing.but(
        streaks=streaks,
        flown=[each for each in (*standing.flown, *flown) if each != day and each > streaks[0][0]],
        zone=zone.key if day == streaks[-1][1] else standing.zone,
    )
    return standing.but(best_streak=max(standing.best_streak, *(_length(standing, *each) for each in streaks)))


def streak_at(standing: Standing, now: int, zone: ZoneInfo) -> int:
    """A streak is alive for as long as today's deal would add to it."""
    if not standing.streaks:
        return 0
    first, last = standing.streaks[-1]
    alive = last >= day_after(day_at(now, zone), -1) or _flown_over(standing, now, zone)
    return _length(standing, first, last) if alive else 0


def streak_up_to(standing: Standing, day: str) -> int:
    """As it stood when that day had been played; 0 if it was not, or is older than the streaks that are kept."""
    played = (first for first, last in standing.streaks if first <= day <= last and day not in standing.flown)
    return next((_length(standing, first, day) for first in played), 0)


def _flown_over(standing: Standing, now: int, zone: ZoneInfo) -> list[str]:
    """The dates since the last run, if they are missing only because the player is further east than they were."""
    if not standing.streaks:
        return []
    due, today, left = day_after(standing.streaks[-1][1]), day_at(now, zone), ZoneInfo(standing.zone)
    moment = datetime.fromtimestamp(now // SECOND, UTC)
    eastward = moment.astimezone(zone).replace(tzinfo=None) - moment.astimezone(left).replace(tzinfo=None)
    excused = day_at(now, left) <= due or (eastward >= _LONG_FLIGHT and today == day_after(due))
    return [day for day in (due, day_after(due)) if day < today] if excused else []


def _length(standing: Standing, first: str, last: str) -> int:
    return (starts(last) - starts(first)) // DAY + 1 - sum(first <= day <= last for day in standing.flown)
