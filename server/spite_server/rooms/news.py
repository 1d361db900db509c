"""Keeps a player's own socket told of their rooms: a line for each, and the whole of the one that they have open."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..protocol.faults import Corrupt, DatabaseDown, Unavailable
from ..protocol.messages import ServerMessage
from ..protocol.refusal import NoSuchRoom
from ..protocol.rooms import RoomSummary, RoomView
from ..runtime.zones import UTC
from ..sitting.patches import diff
from ..store import Store
from ..store.channel import CHANGED
from ..store.topics import Topic, TopicContext
from . import store
from .reading import RoomReader
from .rooms import Rooms
from .views import RoomState

_LOOK_EVERY = 5
"""Seconds, while someone has the room open. No message tells it of a new name, a daily result, or a node's death."""


class _Reading(NamedTuple):
    state: RoomState | None = None
    """`None` if the room is gone."""
    shared: RoomView | None = None
    """If anyone on this node has it open."""
    marked: frozenset[str] = frozenset()
    """Who has."""


class RoomNews:
    def __init__(self, stores: Store, around: TopicContext, rooms: Rooms, reader: RoomReader) -> None:
        self._database = stores.database
        self._rooms = rooms
        self._reader = reader
        self.lists = Topic(around, self._read_list, channel=store.list_channel)
        self.rooms = Topic(
            around, self._read_room, channel=store.room_channel, again=lambda room: _LOOK_EVERY * bool(room.marked)
        )
        self._visitors: dict[str, set[RoomFollower]] = defaultdict(set)
        self._marked: dict[str, set[str]] = {}

    def note_visitor(self, room_id: str, follower: "RoomFollower", *, is_here: bool) -> None:
        (self._visitors[room_id].add if is_here else self._visitors[room_id].discard)(follower)
        if not self._visitors[room_id]:
            del self._visitors[room_id]
        self.rooms.changed(room_id)

    async def _read_list(self, player_id: str, *_: object) -> list[str]:
        return await self._database.read(store.rooms_of, player_id)

    async def _read_room(self, room_id: str, before: _Reading | None, heard: set[str]) -> _Reading:
        """A game's news needs nothing of the database, so its players' moves never reach that."""
        here = {follower.player for follower in self._visitors.get(room_id, ())}
        came = await self._mark_here(room_id, here)
        record = before.state.record if before and before.state else None
        try:
            if CHANGED in heard or not record or (here and not record.panels):
                record = await self._reader.record(room_id, whole=bool(here))
        except (NoSuchRoom, Corrupt):
            return _Reading()
        except DatabaseDown:
            if not (record and record.panels and here):  # or else it is read again soon
                raise
        for player_id in came & set(record.room.member_ids):
            await self._rooms.visit(record.room, player_id)
        state = await self._reader.state(record)
        return _Reading(state, state.shared_view() if record.panels else None, frozenset(here))

    async def _mark_here(self, room_id: str, here: set[str]) -> set[str]:
        """Gives those who have just come."""
        before = self._marked.pop(room_id, set())
        if here:
            self._marked[room_id] = here
        if before or here:
            with suppress(Unavailable):  # a full Redis can still be read
                await self._rooms.channels.mark_here(room_id, here, before)
        return here - before


class RoomFollower:
    """One socket."""

    def __init__(self, news: RoomNews, player_id: str, send: Callable[[ServerMessage], None]) -> None:
        self.player = player_id
        self._news, self._send = news, send
        self._following: dict[str, ExitStack] = {}
        self._summaries: dict[str, RoomSummary | None] = {}
        self._room_ids: list[str] = []
        self._open: str | None = None
        self._zone = UTC
        self._told_list: list[RoomSummary] | None = None
        self._told_room: RoomView | None = None
        self._stack = ExitStack()

    def __enter__(self) -> "RoomFollower":
        self._stack.callback(self._follow, [])
        self._stack.enter_context(self._news.lists.following(self.player, self._hear_list))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def open(self, room_id: str | None, zone: ZoneInfo) -> None:
        """Nothing is told of it until the player is a member."""
        if (room_id, zone) != (self._open, self._zone):
            self._note(self._open, is_here=False)
            self._open, self._zone, self._told_room = room_id, zone, None
            self._note(room_id, is_here=True)

    def _note(self, room_id: str | None, *, is_here: bool) -> None:
        if room_id and room_id == self._open and room_id in self._following:
            self._news.note_visitor(room_id, self, is_here=is_here)

    def _hear_list(self, room_ids: list[str]) -> None:
        self._follow(room_ids)
        self._tell_list()

    def _follow(self, room_ids: list[str]) -> None:
        self._room_ids = room_ids
        for room_id in self._following.keys() - room_ids:
            self._note(room_id, is_here=False)
            self._following.pop(room_id).close()
            self._summaries.pop(room_id, None)
        for room_id in room_ids - self._following.keys():
            self._following[room_id] = stack = ExitStack()
            stack.enter_context(self._news.rooms.following(room_id, partial(self._hear_room, room_id)))
            self._note(room_id, is_here=True)

    def _hear_room(self, room_id: str, reading: _Reading) -> None:
        state = reading.state if reading.state and self.player in reading.state.room.member_ids else None
        self._summaries[room_id] = state and state.summary(self.player)
        self._tell_list()
        if state and reading.shared and room_id == self._open and self.player in reading.marked:
            before, view = self._told_room, state.view(reading.shared, self.player, self._zone)
            self._told_room = view
            if before is None or before.keys() != view.keys():
                self._send({"type": "room", "room": view})
            elif ops := diff(before, view):
                self._send({"type": "room_patch", "id": room_id, "ops": ops})

    def _tell_list(self) -> None:
        if all(room_id in self._summaries for room_id in self._room_ids):
            rooms = [summary for room_id in self._room_ids if (summary := self._summaries[room_id])]
            if rooms != self._told_list:
                self._told_list = rooms
                self._send({"type": "rooms", "rooms": rooms})
