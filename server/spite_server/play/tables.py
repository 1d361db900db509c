"""The tables that this node has open, and what keeps them current while people watch."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

from ..clock import Clock
from ..store import Store, keys
from ..store.errors import Corrupt
from ..store.games import Published
from .audience import Viewer
from .chores import Chores
from .history import History
from .refusal import NoSuchGame
from .table import Table

Reporter: TypeAlias = Callable[[Table], Awaitable[dict[str, Any] | None]]
"""Reads one kind of a table's news from the store, if it has any."""

SWEEP_EVERY = 2
_IDLE_FOR = 30
"""Seconds that a table stays cached with nobody at it."""


class Tables:
    def __init__(self, store: Store, clock: Clock, chores: Chores, on_duty: Callable[[str], None]) -> None:
        self._store = store
        self._clock = clock
        self._chores = chores
        self._on_duty = on_duty
        self._tables: dict[str, Table] = {}
        self._used: dict[str, float] = {}
        self.reporters: list[Reporter] = []

    async def open(self, game_id: str) -> Table:
        """Caught up with the store, names too."""
        if table := self._tables.get(game_id):
            self._used[game_id] = time.monotonic()
            await asyncio.gather(table.catch_up(), table.look_up_names())
            return table
        table = Table(await History.load(self._store.games, game_id), self._store, self._clock, self._on_duty)
        await table.look_up_names()
        if self._tables.setdefault(game_id, table) is not table:  # someone else was loading it too
            return await self.open(game_id)
        self._used[game_id] = time.monotonic()
        return table

    @asynccontextmanager
    async def watch(self, game_id: str, viewer: Viewer) -> AsyncIterator[Table]:
        table = await self.open(game_id)
        if not table.audience:
            self._store.feed.follow(keys.game(game_id), partial(self._hear, table))
        table.audience.admit(viewer, table.match)
        try:
            yield table
        finally:
            table.audience.remove(viewer)
            self._used[game_id] = time.monotonic()
            if not table.audience:
                self._store.feed.unfollow(keys.game(game_id))

    async def sweep(self) -> None:
        """Makes up for whatever the feed has lost, and forgets idle tables."""
        long_ago = time.monotonic() - _IDLE_FOR
        for game_id, table in list(self._tables.items()):
            if table.audience:
                self._chores.start(self._refresh(table))
            elif self._used[game_id] < long_ago:
                del self._tables[game_id], self._used[game_id]

    def _hear(self, table: Table, message: str | None) -> None:
        published = message and Published.read(message)
        if not published:
            self._chores.start(self._refresh(table))
        elif not table.knows(published):
            self._chores.start(table.hear(published))

    async def _refresh(self, table: Table) -> None:
        try:
            await table.catch_up()
        except (NoSuchGame, Corrupt) as error:
            for viewer in table.audience.viewers:
                viewer.dismiss(error)
            return
        for report in self.reporters:
            if news := await report(table):
                table.audience.post(news)
