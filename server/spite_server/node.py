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
from .runtime.tasks import Chores
from .runtime.workers import Thinkers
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
        self._chores = chores = Chores()
        uptime, newsroom = Uptime(clock), Newsroom(chores)
        # Two pools, so that a long job never holds up a live game's CPU turn.
        self._for_turns = Thinkers(most=4, niceness=8, patience=2)
        self._for_long_jobs = Thinkers(most=1, niceness=12)

        self.tables = tables = Tables(store, clock, chores, newsroom, self._attend)
        self.duties = Duties(store, tables, clock, uptime, chores, self._for_turns)
        self.secrecy = Secrecy(store.games, tables, clock)
        self.lobby = Lobby(store, tables, clock, self._attend)
        self.players = Players(store, self.lobby, clock)
        self.rematches = Rematches(store, self.lobby, clock)
        self.own_news = OwnNews(store, tables, self.lobby, self.rematches, clock, chores)
        self.departures = Departures(store, chores)
        self.bulletins = Bulletins()
        self.company = Company(store, clock, uptime)
        self.daily = Daily(store, tables, self.lobby, self.secrecy, clock, self._for_long_jobs)
        self.race = Race(store, tables, clock)
        self.boards = Boards(store, clock)
        self.coach = Coach(store.reviews, chores, self._for_turns, self._for_long_jobs)
        self.moderation = Moderation(store, self.lobby, clock)
        newsroom.reporters += [self.company.news, self.rematches.news]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._chores.start(self.store.feed.run())
        self._chores.every(SWEEP_EVERY, self.tables.sweep)
        self._chores.start(self.duties.claim_overdue())
        self._chores.every(CLAIM_EVERY, self.duties.claim_overdue)
        self._chores.every(TICK, self.bulletins.tick)
        self._chores.every(TICK, self.race.tick)
        self._chores.every(SETTLE_EVERY, self.daily.settle_ahead)
        self._chores.every(PRUNE_EVERY, self.boards.prune)
        try:
            yield
        finally:
            await self.close()

    async def close(self) -> None:
        await self._chores.stop()
        await self.store.close()
        self._for_turns.stop()
        self._for_long_jobs.stop()

    def _attend(self, game_id: str) -> None:
        self.duties.attend(game_id)
