"""Since when this node has been able to serve games. A player is not to blame for any time before that."""

import time

from ..runtime.clock import Clock
from ..store.duties import Outage

_LONGEST_GAP = 5
"""Seconds without reaching Redis that count as an outage, whether Redis was down or this process was paused.

Those in which it was merely busy do not count.
"""


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock()
        self._reached_at = _idle_time()
        self._outage: Outage | None = None

    @property
    def since(self) -> int:
        now = self._clock()
        return now if self.is_cut_off else min(self._since, now)

    @property
    def is_returning(self) -> bool:
        return self._outage is None or self.is_cut_off

    @property
    def outage(self) -> Outage:
        """Of the whole site. Until Redis has told, it may be going on still."""
        return self._outage if self._outage and not self.is_cut_off else Outage(0, self._clock())

    def reached_redis(self, outage: Outage) -> None:
        self._since, self._outage, self._reached_at = self.since, outage, _idle_time()

    @property
    def is_cut_off(self) -> bool:
        return _idle_time() - self._reached_at > _LONGEST_GAP


def _idle_time() -> float:
    return time.monotonic() - time.process_time()
