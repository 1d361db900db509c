"""Things that need attention. It is built first and handed to both sides, so that neither has to know the other."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from .tasks import BackgroundTasks

K = TypeVar("K", bound=Hashable)

_STARTED_AT_ONCE = 50


class WorkQueue(Generic[K]):
    """Each key is worked on by one task at a time. One that is added meanwhile is worked on once more afterwards."""

    def __init__(self) -> None:
        self._waiting: asyncio.Queue[K] = asyncio.Queue()
        self._wanted: dict[K, bool] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._wanted

    def add(self, key: K) -> None:
        if key not in self._wanted:
            self._waiting.put_nowait(key)
        self._wanted[key] = True

    async def serve(self, work: Callable[[K], Awaitable[None]], tasks: BackgroundTasks, rest: float = 0) -> None:
        """`rest` is the least number of seconds between two goes at one key."""

        async def attend(key: K) -> None:
            try:
                while self._wanted[key]:
                    self._wanted[key] = False
                    await work(key)
                    if rest:
                        await asyncio.sleep(rest)
            finally:
                del self._wanted[key]

        for count in itertools.count(1):
            tasks.start(attend(await self._waiting.get()))
            if count % _STARTED_AT_ONCE == 0:
                await asyncio.sleep(0)
