"""Keeps a player's own socket told of their rooms: a line for each, and the whole of the one that they have open."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from zoneinfo import ZoneInfo

from ..protocol.faults import Corrupt, Unavailable
from ..protocol.messages import encode
from ..protocol.refusal import Refusal
from ..protocol.rooms import RoomSummary, RoomView
from ..runtime.bulletins import Send
from ..runtime.pacing import Pacer
from ..runtime.tasks import BackgroundTasks
from ..runtime.work_queue import WorkQueue
from ..runtime.zones import UTC
from ..sitting.patches import diff
from .rooms import Rooms
from .store import RoomStore
from .views import Glance, Picture, RoomViews

LOOK_EVERY = 5
"""Seconds. No message tells a room of a member's new name, their daily result, or their node's death."""
_REST = 0.25


@dataclass(eq=False)
class Visit:
    """One socket."""

    player: str
    send: Send
    room_ids: list[str] | None = None
    open_room: str | None = None
    zone: ZoneInfo = UTC
    told_list: list[RoomSummary] | None = None
    told_room: RoomView | None = None


@dataclass(eq=False)
class _Followed:
    """A room that has members on this node."""

    visits: set[Visit] = field(default_factory=set)
    here: set[str] = field(default_factory=set)
    is_read: bool = False
    glance: Glance | None = None


class RoomNews:
    def __init__(self, store: RoomStore, rooms: Rooms, views: RoomViews, pacer: Pacer) -> None:
        self._store = store
        self._rooms = rooms
        self._views = views
        self._pacer = pacer
        self._visits: dict[str, set[Visit]] = {}
        self._followed: dict[str, _Followed] = {}
        self._stale_lists: WorkQueue[str] = WorkQueue()
        self._stale_rooms: WorkQueue[str] = WorkQueue()

    async def serve_lists(self, tasks: BackgroundTasks) -> None:
        await self._stale_lists.serve(self._read_list, tasks, _REST)

    async def serve_rooms(self, tasks: BackgroundTasks) -> None:
        await self._stale_rooms.serve(self._read_room, tasks, _REST)

    async def look_again(self) -> None:
        for room_id, followed in self._followed.items():
            if followed.here:
                self._stale_rooms.add(room_id)

    @contextmanager
    def following(self, player_id: str | None, send: Send) -> Iterator[Visit | None]:
        if player_id is None:
            yield None
            return
        if player_id in self._visits:
            self._stale_lists.add(player_id)
        else:  # the first reading comes with the subscription's start, so that nothing falls between the two
            self._store.follow_list(player_id, lambda _: self._stale_lists.add(player_id))
        self._visits.setdefault(player_id, set()).add(visit := Visit(player_id, send))
        try:
            yield visit
        finally:
            self._set_rooms(visit, [])
            self._visits[player_id].remove(visit)
            if not self._visits[player_id]:
                del self._visits[player_id]
                self._store.unfollow_list(player_id)

    def open(self, visit: Visit, room_id: str | None, zone: ZoneInfo) -> None:
        """Nothing is told of it until the player is a member."""
        if (room_id, zone) != (visit.open_room, visit.zone):
            for each in filter(None, (visit.open_room, room_id)):
                if each in self._followed:
                    self._stale_rooms.add(each)
            visit.open_room, visit.zone, visit.told_room = room_id, zone, None

    async def _read_list(self, player_id: str) -> None:
        try:
            room_ids = await self._store.rooms_of(player_id) if player_id in self._visits else []
        except Unavailable:
            return self._stale_lists.add(player_id)
        for visit in self._visits.get(player_id, ()):
            self._set_rooms(visit, room_ids)
            self._tell_list(visit)
        return None

    def _set_rooms(self, visit: Visit, room_ids: list[str]) -> None:
        before, visit.room_ids = set(visit.room_ids or ()), room_ids
        for room_id in before - set(room_ids):
            self._followed[room_id].visits.remove(visit)
            self._stale_rooms.add(room_id)
        for room_id in set(room_ids) - before:
            if room_id in self._followed:
                self._stale_rooms.add(room_id)
            else:
                self._followed[room_id] = _Followed()
                self._store.follow_room(room_id, partial(self._hear, room_id))
            self._followed[room_id].visits.add(visit)

    def _hear(self, room_id: str, _: str | None) -> None:
        self._stale_rooms.add(room_id)

    async def _read_room(self, room_id: str) -> None:
        if not (followed := self._followed.get(room_id)):
            return None
        picture = None
        try:
            with suppress(Unavailable, Refusal, Corrupt):  # a full Redis can still be read
                await self._mark_here(room_id, followed)
            followed.glance = await self._views.glance(room_id) if followed.visits else None
            if followed.glance and followed.here:
                picture = await self._views.picture(followed.glance)
        except Unavailable:
            return self._stale_rooms.add(room_id)
        except Corrupt:
            followed.glance = None
        followed.is_read = True
        await self._pacer.collect(map(partial(self._tell, picture), list(followed.visits)))
        if not (followed.visits or followed.here):
            del self._followed[room_id]
            self._store.unfollow_room(room_id)
        return None

    async def _mark_here(self, room_id: str, followed: _Followed) -> None:
        before, followed.here = followed.here, {each.player for each in followed.visits if each.open_room == room_id}
        if before or followed.here:
            await self._store.mark_here(room_id, followed.here, before)
        for player_id in followed.here - before:
            await self._rooms.visit(room_id, player_id)

    def _tell(self, picture: Picture | None, visit: Visit) -> None:
        self._tell_list(visit)
        if not (picture and picture.glance.id == visit.open_room and visit.player in picture.glance.room.member_ids):
            return
        before, visit.told_room = visit.told_room, (view := picture.view(visit.player, visit.zone))
        if before is None or before.keys() != view.keys():
            visit.send(encode({"type": "room", "room": view}))
        elif ops := diff(before, view):
            visit.send(encode({"type": "room_patch", "id": view["id"], "ops": ops}))

    def _tell_list(self, visit: Visit) -> None:
        followed = [self._followed[room_id] for room_id in visit.room_ids or ()]
        if all(each.is_read for each in followed):
            glances = (each.glance for each in followed if each.glance)
            rooms = [each.summary(visit.player) for each in glances if visit.player in each.room.member_ids]
            if rooms != visit.told_list:
                visit.told_list = rooms
                visit.send(encode({"type": "rooms", "rooms": rooms}))
