"""One node's parts, put together. It holds only caches and sockets, so it may be killed at any moment."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .api.sockets.bulletins import Bulletins
from .coach.coach import Coach
from .daily.daily import SETTLE_EVERY, Daily
from .daily.race import TICK, Race
from .lobby.lobby import Lobby
from .lobby.own_news import OwnNews
from .lobby.rematches import Rematches
from .players.accounts import Players
from .players.boards import PRUNE_EVERY, Boards
from .players.departures import Departures
from .players.moderation import Moderation
from .runtime.clock import Clock
from .runtime.cores import cores
from .runtime.tasks import BackgroundTasks
from .runtime.workers import WorkerPool
from .store import Store
from .store.address import RedisAddress
from .tables.duties import CLAIM_EVERY, Duties
from .tables.news import Newsroom
from .tables.presence import Company
from .tables.secrecy import Secrecy
from .tables.tables import SWEEP_EVERY, Tables
from .tables.uptime import Uptime


class Node:
    def __init__(self, redis: RedisAddress, clock: Clock) -> None:
        self.store = store = Store(redis)
        self.clock = clock
        self._tasks = tasks = BackgroundTasks()
        uptime, newsroom = Uptime(clock), Newsroom(tasks)
        # Two pools, so that a long job never holds up a live game's CPU turn.
        self._for_turns = WorkerPool(min(4, cores()), niceness=8, patience=2, timeout=60)
        self._for_long_jobs = WorkerPool(1, niceness=12, timeout=60)

        self.tables = tables = Tables(store, clock, tasks, newsroom, self._attend)
        self.duties = Duties(store, tables, clock, uptime, tasks, self._for_turns)
        self.secrecy = Secrecy(store.games, tables, clock)
        self.lobby = Lobby(store, tables, clock, self._attend)
        self.players = Players(store, self.lobby, clock)
        self.rematches = Rematches(store, self.lobby, clock)
        self.own_news = OwnNews(store, tables, self.lobby, self.rematches, clock, tasks)
        self.departures = Departures(store, tasks)
        self.bulletins = Bulletins()
        self.company = Company(store, clock, uptime)
        self.daily = Daily(store, tables, self.lobby, self.secrecy, clock, self._for_long_jobs)
        self.race = Race(store, tables, clock)
        self.boards = Boards(store, clock)
        self.coach = Coach(store.reviews, tasks, self._for_turns, self._for_long_jobs)
        self.moderation = Moderation(store, self.lobby, clock)
        newsroom.reporters += [self.company.news, self.rematches.news]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._tasks.start(self.store.feed.run())
        self._tasks.every(SWEEP_EVERY, self.tables.sweep)
        self._tasks.start(self.duties.claim_overdue())
        self._tasks.every(CLAIM_EVERY, self.duties.claim_overdue)
        self._tasks.every(TICK, self.bulletins.tick)
        self._tasks.every(TICK, self.race.tick)
        self._tasks.every(SETTLE_EVERY, self.daily.settle_ahead)
        self._tasks.every(PRUNE_EVERY, self.boards.prune)
        try:
            yield
        finally:
            await self.close()

    async def close(self) -> None:
        await self._tasks.stop()
        await self.store.close()
        self._for_turns.stop()
        self._for_long_jobs.stop()

    def _attend(self, game_id: str) -> None:
        self.duties.attend(game_id)
