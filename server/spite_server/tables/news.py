"""News is state beside a game's own, such as who is online. It is read from the store, and sent when it differs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias
from weakref import WeakSet

from ..protocol.faults import Corrupt, TooNew, Unavailable
from ..protocol.messages import TableNews
from ..protocol.refusal import NoSuchGame
from ..runtime.tasks import BackgroundTasks
from ..runtime.work_queue import WorkQueue
from .table import Table


class Report(NamedTuple):
    news: TableNews
    changing: bool = False
    """Whether it will change by itself as time passes, with no message to say so."""


Reporter: TypeAlias = Callable[[Table], Awaitable[Report | None]]
"""Reads one kind of a table's news, if it has any."""

_REST = 0.5
"""Seconds between two looks at one table, or a thousand arrivals would each be told to a thousand viewers."""


class NewsSender:
    def __init__(self, queue: WorkQueue[Table], reporters: Sequence[Reporter]) -> None:
        """`queue` has the tables at which something may have happened."""
        self._queue = queue
        self._reporters = reporters
        self._changing: WeakSet[Table] = WeakSet()

    async def serve(self, tasks: BackgroundTasks) -> None:
        await self._queue.serve(self._send, tasks, _REST)

    async def look_again(self) -> None:
        for table in self._changing:
            if table.audience:
                self._queue.add(table)

    async def _send(self, table: Table) -> None:
        try:
            try:
                await table.catch_up()
            except (NoSuchGame, Corrupt, TooNew) as error:
                for viewer in table.audience.viewers:
                    viewer.dismiss(error)
            self._changing.discard(table)
            for reporter in self._reporters:
                if report := await reporter(table):
                    table.audience.post(report.news)
                    if report.changing:
                        self._changing.add(table)
        except Unavailable:
            self._queue.add(table)  # the store must still learn that a viewer has left
