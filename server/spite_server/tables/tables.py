"""The tables that this node has open, and what keeps them current while people watch."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ..protocol.refusal import NoSuchGame
from ..runtime.clock import Clock
from ..runtime.tasks import BackgroundTasks
from ..sitting.history import History
from ..store import Store, channel, keys
from ..store.errors import Corrupt, Unavailable
from .audience import Viewer
from .news import Newsroom
from .table import Table

SWEEP_EVERY = 2
_SWEPT_AT_ONCE = 200
"""Few enough that no move waits long behind them."""
_IDLE_FOR = 30
"""Seconds that a table stays cached with nobody at it."""


class Tables:
    def __init__(
        self, store: Store, clock: Clock, tasks: BackgroundTasks, newsroom: Newsroom, on_duty: Callable[[str], None]
    ) -> None:
        self._store = store
        self._tasks = tasks
        self._newsroom = newsroom
        self._new_table = partial(Table, store=store, clock=clock, on_duty=on_duty, on_stir=newsroom.stir)
        self._tables: dict[str, Table] = {}
        self._used: dict[str, float] = {}

    @property
    def watched(self) -> list[Table]:
        return [table for table in self._tables.values() if table.audience]

    async def open(self, game_id: str) -> Table:
        """Caught up with the store, names too."""
        if table := self._tables.get(game_id):
            self._used[game_id] = time.monotonic()
            await asyncio.gather(table.catch_up(), table.look_up_people())
            return table
        table = self._new_table(await History.load(self._store.games, game_id))
        await table.look_up_people()
        if self._tables.setdefault(game_id, table) is not table:  # someone else was loading it too
            return await self.open(game_id)
        self._used[game_id] = time.monotonic()
        return table

    async def open_sound(self, game_ids: list[str]) -> list[Table]:
        """Less those that are gone or damaged."""

        async def attempt(game_id: str) -> Table | None:
            with suppress(NoSuchGame, Corrupt):
                return await self.open(game_id)
            return None

        return [table for table in await asyncio.gather(*map(attempt, game_ids)) if table]

    @contextmanager
    def watch(self, table: Table, viewer: Viewer) -> Iterator[None]:
        """For a table just opened. The subscription's start brings a second look, so nothing is missed."""
        game_id = table.match.id
        if self._tables.get(game_id) is not table:
            raise Unavailable("the table was forgotten during a stall")
        if not table.audience:
            self._store.feed.follow(keys.game(game_id), partial(self._hear, table))
        table.audience.admit(viewer, table.match)
        self._newsroom.stir(table)
        try:
            yield
        finally:
            table.audience.remove(viewer)
            self._newsroom.stir(table)
            self._used[game_id] = time.monotonic()
            if not table.audience:
                self._store.feed.unfollow(keys.game(game_id))

    async def sweep(self) -> None:
        """Forgets idle tables, and makes up for what no message tells of: a lost commit, a dead node, passing time."""
        long_ago = time.monotonic() - _IDLE_FOR
        for game_id in [game_id for game_id, used in self._used.items() if used < long_ago]:
            if not self._tables[game_id].audience:
                del self._tables[game_id], self._used[game_id]

        if not (watched := self.watched):
            return
        nodes_changed = await self._store.presence.roll_call()
        for start in range(0, len(watched), _SWEPT_AT_ONCE):
            asked = {table: table.match for table in watched[start : start + _SWEPT_AT_ONCE]}
            tags = await self._store.games.last_tags([match.id for match in asked.values()])
            for (table, match), tag in zip(asked.items(), tags, strict=True):
                if nodes_changed or table.restless or tag not in (match.tag, table.match.tag):
                    self._newsroom.stir(table)

    def _hear(self, table: Table, message: str | None) -> None:
        match message and channel.read(message):
            case channel.Published() as published:
                if not table.knows(published):
                    self._tasks.start(table.hear(published))
            case channel.Said(seat, phrase):
                table.audience.tell({"type": "said", "seat": seat, "phrase": phrase})
            case _:
                if message is None:
                    self._tasks.start(table.catch_up())  # at once, whereas the newsroom may be resting
                self._newsroom.stir(table)
