"""The tables that this node has open, and what keeps them current while people watch."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from async_lru import alru_cache

from spite_engine import Rules

from ..protocol.faults import Corrupt, TooNew, Unavailable
from ..protocol.refusal import NoSuchGame
from ..protocol.views import Opponent
from ..runtime.ids import new_id, new_seed
from ..runtime.tasks import BackgroundTasks
from ..sitting.changes import Header, new_tag
from ..sitting.people import Occupant
from ..sitting.schedule import as_stored, next_duty
from ..sitting.sitting import Sitting
from ..store.channel import Published, Said, read_message
from ..store.games import Reservation
from .audience import Viewer
from .news import NewsSender
from .organisers import Organisers
from .table import Table, TableContext

SWEEP_EVERY = 2

_SWEPT_AT_ONCE = 200
"""Few enough that no move waits long behind them."""
_IDLE_FOR = 30
"""Seconds that a table stays cached with nobody at it."""


class Tables:
    def __init__(self, around: TableContext, news: NewsSender, organisers: Organisers, tasks: BackgroundTasks) -> None:
        self._around = around
        self._store, self._loader, self._clock, self._duties, self._directory, _ = around
        self._news = news
        self._organisers = organisers
        self._tasks = tasks
        self._load = alru_cache(maxsize=None)(self._read)
        self._used: dict[Table, float] = {}
        self._watched: dict[Table, ExitStack] = {}

    @property
    def watched(self) -> list[Table]:
        return list(self._watched)

    @property
    def is_idle(self) -> bool:
        return not self._used

    def header(self, opponent: Opponent, seats: tuple[Occupant | None, ...], rules: Rules) -> Header:
        """With a new seed: unlisted, unrated and without a clock."""
        return Header(new_tag(), self._clock(), opponent, seats, rules, new_seed())

    async def create(self, header: Header, reservation: Reservation | None = None, game_id: str = "") -> str:
        """With an id that was chosen beforehand, twice is the same as once."""
        sitting = Sitting.begin(game_id or new_id(), header)
        duty = next_duty(sitting, header.at)
        game_id = await self._store.games.create(sitting, as_stored(duty, header.at), reservation)
        if game_id == sitting.id and duty.due <= header.at:
            self._duties.start(game_id)
        await self._directory.people({*sitting.people, *sitting.players})  # from now on their game needs no database
        return game_id

    def is_cached(self, game_id: str) -> bool:
        return self._load.cache_contains(game_id)

    async def open(self, game_id: str, *, names: bool = True) -> Table:
        """Caught up with the store. However many ask at once, it is read once."""
        try:
            was_cached, table = self.is_cached(game_id), await self._load(game_id)
            self._used[table] = time.monotonic()
            await asyncio.gather(
                *(step() for step, due in ((table.catch_up, was_cached), (table.look_up_people, names)) if due)
            )
        except Corrupt:
            await self._store.games.forget_outline(game_id)  # so that lists no longer offer it
            raise
        return table

    async def _read(self, game_id: str) -> Table:
        table = Table(*await self._loader.latest(game_id), self._around)
        self._used[table] = time.monotonic()
        return table

    async def open_each(self, game_ids: Iterable[str]) -> dict[str, Table | None]:
        """Less those that are gone or damaged. One that is too new for this node is `None`."""
        found: dict[str, Table | None] = dict.fromkeys(game_ids)

        async def attempt(game_id: str) -> None:
            try:
                found[game_id] = await self.open(game_id)
            except (NoSuchGame, Corrupt):
                del found[game_id]
            except TooNew:
                pass

        await asyncio.gather(*map(attempt, list(found)))
        return found

    async def open_sound(self, game_ids: Iterable[str]) -> list[Table]:
        return [table for table in (await self.open_each(game_ids)).values() if table]

    @contextmanager
    def watch(self, table: Table, viewer: Viewer) -> Iterator[None]:
        """For a table just opened. The subscription's start brings a second look, so nothing is missed."""
        if table not in self._used:
            raise Unavailable("the table was forgotten during a stall")
        table.audience.admit(viewer, table.sitting)
        if table not in self._watched:
            self._watched[table] = self._follow(table)
        self._news.changed(table)
        try:
            yield
        finally:
            table.audience.remove(viewer)
            self._used[table] = time.monotonic()
            if not table.audience:
                self._watched.pop(table).close()
            self._news.changed(table)

    def forget_idle(self, used_before: float) -> None:
        for table in [table for table, used in self._used.items() if used < used_before and table not in self._watched]:
            del self._used[table]
            self._load.cache_invalidate(table.sitting.id)

    async def sweep(self) -> None:
        """Forgets idle tables, and makes up for what no message tells of: a lost commit, or a dead node."""
        self.forget_idle(time.monotonic() - _IDLE_FOR)
        if not (watched := self.watched):
            return
        nodes_changed = await self._store.presence.roll_call()
        for start in range(0, len(watched), _SWEPT_AT_ONCE):
            asked = {table: table.sitting for table in watched[start : start + _SWEPT_AT_ONCE]}
            tags = await self._store.games.last_tags([sitting.id for sitting in asked.values()])
            for (table, sitting), tag in zip(asked.items(), tags, strict=True):
                if nodes_changed or not (tag == sitting.tag or table.is_at(tag)):
                    self._news.changed(table)

    def _follow(self, table: Table) -> ExitStack:
        stack, game_id = ExitStack(), table.sitting.id
        self._store.games.follow(game_id, partial(self._hear, table))
        stack.callback(self._store.games.unfollow, game_id)
        stack.enter_context(self._news.sending(table))
        stack.enter_context(self._organisers.of(table.sitting.header.contest).watching(table))
        return stack

    def _hear(self, table: Table, message: str | None) -> None:
        match message and read_message(message):
            case Published() as published:
                if not table.knows(published):
                    self._tasks.start(table.hear(published))
            case Said(seat, phrase):
                table.audience.tell({"type": "said", "seat": seat, "phrase": phrase})
            case _:
                if message is None:
                    self._tasks.start(table.catch_up())  # at once, whereas its news may be resting
                self._news.changed(table)
