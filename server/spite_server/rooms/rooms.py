"""Making a room, coming and going, and what its host can do."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from spite_engine import Rules

from ..players.names import tidy_name
from ..protocol.codes import Code
from ..protocol.faults import Corrupt, Unavailable
from ..protocol.refusal import NoSuchRoom, Refusal
from ..protocol.requests import NewRoom, RoomChanges
from ..runtime.clock import Clock
from ..runtime.ids import new_id
from ..store import Store, Write
from .dealing import Dealer
from .room import MOST_MEMBERS, Member, Room
from .store import Found, RoomStore

MOST_ROOMS = 20
"""Of one player."""


class Rooms:
    def __init__(self, store: Store, rooms: RoomStore, dealer: Dealer, clock: Clock) -> None:
        self._players = store.players
        self._store = rooms
        self._dealer = dealer
        self._clock = clock
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """So that a crowd at one room's door does not undo each other's tries."""

    async def exists(self, room_id: str) -> bool:
        return await self._store.read(room_id) is not None

    async def read(self, room_id: str) -> Room:
        """Less the members who are erased, banned or no longer kept."""
        return (await self._read(room_id))[1]

    async def change(
        self, room_id: str, edit: Callable[[Room], Room], writes: Callable[[Room], Iterable[Write]] | None = None
    ) -> Room:
        """Both may be called more than once. `writes` is given the new room, and goes with it or not at all."""
        async with self._turns.setdefault(room_id, asyncio.Lock()):
            while True:
                found, room = await self._read(room_id)
                room = edit(room)
                if room == found.room and not writes:
                    return room
                if await self._store.replace(room_id, found, room, writes(room) if writes else ()):
                    return room

    async def create(self, player_id: str, asked: NewRoom) -> str:
        await self._expect_room_for_one_more(player_id)
        room = Room(
            host=player_id,
            members=[Member(id=player_id, seen=self._clock())],
            **{name: _stored(name, getattr(asked, name)) for name in NewRoom.model_fields},
        )
        await self._store.replace(room_id := new_id(), None, room)
        return room_id

    async def join(self, room_id: str, player_id: str) -> None:
        if room_id not in await self._store.rooms_of(player_id):
            await self._expect_room_for_one_more(player_id)
        await self.change(room_id, lambda room: room.joined_by(player_id, self._clock()))

    async def visit(self, room_id: str, player_id: str) -> Room:
        """Refuses anyone but a member, and keeps the room from lapsing."""
        with suppress(Unavailable):  # a full Redis can still be read
            return await self.change(room_id, lambda room: room.visited_by(player_id, self._clock()))
        return (await self.read(room_id)).visited_by(player_id, self._clock())

    async def alter(self, room_id: str, player_id: str, asked: RoomChanges) -> None:
        changes = {name: _stored(name, getattr(asked, name)) for name in asked.model_fields_set - {"host"}}

        def edit(room: Room) -> Room:
            if changes or not asked.host:
                room.expect_host(player_id)
            room = room.with_target(changes.get("match_to", room.match_to))
            room = room.visited_by(player_id, self._clock()).but(**changes)
            return room.handed_to(asked.host, player_id, self._clock()) if asked.host else room

        await self._dealer.follow_rules(room_id, await self.change(room_id, edit))

    async def start_afresh(self, room_id: str, player_id: str) -> None:
        def edit(room: Room) -> Room:
            room.expect_host(player_id)
            return room.afresh()

        await self.change(room_id, edit)

    async def remove(self, room_id: str, member_id: str, by: str) -> None:
        """To remove oneself is to leave. A game that they are playing goes on."""

        def edit(room: Room) -> Room:
            room.expect_member(by)
            if member_id == by:
                return room.without(by)
            room.expect_host(by)
            if member_id not in room.member_ids:
                raise Refusal(Code.NOT_FOUND, "No member has that id.")
            return room.without(member_id).but(removed=(*room.removed, member_id)[-MOST_MEMBERS:])

        await self.change(room_id, edit)
        await self._dealer.unseat(room_id, [member_id], "left")

    async def let_back(self, room_id: str, player_id: str, by: str) -> None:
        def edit(room: Room) -> Room:
            room.expect_host(by)
            return room.but(removed=tuple(each for each in room.removed if each != player_id))

        await self.change(room_id, edit)

    async def leave_all(self, player_id: str) -> None:
        """Before they are erased, or after they are banned."""
        for room_id in await self._store.rooms_of(player_id):
            with suppress(Corrupt):
                await self._keep_only(room_id, lambda room: room.without(player_id))
            await self._store.forget(player_id, room_id)

    async def merge(self, twin: str, heir: str) -> None:
        for room_id in await self._store.rooms_of(twin):
            with suppress(Corrupt):
                await self._keep_only(
                    room_id, lambda room: room.without(twin) if heir in room.removed else room.merging(twin, heir)
                )

    async def close(self, room_id: str) -> None:
        """For an operator."""
        members = (await self.read(room_id)).member_ids
        await self._keep_only(room_id, lambda room: room.with_only(()))
        await self._dealer.unseat(room_id, members, "left")

    async def rename(self, room_id: str, name: str) -> None:
        """For an operator."""
        await self.change(room_id, lambda room: room.but(name=tidy_name(name)))

    async def _keep_only(self, room_id: str, edit: Callable[[Room], Room]) -> None:
        """Unlike `change`, it also reaches a room whose members are all gone."""
        while (found := await self._store.read(room_id)) and not await self._store.replace(
            room_id, found, edit(found.room)
        ):
            pass

    async def _read(self, room_id: str) -> tuple[Found, Room]:
        if found := await self._store.read(room_id):
            room = found.room.with_only(await self._players.names(found.room.member_ids))
            if room.members:
                return found, room
        raise NoSuchRoom

    async def _expect_room_for_one_more(self, player_id: str) -> None:
        if len(await self._store.rooms_of(player_id)) >= MOST_ROOMS:
            raise Refusal(Code.FULL, f"You are in {MOST_ROOMS} rooms, which is the most. Leave one first.")


def _stored(name: str, value: Any) -> Any:
    """A room with no name of its own goes by its members'."""
    if name == "rules":
        return (value or Rules()).to_json()
    return (tidy_name(value) if (value or "").strip() else None) if name == "name" else value
