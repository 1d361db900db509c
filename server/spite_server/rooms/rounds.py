"""The duty of a round: making its games, and ringing the bell at them when its time is up. Twice is harmless."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from spite_engine import Rules

from ..database import Connection
from ..protocol.faults import Corrupt
from ..protocol.refusal import NoSuchGame
from ..runtime.clock import Clock
from ..sitting.changes import Effect, RingsBell, Withdraws
from ..sitting.people import Cpu, Person
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.outlines import Outlines
from ..tables.tables import Tables
from . import store
from .contests import EveningGame, group_of
from .dealing import Dealer
from .evening import Evening, Outcome, PlannedTable
from .room import Room
from .rooms import Rooms

ROUND = "round"
"""The kind of duty whose subject is a room with a round to seat or to end."""


class Rounds:
    def __init__(
        self, stores: Store, rooms: Rooms, dealer: Dealer, tables: Tables, outlines: Outlines, clock: Clock
    ) -> None:
        self._stores = stores
        self._rooms = rooms
        self._dealer = dealer
        self._tables = tables
        self._outlines = outlines
        self._clock = clock

    async def expect_attention(self, room_id: str) -> None:
        await self._stores.duties.hasten(f"{ROUND}:{room_id}", self._clock())

    async def resume_all(self) -> None:
        """After Redis has lost their duties."""
        for room_id in await self._stores.database.read(store.rooms_with_a_round_on):
            await self.expect_attention(room_id)

    async def attend(self, room_id: str) -> None:
        async with self._dealer.turn(room_id):
            await self.carry_out(room_id)

    async def carry_out(self, room_id: str) -> None:
        """For whoever has the room's turn."""
        room, evening = await self._stores.database.read(_latest_evening, room_id)
        due = None
        if room and evening and not evening.is_between_rounds:
            unfinished = [table for table in evening.round.tables if table.game not in evening.outcomes]
            await self._dealer.put_in_order(room)
            await self._call_off_strays(room_id, unfinished)
            await asyncio.gather(*(self._seat(room_id, evening, table) for table in unfinished))
            if self._clock() < evening.round.ends_at:
                due = evening.round.ends_at
            else:
                # First, so that time cannot be added to a round in which some have heard the bell.
                await self._change(room_id, lambda evening: evening.with_round(rung=True))
                for table in unfinished:
                    await self._ring(room_id, table)
        await self._stores.duties.settle(f"{ROUND}:{room_id}", due)

    async def _call_off_strays(self, room_id: str, tables: list[PlannedTable]) -> None:
        """A game that was dealt to the round's players just before it, and that has not got going."""
        wanted = {player for table in tables for player in table.players}
        games = await self._outlines.in_group(group_of(room_id))
        strays = (game.id for game in games if not isinstance(game.contest, EveningGame) and wanted & set(game.people))
        for table in await self._tables.open_sound(strays):
            await table.change(_calling_off)

    async def _seat(self, room_id: str, evening: Evening, table: PlannedTable) -> None:
        if not await self._stores.games.exists(table.game):
            seats, plan = tuple(Person(who) if who else Cpu.latest(None) for who in table.players), evening.plan
            header = self._tables.header("friend", seats, Rules.from_json(plan.rules))._replace(
                seed=evening.round.seed,
                turn_seconds=plan.turn_seconds,
                contest=EveningGame(room=room_id, evening=evening.number, round=len(plan.played), hints=plan.hints),
            )
            await self._tables.create(header, game_id=table.game)

    async def _ring(self, room_id: str, table: PlannedTable) -> None:
        with suppress(Corrupt, NoSuchGame):
            await (await self._tables.open(table.game, names=False)).change(_bell)
            return
        # A damaged game is never booked, and the round would wait for it for ever.
        written_off = Outcome(winner=None, points=0, payoff_left=[0, 0], at=self._clock())
        await self._change(room_id, lambda evening: evening.with_outcome(table.game, written_off))

    async def _change(self, room_id: str, edit: Callable[[Evening], Evening]) -> None:
        def write(db: Connection, room: Room) -> Room:
            if evening := store.evening_of(db, room_id, room.evenings):
                store.save_evening(db, room_id, edit(evening))
            return room

        await self._rooms.change(room_id, write)


def _latest_evening(db: Connection, room_id: str) -> tuple[Room | None, Evening | None]:
    room = store.find_room(db, room_id)
    return room, store.evening_of(db, room_id, room.evenings) if room else None


def _calling_off(sitting: Sitting, _: int) -> tuple[int, Effect] | None:
    has_moved = any(
        isinstance(who, Person) and seat not in sitting.lineup.unmoved for seat, who in enumerate(sitting.seats)
    )
    return None if has_moved or sitting.status == "over" else (0, Withdraws("evening"))


def _bell(sitting: Sitting, _: int) -> tuple[int, Effect] | None:
    return (sitting.game.turn, RingsBell()) if sitting.status == "playing" and not sitting.lineup.bell else None
