"""Doing duties: those that this node's own commits make due, and those that any node has left overdue."""

import logging
from contextlib import suppress

from ..clock import DAY, Clock
from ..store import Store, keys
from ..store.entries import Cpu, Deed, Forfeits, Withdraws
from ..store.errors import Corrupt
from .chores import Chores
from .cpu import make_cpu_move
from .match import Match
from .refusal import NoSuchGame, Refusal
from .schedule import LEASE, Duty, next_duty
from .seat import Seat
from .table import Table
from .tables import Tables
from .thinkers import Thinkers

CLAIM_EVERY = 0.25
_MOST_AT_ONCE = 100

log = logging.getLogger(__name__)


class Duties:
    def __init__(self, store: Store, tables: Tables, clock: Clock, chores: Chores, thinkers: Thinkers) -> None:
        self._store = store
        self._tables = tables
        self._clock = clock
        self._chores = chores
        self._thinkers = thinkers
        self._attending: set[str] = set()

    def attend(self, game_id: str) -> None:
        if game_id not in self._attending:
            self._attending.add(game_id)
            self._chores.start(self._attend(game_id))

    async def claim_overdue(self) -> None:
        now = self._clock()
        if (room := _MOST_AT_ONCE - len(self._attending)) > 0:
            for game_id in await self._store.duties.claim(now, now + LEASE, room):
                self.attend(game_id)

    async def _attend(self, game_id: str) -> None:
        try:
            await self._work_through(await self._tables.open(game_id))
        except NoSuchGame:
            await self._store.duties.drop(game_id)
        except Corrupt as error:
            log.error("Game %s is damaged: %s", game_id, error)
            await self._store.duties.shelve(game_id, self._clock() + DAY)
        finally:
            self._attending.discard(game_id)

    async def _work_through(self, table: Table) -> None:
        while True:
            match = table.match
            duty = next_duty(match)
            if duty.kind == "book":
                kept = keys.GAME_KEPT if match.started else keys.INVITATION_KEPT
                return await self._store.games.book(match.id, match.people, kept)
            if duty.due <= self._clock():
                await self._do(table, duty)
            else:
                await self._store.duties.postpone(match.id, match.tag, duty.due)
            # A commit made meanwhile found this game attended to, so its duty is this task's.
            if table.match is match:
                return None

    async def _do(self, table: Table, duty: Duty) -> None:
        match = table.match
        sitter = match.seats[match.game.turn]

        def expire(now: Match) -> tuple[int, Deed] | None:
            if now.tag != match.tag:
                return None
            return (match.game.turn, Forfeits("abandon")) if match.started else (0, Withdraws())

        if duty.kind == "cpu" and isinstance(sitter, Cpu):
            with suppress(Refusal):  # the person resigned while it thought, or another node moved first
                await make_cpu_move(Seat(table, match.game.turn), sitter.level, self._thinkers)
        else:
            await table.change(expire)
