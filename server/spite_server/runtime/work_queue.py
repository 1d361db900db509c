"""Things that need attention."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from .pacing import PacedQueue
from .tasks import BackgroundTasks

K = TypeVar("K", bound=Hashable)


class WorkQueue(Generic[K]):
    """Each key is worked on by one task at a time. One that is added meanwhile is worked on once more afterwards."""

    def __init__(self, work: Callable[[K], Awaitable[None]], tasks: BackgroundTasks, rest: float = 0) -> None:
        """`rest` is the least number of seconds between two goes at one key."""
        self._work, self._tasks, self._rest = work, tasks, rest
        self._starts = PacedQueue(at_once=50)
        self._wanted: dict[K, bool] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._wanted

    def add(self, key: K) -> None:
        if key not in self._wanted:
            self._starts.add(partial(self._start, key))
        self._wanted[key] = True

    def _start(self, key: K) -> None:
        self._tasks.start(self._attend(key))

    async def _attend(self, key: K) -> None:
        try:
            while self._wanted[key]:
                self._wanted[key] = False
                await self._work(key)
                if self._rest:
                    await asyncio.sleep(self._rest)
        finally:
            del self._wanted[key]
