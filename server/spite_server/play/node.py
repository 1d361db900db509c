"""One node's parts, put together. It holds only caches and sockets, so it may be killed at any moment."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ..clock import Clock
from ..store import Store
from .chores import Chores
from .duties import CLAIM_EVERY, Duties
from .lobby import Lobby
from .players import Players
from .rematches import Rematches
from .tables import SWEEP_EVERY, Tables
from .thinkers import Thinkers


class Node:
    def __init__(self, redis_url: str, clock: Clock) -> None:
        self.store = store = Store(redis_url)
        self.clock = clock
        self._chores = Chores()
        self._thinkers = Thinkers(most=4)

        self.tables = Tables(store, clock, self._chores, self._attend)
        self._duties = Duties(store, self.tables, clock, self._chores, self._thinkers)
        self.players = Players(store.players)
        self.lobby = Lobby(store.games, self.tables, clock, self._attend)
        self.rematches = Rematches(store, self.lobby)
        self.tables.reporters.append(self.rematches.news)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._chores.start(self.store.feed.run())
        self._chores.every(SWEEP_EVERY, self.tables.sweep)
        self._chores.every(CLAIM_EVERY, self._duties.claim_overdue)
        try:
            yield
        finally:
            await self._chores.stop()
            await self.store.link.close()
            self._thinkers.stop()

    def _attend(self, game_id: str) -> None:
        self._duties.attend(game_id)
