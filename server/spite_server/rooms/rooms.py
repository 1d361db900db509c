"""Reading and changing a room, and telling its members."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..database import Connection
from ..protocol.faults import Unavailable
from ..runtime.clock import Clock
from ..store import Store
from . import store
from .room import Room
from .store import RoomChannels

T = TypeVar("T")


class Rooms:
    def __init__(self, stores: Store, clock: Clock) -> None:
        self._database = stores.database
        self._clock = clock
        self.channels = RoomChannels(stores)

    async def exists(self, room_id: str) -> bool:
        return await self._database.read(store.find_room, room_id) is not None

    async def read(self, room_id: str) -> Room:
        return await self._database.read(store.read_room, room_id)

    async def look(self, room_id: str, member_id: str, work: Callable[[Connection, Room], T]) -> T:
        """Refuses anyone but a member."""
        return await self._database.read(_as_member, room_id, member_id, work)

    async def look_at_length(self, room_id: str, member_id: str, work: Callable[[Connection, Room], T]) -> T:
        return await self._database.at_length(
            self._database.reading, lambda db: _as_member(db, room_id, member_id, work)
        )

    async def visit(self, room: Room, member_id: str) -> Room:
        """Refuses anyone but a member, and notes their first visit of a day."""
        visited = room.visited_by(member_id, self._clock())
        if visited is not room:
            with suppress(Unavailable):  # a full database can still be read
                return await self.change(room.id, lambda _, room: room.visited_by(member_id, self._clock()))
        return visited

    async def change(self, room_id: str, edit: Callable[[Connection, Room], Room]) -> Room:
        """In one transaction with whatever else `edit` writes."""

        def write(db: Connection) -> tuple[Room, Room]:
            before = store.read_room(db, room_id)
            store.save_room(db, before, after := edit(db, before))
            return before, after

        before, after = await self._database.write(write)
        with suppress(Unavailable):  # it is stored, and whoever missed this reads it anew when Redis is back
            await self.channels.announce(room_id, set(before.member_ids) ^ set(after.member_ids))
        return after


def _as_member(db: Connection, room_id: str, member_id: str, work: Callable[[Connection, Room], T]) -> T:
    room = store.read_room(db, room_id)
    room.expect_member(member_id)
    return work(db, room)
