"""Work that is done once for all who ask for it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class SharedWork(Generic[K, V]):
    def __init__(self, kept: int = 0) -> None:
        """The latest `kept` results stay. A failure never does."""
        self._kept = kept
        self._running: dict[K, asyncio.Task[V]] = {}
        self._results: dict[K, V] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._running or key in self._results

    async def get(self, key: K, work: Callable[[], Coroutine[Any, Any, V]]) -> V:
        if key in self._results:
            return self._results[key]
        if key not in self._running:
            self._running[key] = asyncio.create_task(work())
            self._running[key].add_done_callback(partial(self._ended, key))
        return await asyncio.shield(self._running[key])  # one asker's leaving must not fail the others

    def _ended(self, key: K, task: asyncio.Task[V]) -> None:
        del self._running[key]
        if not task.cancelled() and not task.exception():
            self._results[key] = task.result()
            if len(self._results) > self._kept:
                del self._results[next(iter(self._results))]
