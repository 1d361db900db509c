"""One node's parts, put together. It holds only caches and sockets, so it may be killed at any moment."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial

from .coach.coach import Coach
from .coach.store import ReviewStore
from .daily.booking import book_run
from .daily.daily import SETTLE_EVERY, Daily
from .daily.race import TICK, Race
from .daily.store import DayStore
from .lobby.new_games import NewGames
from .lobby.own_news import OwnNews
from .lobby.rematches import Rematches
from .lobby.site import Site
from .lobby.store import RematchStore, SearchStore, out_of_the_lobby
from .lobby.strangers import Strangers, book_search
from .lobby.watching import Watching
from .players.accounts import Accounts
from .players.departures import Departures
from .players.devices import Devices
from .players.moderation import Moderation
from .players.results import PastGames, book_tallies
from .players.store import AccountStore
from .protocol.faults import Corrupt, Unavailable
from .protocol.refusal import NoSuchGame
from .pushes.calls import Calls
from .pushes.store import PushStore
from .pushes.subscriptions import Subscriptions
from .ratings.cpu import CpuRatings
from .ratings.store import HintStore, off_the_rating_board
from .ratings.strangers import PRUNE_EVERY, RatingBoard, book_ratings
from .rooms.dealing import Dealer
from .rooms.evenings import Evenings
from .rooms.news import LOOK_EVERY, RoomNews
from .rooms.notes import Notes
from .rooms.rooms import Rooms
from .rooms.rounds import Rounds
from .rooms.score import book_score
from .rooms.store import RoomStore
from .rooms.views import RoomViews
from .runtime import metrics
from .runtime.bulletins import Bulletins
from .runtime.clock import Clock
from .runtime.pacing import Pacer
from .runtime.tasks import BackgroundTasks
from .runtime.work_queue import WorkQueue
from .runtime.workers import WorkerPool
from .store import Store
from .store.address import RedisAddress
from .store.duties import CALL, ROUND
from .tables.booking import Bookkeeper
from .tables.duties import GameDuties
from .tables.duty_queue import GAME, LEASE_EVERY, DutyQueue
from .tables.histories import Histories
from .tables.loading import Loader
from .tables.news import NewsSender
from .tables.open_games import OpenGames
from .tables.outlines import Outlines
from .tables.phrases import Phrases
from .tables.presence import Presence
from .tables.secrecy import Secrecy
from .tables.table import Surroundings, Table
from .tables.tables import SWEEP_EVERY, Tables
from .tables.uptime import Uptime
from .upkeep.capacity import CHECK_EVERY, Capacity
from .upkeep.packer import PACK_EVERY, Packer
from .upkeep.store import UpkeepStore

_HUNG_AFTER = 60


class Node:
    def __init__(
        self,
        redis: RedisAddress,
        clock: Clock,
        games_kept: int,
        cpu_workers: int = 1,
        push_services: Collection[str] = (),
        contact: str | None = None,
    ) -> None:
        self.clock = clock
        self._store = store = Store(redis, games_kept)
        # The link reports a Redis that is down, and a table's next look reports a game that is gone or damaged.
        self._tasks = tasks = BackgroundTasks(expected=(Unavailable, NoSuchGame, Corrupt))
        self._workers = workers = WorkerPool(cpu_workers, niceness=8, patience=2, timeout=_HUNG_AFTER)
        self.pacer = pacer = Pacer()
        self.bulletins = Bulletins(pacer)

        uptime, loader = Uptime(clock), Loader(store, pacer)
        self._duties = DutyQueue(store, clock, uptime)
        news_queue: WorkQueue[Table] = WorkQueue()
        self.tables = tables = Tables(Surroundings(store, loader, clock, self._duties, news_queue), tasks)
        outlines = Outlines(store, tables)
        self.open_games = OpenGames(store, tables, outlines)
        self.presence = Presence(store, clock, uptime)
        self.phrases = Phrases(store)

        days = DayStore(store, clock)
        self.daily = Daily(store, days, tables, clock, workers)
        self.race = Race(store, days, tables, clock, pacer)

        self.strangers = Strangers(SearchStore(store), outlines, clock)
        self.new_games = NewGames(tables, self.strangers)
        self.rematches = Rematches(store, RematchStore(store), tables, clock)
        self.watching = Watching(store, tables, outlines, clock)
        self.site = Site(self.watching, self.strangers)
        self.own_news = OwnNews(store, outlines, self.open_games, self.rematches, clock)

        self.ratings = RatingBoard(store)
        self.cpu_ratings = CpuRatings(HintStore(store))

        rooms = RoomStore(store)
        self.dealer = Dealer(store, rooms, tables, outlines, clock)
        self.rooms = Rooms(store, rooms, self.dealer, clock)
        self.notes = Notes(rooms, self.rooms, clock)
        self._rounds = Rounds(rooms, tables, clock)
        self.evenings = Evenings(rooms, self.rooms, self._rounds, self.dealer, clock)
        self.room_views = RoomViews(store, rooms, outlines, self.daily.results_of, clock)
        self.room_news = RoomNews(rooms, self.rooms, self.room_views, pacer)

        pushes = PushStore(store)
        self.subscriptions = Subscriptions(pushes, push_services, contact, clock)
        self._calls = Calls(
            store, pushes, self.subscriptions, tables, self._duties, tasks, self.room_views.awaited, clock
        )

        self.coach = Coach(ReviewStore(store), tasks, workers)

        upkeep = UpkeepStore(store, pacer)
        self.packer = Packer(upkeep, clock)
        self.capacity = Capacity(upkeep, self._duties, clock, games_kept, redis.durable)

        # Where the features meet: what each adds to a result, to a table's news, and to a player's leaving.
        bookkeeper = Bookkeeper(
            store, [book_tallies, book_search, book_ratings, self.cpu_ratings.book, partial(book_run, days), book_score]
        )
        self.game_duties = GameDuties(store, tables, bookkeeper, clock, uptime, workers)
        self._news = NewsSender(news_queue, [self.presence.report, self.rematches.report])
        self.secrecy = Secrecy(clock, self.daily.has_finished, self._rounds.has_ended)
        self.histories = Histories(store, loader, pacer, self.secrecy)
        accounts = AccountStore(store)
        leavers = [self.open_games.leave_all, self.rooms.leave_all, self.subscriptions.end_all]
        self.accounts = Accounts(
            accounts,
            clock,
            leavers,
            [days.off_every_day, out_of_the_lobby, off_the_rating_board],
            [self.rooms.merge, self.open_games.hand_over],
        )
        self.devices = Devices(accounts, clock)
        self.past_games = PastGames(store, accounts, clock)
        self.departures = Departures(store, accounts, tables, tasks)
        self.moderation = Moderation(store, accounts, self.accounts)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = self._tasks
        tasks.start(self._store.feed.run())
        tasks.start(
            self._duties.serve(
                {GAME: self.game_duties.attend, CALL: self._calls.attend, ROUND: self._rounds.attend}, tasks
            )
        )
        tasks.start(self._news.serve(tasks))
        tasks.start(self.own_news.serve(tasks))
        tasks.start(self.room_news.serve_lists(tasks))
        tasks.start(self.room_news.serve_rooms(tasks))
        tasks.start(self._duties.lease_overdue())
        tasks.every(LEASE_EVERY, self._duties.lease_overdue)
        tasks.every(LEASE_EVERY, self.game_duties.restart_clocks)
        tasks.every(SWEEP_EVERY, self.tables.sweep)
        tasks.every(SWEEP_EVERY, self._news.look_again)
        tasks.every(LOOK_EVERY, self.room_news.look_again)
        tasks.every(TICK, self.bulletins.tick)
        tasks.every(TICK, self.race.tick)
        tasks.every(SETTLE_EVERY, self.daily.settle_ahead)
        tasks.every(PRUNE_EVERY, self.ratings.prune)
        tasks.every(PACK_EVERY, self.packer.pack_due)
        tasks.every(CHECK_EVERY, self.capacity.warn)
        tasks.start(metrics.watch_the_loop())
        try:
            yield
        finally:
            await self.close()

    async def ping(self) -> None:
        await self._store.ping()

    async def close(self) -> None:
        await self._tasks.stop()
        await self.subscriptions.close()
        await self._store.close()
        self._workers.stop()
