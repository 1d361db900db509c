"""Doing duties: those that this node's own commits make due, and those that any node has left overdue."""

import logging
from contextlib import suppress

from ..protocol.refusal import NoSuchGame, Refusal
from ..runtime import metrics
from ..runtime.clock import DAY, Clock
from ..runtime.tasks import BackgroundTasks
from ..runtime.workers import WorkerPool
from ..sitting.changes import Cpu, Deed, Forfeits, Withdraws
from ..sitting.schedule import LEASE, next_duty
from ..sitting.sitting import Match
from ..sitting.turn_clock import fresh_clock, on_time_out
from ..store import Store
from ..store.errors import Corrupt
from .booking import book_result
from .cpu import make_cpu_move
from .seat import Seat
from .table import Table
from .tables import Tables
from .uptime import Uptime

CLAIM_EVERY = 0.25
_MOST_AT_ONCE = 100

log = logging.getLogger(__name__)


class Duties:
    def __init__(
        self, store: Store, tables: Tables, clock: Clock, uptime: Uptime, tasks: BackgroundTasks, workers: WorkerPool
    ) -> None:
        self._store = store
        self._tables = tables
        self._clock = clock
        self._uptime = uptime
        self._tasks = tasks
        self._workers = workers
        self._attending: set[str] = set()
        self._claimed: set[str] = set()

    def attend(self, game_id: str) -> None:
        if game_id not in self._attending:
            self._attending.add(game_id)
            self._tasks.start(self._attend(game_id))

    async def claim_overdue(self) -> None:
        now = self._clock()
        # Its own CPU turns do not count against the room, or a busy node would stop running clocks.
        self._claimed &= self._attending
        room, returning = max(0, _MOST_AT_ONCE - len(self._claimed)), self._uptime.is_returning
        outage, claimed = await self._store.duties.claim(now, now + LEASE, room, returning=returning)
        if self._uptime.reached_redis(outage):
            for table in self._tables.watched:
                self._tasks.start(self.restart_clock(table))
        self._claimed.update(set(claimed) - self._attending)
        for game_id in claimed:
            self.attend(game_id)

    async def restart_clock(self, table: Table) -> None:
        """Gives a turn that an outage cut into its fresh time now, so that nobody watches the old time run down."""
        if fresh_clock(table.match, self._uptime.since):
            await table.change(lambda match, _: fresh_clock(match, self._uptime.since))

    async def _attend(self, game_id: str) -> None:
        try:
            await self._work_through(await self._tables.open(game_id))
        except NoSuchGame:
            await self._store.duties.drop(game_id)
        except Corrupt as error:
            metrics.FAULTS.labels("damaged").inc()
            log.error("A stored game is damaged: %s", error, extra={"fields": {"game": game_id}})
            await self._store.duties.shelve(game_id, self._clock() + DAY)
        finally:
            self._attending.discard(game_id)

    async def _work_through(self, table: Table) -> None:
        while True:
            match, now = table.match, self._clock()
            duty, mover = next_duty(match, now), match.seats[match.game.turn]
            if duty.kind == "book":
                return await book_result(self._store, match)
            if duty.due > now:
                await self._store.duties.postpone(match.id, match.tag, duty.due)
            elif duty.kind == "cpu" and isinstance(mover, Cpu):
                with suppress(Refusal):  # the person resigned while it thought, or another node moved first
                    await make_cpu_move(Seat(table, match.game.turn), mover.level, self._workers)
            else:
                await table.change(self._judge_lateness)
            # A commit made meanwhile found this game attended to, so its duty is this task's.
            if table.match is match:
                return None

    def _judge_lateness(self, match: Match, now: int) -> tuple[int, Deed] | None:
        """Judged afresh at each try, so that a stream of plays and undos cannot hold it off."""
        duty, turn = next_duty(match, now), match.game.turn
        if duty.due > now:
            return None
        if duty.kind == "clock":
            return fresh_clock(match, self._uptime.since) or (turn, on_time_out(match))
        if duty.kind != "expire":
            return None
        if not match.started:
            return 0, Withdraws()
        return 0 if match.header.day else turn, Forfeits("abandon")
