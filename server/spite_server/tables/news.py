"""News is state beside a game's own, such as who is online. It is read from the store, and sent when it differs."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from ..protocol.refusal import NoSuchGame
from ..runtime.tasks import BackgroundTasks
from ..store.errors import Corrupt, Unavailable
from .table import Table

Reporter: TypeAlias = Callable[[Table], Awaitable[dict[str, Any] | None]]
"""Reads one kind of a table's news, if it has any."""

_REST = 0.5
"""Seconds between two looks at one table, or a thousand arrivals would each be told to a thousand viewers."""


class Newsroom:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._stirred: dict[Table, bool] = {}
        self.reporters: list[Reporter] = []

    def stir(self, table: Table) -> None:
        """Something may have happened at this table."""
        if table not in self._stirred:
            self._tasks.start(self._cover(table))
        self._stirred[table] = True

    async def _cover(self, table: Table) -> None:
        try:
            while self._stirred[table]:
                self._stirred[table] = False
                try:
                    await self._report(table)
                except Unavailable:
                    self._stirred[table] = True  # the store must still learn that a viewer has left
                await asyncio.sleep(_REST)
        finally:
            del self._stirred[table]

    async def _report(self, table: Table) -> None:
        try:
            await table.catch_up()
        except (NoSuchGame, Corrupt) as error:
            for viewer in table.audience.viewers:
                viewer.dismiss(error)
        for report in self.reporters:
            if news := await report(table):
                table.audience.post(news)
