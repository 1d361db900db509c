"""Reading a room from both stores."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from ..database import Connection
from ..protocol.evenings import EveningView
from ..protocol.refusal import NoSuchEvening
from ..protocol.rooms import DayResults, RoomSummary
from ..runtime.clock import Clock
from ..store import Store
from ..tables.outlines import Outlines
from ..tables.presence import Presence
from . import store
from .book import reading as book
from .book.periods import tally_of
from .book.store import Span, find_season
from .book.tally import Tally
from .book.views import meetings_in
from .contests import group_of
from .rooms import Rooms
from .standings import best_first
from .views import Panels, RoomRecord, RoomState, view_of_evening

ResultsToday: TypeAlias = Callable[[Connection, Collection[str], int], Mapping[str, DayResults]]
"""Given players and the time, gives how they did in the daily deal of each date that it is somewhere."""

_LATEST_PAST = 3


class RoomReader:
    def __init__(
        self,
        stores: Store,
        rooms: Rooms,
        outlines: Outlines,
        presence: Presence,
        results_today: ResultsToday,
        clock: Clock,
    ) -> None:
        self._database = stores.database
        self._rooms = rooms
        self._outlines = outlines
        self._presence = presence
        self._results_today = results_today
        self._clock = clock

    async def record(self, room_id: str, *, whole: bool) -> RoomRecord:
        return await self._database.read(self._record, room_id, whole=whole)

    async def state(self, record: RoomRecord) -> RoomState:
        room_id = record.room.id
        games, here = await asyncio.gather(
            self._outlines.in_group(group_of(room_id)), self._rooms.channels.here(room_id)
        )
        hostless = {game.id for game in games if await self._presence.is_host_away(game)}
        return RoomState(record, games, hostless, here, self._clock())

    async def summaries(self, player_id: str) -> list[RoomSummary]:
        """Newest first."""
        records = await self._database.read(
            lambda db: [self._record(db, each, whole=False) for each in store.rooms_of(db, player_id)]
        )
        return [state.summary(player_id) for state in await asyncio.gather(*map(self.state, records))]

    async def evening(self, room_id: str, member_id: str, number: int | None) -> EveningView:
        """By default, the latest."""
        room, evening = await self._rooms.look(
            room_id,
            member_id,
            lambda db, room: (room, store.evening_of(db, room_id, room.evenings if number is None else number)),
        )
        if not evening:
            raise NoSuchEvening
        return best_first(view_of_evening(room, evening, await self._rooms.channels.here(room_id), self._clock()))

    def _record(self, db: Connection, room_id: str, *, whole: bool) -> RoomRecord:
        room = store.read_room(db, room_id)
        if not whole:
            return RoomRecord(room, book.latest(db, room, 1), None)
        season = find_season(db, room_id, room.season)
        panels = Panels(
            notes=store.notes_of(db, room_id),
            evening=store.evening_of(db, room_id, room.evenings),
            days=self._results_today(db, room.member_ids, self._clock()),
            season=season,
            met=meetings_in(tally_of(db, room_id, Span(season.number)) if season.meetings else Tally()),
        )
        return RoomRecord(room, book.latest(db, room, _LATEST_PAST), panels)
