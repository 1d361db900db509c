"""Doing a game's duties: a CPU's move, a clock that runs out, expiry, and the booking of its result."""

import asyncio
import logging
from contextlib import suppress

from ..protocol.faults import Corrupt
from ..protocol.refusal import NoSuchGame, Refusal
from ..runtime import metrics
from ..runtime.clock import DAY, Clock
from ..runtime.workers import WorkerPool
from ..sitting.changes import CallsTime, Effect
from ..sitting.people import Cpu
from ..sitting.schedule import next_duty, on_expiry
from ..sitting.sitting import Sitting
from ..sitting.turn_clock import fresh_clock, on_time_out
from ..store import Store
from .booking import Bookkeeper
from .cpu import make_cpu_move
from .seat import Seat
from .table import Table
from .tables import Tables
from .uptime import Uptime

_RESTARTED_AT_ONCE = 50

log = logging.getLogger(__name__)


class GameDuties:
    def __init__(
        self, store: Store, tables: Tables, bookkeeper: Bookkeeper, clock: Clock, uptime: Uptime, workers: WorkerPool
    ) -> None:
        self._store = store.duties
        self._tables = tables
        self._bookkeeper = bookkeeper
        self._clock = clock
        self._uptime = uptime
        self._workers = workers
        self._restarted_for = uptime.since

    async def attend(self, game_id: str) -> None:
        """Does one. If its commit makes another due, the queue calls again."""
        try:
            await self._do_next(await self._tables.open(game_id, names=False))
        except NoSuchGame:
            await self._store.drop(game_id)
        except Corrupt as error:
            metrics.FAULTS.labels("damaged").inc()
            log.error("A stored game is damaged: %s", error, extra={"fields": {"game": game_id}})
            await self._store.shelve(game_id, self._clock() + DAY)

    async def restart_clock(self, table: Table) -> None:
        """Gives a turn that an outage cut into its fresh time now, so that nobody watches the old time run down."""
        if not self._uptime.is_cut_off and fresh_clock(table.sitting, self._uptime.since):
            await table.change(lambda sitting, _: fresh_clock(sitting, self._uptime.since))

    async def restart_clocks(self) -> None:
        """After an outage, at every table whose sockets have stayed open."""
        if not self._uptime.is_returning and self._uptime.since != self._restarted_for:
            self._restarted_for = self._uptime.since
            watched = self._tables.watched
            for start in range(0, len(watched), _RESTARTED_AT_ONCE):
                some = watched[start : start + _RESTARTED_AT_ONCE]
                await asyncio.gather(*map(self.restart_clock, some), return_exceptions=True)

    async def _do_next(self, table: Table) -> None:
        sitting, now = table.sitting, self._clock()
        duty, mover = next_duty(sitting, now), sitting.mover
        if duty.kind == "book":
            await self._bookkeeper.book(sitting)
        elif duty.due > now:
            await self._store.postpone(sitting.id, sitting.tag, duty)
        elif duty.kind == "cpu" and isinstance(mover, Cpu):
            with suppress(Refusal):  # a person resigned or came back while it thought, or another node moved first
                await make_cpu_move(Seat(table, sitting.game.turn), mover, self._workers)
        else:
            await table.change(self._on_lateness)

    def _on_lateness(self, sitting: Sitting, now: int) -> tuple[int, Effect] | None:
        """Decided afresh at each try, so that a stream of plays and undos cannot hold it off."""
        duty = next_duty(sitting, now)
        if duty.due > now:
            return None
        if duty.kind == "clock":
            return fresh_clock(sitting, self._uptime.since) or (sitting.game.turn, on_time_out(sitting))
        if duty.kind == "time":
            return sitting.game.turn, CallsTime()
        return on_expiry(sitting) if duty.kind == "expire" else None
