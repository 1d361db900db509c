"""A streak: days in a row on which a player played the daily deal to its end, won or not.

Someone who flies east can lose a date on the way. Such a date does not break their streak, and adds nothing to it.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from ..database.schema import Stored
from ..runtime.clock import DAY, SECOND
from ..runtime.zones import day_at, starts
from .days import day_after

_LONG_FLIGHT = timedelta(hours=9)
"""Between two zones. A journey so far east can take the whole of a date."""


class Streaks(Stored):
    spans: list[tuple[str, str]] = []
    """The first and last day of the latest two: yesterday's game, finished late, can still join them."""
    flown: list[str] = []
    """The dates within those that were lost to a flight."""
    zone: str = "UTC"
    """Of the latest run."""
    best: int = 0

    @property
    def latest(self) -> int:
        return self._length(*self.spans[-1]) if self.spans else 0

    @property
    def lapses_at(self) -> int:
        """For someone who stays where they are."""
        return starts(day_after(self.spans[-1][1], 2), ZoneInfo(self.zone)) if self.spans else 0

    def with_run(self, began: int, zone: ZoneInfo) -> "Streaks":
        day, flown = day_at(began, zone), self._flown_over(began, zone)
        spans: list[tuple[str, str]] = []
        for first, last in sorted([*self.spans, *((each, each) for each in (day, *flown))]):
            if spans and first <= day_after(spans[-1][1]):
                spans[-1] = spans[-1][0], max(last, spans[-1][1])
            else:
                spans.append((first, last))
        spans = spans[-2:]
        after = self.but(
            spans=spans,
            flown=[each for each in (*self.flown, *flown) if each != day and each > spans[0][0]],
            zone=zone.key if day == spans[-1][1] else self.zone,
        )
        return after.but(best=max(self.best, *(after._length(*span) for span in spans)))

    def at(self, now: int, zone: ZoneInfo) -> int:
        """A streak is alive for as long as today's deal would add to it."""
        reached_yesterday = self.spans and self.spans[-1][1] >= day_after(day_at(now, zone), -1)
        return self.latest if reached_yesterday or self._flown_over(now, zone) else 0

    def up_to(self, day: str) -> int:
        """As it stood when that day had been played; 0 if it was not, or is older than the spans that are kept."""
        firsts = (first for first, last in self.spans if first <= day <= last and day not in self.flown)
        return next((self._length(first, day) for first in firsts), 0)

    def _flown_over(self, now: int, zone: ZoneInfo) -> list[str]:
        """The dates since the last run, if they are missing only because the player is further east than they were."""
        if not self.spans:
            return []
        due, today, left = day_after(self.spans[-1][1]), day_at(now, zone), ZoneInfo(self.zone)
        moment = datetime.fromtimestamp(now // SECOND, UTC)
        eastward = moment.astimezone(zone).replace(tzinfo=None) - moment.astimezone(left).replace(tzinfo=None)
        excused = day_at(now, left) <= due or (eastward >= _LONG_FLIGHT and today == day_after(due))
        return [day for day in (due, day_after(due)) if day < today] if excused else []

    def _length(self, first: str, last: str) -> int:
        return (starts(last) - starts(first)) // DAY + 1 - sum(first <= day <= last for day in self.flown)
