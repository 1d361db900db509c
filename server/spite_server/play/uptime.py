"""Since when this node has been able to serve games. A player is not to blame for any time before that."""

import time

from ..clock import Clock

_LONGEST_GAP = 5
"""Seconds without reaching Redis that count as an outage, whether Redis was down or this process was paused."""


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock()
        self._reached_at = time.monotonic()

    @property
    def since(self) -> int:
        now = self._clock()
        return now if time.monotonic() - self._reached_at > _LONGEST_GAP else min(self._since, now)

    def reached_redis(self) -> None:
        self._since = self.since
        self._reached_at = time.monotonic()
