"""The owner of a node's background tasks: it logs their faults and ends them all when the node stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from .workers import WorkerLost

log = logging.getLogger(__name__)


class BackgroundTasks:
    def __init__(self, expected: tuple[type[Exception], ...]) -> None:
        """Errors that are `expected` are reported elsewhere, and are not logged."""
        self._expected = expected
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            return work.close()
        task = asyncio.create_task(work)
        self._tasks.add(task)
        return task.add_done_callback(self._ended)

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    self._report(error)

        self.start(repeat())

    async def stop(self) -> None:
        self._stopped = True
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._report(error)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, WorkerLost):  # a signal to the whole process group does it too
            log.error("A background task failed: %s", error)
        elif not isinstance(error, self._expected):
            log.error("A background task failed", exc_info=error)
