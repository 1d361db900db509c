"""One node's parts, put together. It holds only caches and sockets, so it may be killed at any moment."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from .coach import lessons
from .coach.coach import Coach
from .coach.store import ReviewStore
from .daily import store as daily
from .daily.booking import book_run
from .daily.contest import DailyRun
from .daily.daily import SETTLE_EVERY, Daily, results_today
from .daily.race import Race
from .database import Database
from .lobby.new_games import NewGames
from .lobby.own_news import OwnNews
from .lobby.rematches import Rematches
from .lobby.searching import Searching
from .lobby.site import site_counts
from .lobby.store import RematchStore, SearchStore
from .lobby.strangers import Strangers
from .lobby.watching import Watching
from .players import ratings
from .players.accounts import Accounts
from .players.departures import Departures
from .players.leaving import Forgetter, Leaving, LeavingHooks
from .players.own_data import Teller
from .players.results import book_results
from .players.store import profiles
from .protocol.faults import Corrupt, Unavailable
from .protocol.refusal import NoSuchGame
from .pushes import store as pushes
from .pushes.calls import Calls
from .pushes.subscriptions import Subscriptions
from .puzzles import store as puzzles
from .puzzles.puzzles import Puzzles
from .ratings.cpu import Stakes, book_cpu_rating
from .ratings.strangers import book_ratings
from .records.handing_in import Records
from .reports import store as reports
from .rooms.book.importing import Importer
from .rooms.book.writing import BookWriter
from .rooms.booking import book_score
from .rooms.contests import EveningGame, RoomGame
from .rooms.dealing import Dealer
from .rooms.evenings import Evenings
from .rooms.membership import Membership, forget_member, own_places
from .rooms.merging import Merging, merge_twin
from .rooms.news import RoomNews
from .rooms.notes import Notes
from .rooms.one_device import OneDevice
from .rooms.organiser import RoomOrganiser
from .rooms.reading import RoomReader
from .rooms.rooms import Rooms
from .rooms.rounds import ROUND, Rounds
from .rooms.store import IS_IN_A_ROOM
from .runtime import metrics
from .runtime.clock import Clock
from .runtime.pacing import Pacer
from .runtime.tasks import BackgroundTasks
from .runtime.workers import WorkerPool
from .store import Store
from .store.address import RedisAddress
from .store.duties import CALL
from .store.topics import TopicContext
from .tables.booking import Booker, Bookkeeper
from .tables.directory import Directory
from .tables.duties import GameDuties
from .tables.duty_queue import GAME, LEASE_EVERY, DutyQueue
from .tables.histories import Histories
from .tables.loading import Loader
from .tables.news import NewsSender
from .tables.open_games import OpenGames
from .tables.organisers import Organisers
from .tables.outlines import Outlines
from .tables.phrases import Phrases
from .tables.presence import Presence
from .tables.secrecy import Secrecy
from .tables.table import TableContext
from .tables.tables import SWEEP_EVERY, Tables
from .tables.uptime import Uptime
from .upkeep.backups import DailyBackups
from .upkeep.expiry import Expiry
from .upkeep.health import Health

BOOKERS: list[Booker] = [book_ratings, book_cpu_rating, book_run, book_score, book_results]
"""What each feature writes of a result."""
FORGETTERS: list[Forgetter] = [forget_member, daily.off_the_boards, ratings.off_the_board, pushes.end]
"""And what it takes away when a player is erased or banned."""
TELLERS: list[Teller] = [own_places]
"""And what it adds to the download of their data."""

_HUNG_AFTER = 60
_UPKEEP_EVERY = 5
_CLEAR_AWAY_EVERY = 3600


class NodeSettings(NamedTuple):
    redis: RedisAddress
    database: URL
    games_kept: int | None = None
    backups: Path | None = None
    cpu_workers: int = 1
    push_services: Collection[str] = ()
    contact: str | None = None


class Node:
    def __init__(self, settings: NodeSettings, clock: Clock) -> None:
        self.settings, self.clock = settings, clock
        self.store = store = Store(settings.redis, Database(settings.database))
        self.database = store.database
        # Each store reports that it is down, and a table's next look reports a game that is gone or damaged.
        self._tasks = tasks = BackgroundTasks(expected=(Unavailable, NoSuchGame, Corrupt))
        self._workers = workers = WorkerPool(settings.cpu_workers, niceness=8, patience=2, timeout=_HUNG_AFTER)
        self.pacer = pacer = Pacer()
        topics = TopicContext(store.feed, tasks, pacer)

        # The core
        uptime, loader, directory = Uptime(clock), Loader(store, pacer), Directory(store, profiles)
        self.organisers = organisers = Organisers()
        self._duties = duties = DutyQueue(store, clock, uptime, tasks)
        news = NewsSender(topics)
        self.tables = tables = Tables(
            TableContext(store, loader, clock, duties, directory, news.changed), news, organisers, tasks
        )
        outlines = Outlines(store, tables, directory)
        self.open_games = OpenGames(store, tables, outlines)
        self.presence = Presence(store, organisers, clock, uptime)
        self.phrases = Phrases(store)
        self.secrecy = Secrecy(organisers)
        self.histories = Histories(store, loader, directory, pacer, self.secrecy)

        # The features
        self.accounts = Accounts(store, directory, clock, tasks)
        self.departures = Departures(store, directory, tables, tasks)

        self.strangers = Strangers(SearchStore(store), outlines, directory, clock)
        self.searching = Searching(store, topics, tables, self.open_games, clock)
        self.new_games = NewGames(store.database, tables, self.strangers, clock)
        offers = RematchStore(store)
        self.rematches = Rematches(store, offers, tables, organisers, clock)
        self.watching = Watching(store, tables, outlines, clock)
        self.site_counts = site_counts(topics, self.watching, self.strangers)
        self.own_news = OwnNews(topics, directory, outlines, self.open_games, self.rematches)

        self.race = Race(store, directory, topics, clock)
        self.daily = Daily(store, tables, self.race, clock, workers)

        self.rooms = rooms = Rooms(store, clock)
        self.dealer = dealer = Dealer(store, rooms, tables, outlines, clock)
        self.one_device = OneDevice(rooms, dealer, tables, outlines)
        self.membership = Membership(store, rooms, dealer, clock)
        self.merging = Merging(rooms, dealer, tables, outlines)
        self.book = BookWriter(rooms, clock)
        self.importer = Importer(store, rooms, workers, clock)
        self.notes = Notes(rooms, clock)
        self._rounds = Rounds(store, rooms, dealer, tables, outlines, clock)
        self.evenings = Evenings(rooms, self._rounds, dealer, clock)
        self.room_reader = RoomReader(store, rooms, outlines, self.presence, results_today, clock)
        self.room_news = RoomNews(store, topics, rooms, self.room_reader)

        self.subscriptions = Subscriptions(store.database, directory, settings.push_services, settings.contact, clock)
        calls = Calls(store, self.subscriptions, tables, duties, tasks, organisers, clock)
        self.coach = Coach(store.database, ReviewStore(store), tasks, workers, clock)
        self.puzzles = Puzzles(store.database, workers, clock)
        self.stakes = Stakes(store)
        self._backups = DailyBackups(store, settings.backups, clock)

        # Where the two meet
        room_organiser = RoomOrganiser(store, rooms, dealer, outlines)
        organisers.add({DailyRun: self.daily, RoomGame: room_organiser, EveningGame: room_organiser})
        bookkeeper = Bookkeeper(store, clock, BOOKERS, [self.strangers.tidy, self.race.tidy])
        self.records = Records(store.database, bookkeeper, workers, pacer, clock)
        self.game_duties = GameDuties(store, tables, bookkeeper, clock, uptime, workers)
        duties.add({GAME: self.game_duties.attend, CALL: calls.attend, ROUND: self._rounds.attend})
        news.add([self.presence.report, self.rematches.report, self.stakes.report, bookkeeper.report])
        hooks = LeavingHooks(
            leavers=[self.membership.leave_all, offers.forget],
            forgetters=FORGETTERS,
            mergers=[merge_twin, daily.merge, ratings.merge, lessons.merge, puzzles.merge, reports.merge],
            anchors=[IS_IN_A_ROOM],
            on_erasing=self._backups.note_erased,
            on_merged=self.membership.announce_all,
        )
        self.leaving = Leaving(store, directory, self.open_games, hooks, clock)
        self.expiry = Expiry(store, self.leaving, outlines, self.game_duties, settings.games_kept, clock)
        self.health = Health(store, self._backups, clock, durable=settings.redis.durable)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = self._tasks
        for work in self.store.feed.run, self._duties.lease_overdue, self._rounds.resume_all, metrics.watch_the_loop:
            tasks.start(work())
        tasks.every(LEASE_EVERY, lambda: self._duties.lease_overdue(idle=self.tables.is_idle))
        tasks.every(LEASE_EVERY, self.game_duties.restart_clocks)
        tasks.every(SWEEP_EVERY, self.tables.sweep)
        tasks.every(SETTLE_EVERY, self.daily.settle_ahead)
        tasks.every(_CLEAR_AWAY_EVERY, self.importer.clear_away)
        rebind = partial(self.expiry.rebind_if_empty, self._rounds.resume_all)
        for upkeep in rebind, self.health.warn, self.expiry.expire_if_due, self._backups.make_if_due:
            tasks.every(_UPKEEP_EVERY, upkeep)
        try:
            yield
        finally:
            await self.close()

    async def close(self) -> None:
        await self._tasks.stop()
        await self.subscriptions.close()
        await self.store.close()
        self._workers.stop()
