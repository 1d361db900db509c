"""A room's part in its games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import HOUR
from ..sitting.changes import Header
from ..sitting.contests import Contest
from ..sitting.people import Person
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.organisers import Organiser
from ..tables.outlines import Outlines
from . import store
from .contests import EveningGame, RoomGame, group_of
from .dealing import Dealer, rules_now
from .rooms import Rooms


class RoomOrganiser(Organiser):
    def __init__(self, stores: Store, rooms: Rooms, dealer: Dealer, outlines: Outlines) -> None:
        self._database = stores.database
        self._rooms = rooms
        self._dealer = dealer
        self._outlines = outlines

    async def secrecy(self, sitting: Sitting) -> Refusal | None:
        if not isinstance(table := sitting.header.contest, EveningGame):
            return None
        if sitting.status == "over":
            evening = await self._database.read(store.evening_of, table.room, table.evening)
            if not evening or evening.has_ended(table.round):
                return None
        return Refusal(Code.ROUND_OPEN, "Every table of this round has the same deal, which is secret until it ends.")

    @asynccontextmanager
    async def seating(self, sitting: Sitting, player_id: str) -> AsyncIterator[None]:
        async with self._dealer.seating(_room_of(sitting.header.contest), player_id):
            yield

    @asynccontextmanager
    async def rematch(self, sitting: Sitting, player_id: str, usual: Header) -> AsyncIterator[Header]:
        """It is a game of the room like any other: for members, and under the rules that the room has now."""
        async with self._dealer.seating(_room_of(sitting.header.contest), player_id) as room:
            await self._dealer.expect_no_round(room)
            may_sit = [each.id for each in (room.present if usual.holder else room.members)]
            seats = [None if isinstance(who, Person) and who.player not in may_sit else who for who in usual.seats]
            if len(seats) != rules_now(room, sitting.header).seats or (
                None in seats and (usual.holder or len(seats) == 2)
            ):
                raise Refusal(Code.WITHDRAWN, "The room's members or its seats have changed. Deal a new game there.")
            yield self._dealer.header(room, seats, usual.holder)

    async def present(self, contest: Contest | None) -> set[str]:
        return await self._rooms.channels.here(_room_of(contest))

    async def awaited(self, sitting: Sitting) -> tuple[list[str], str]:
        if not (room := await self._database.read(store.find_room, _room_of(sitting.header.contest))):
            return [], ""
        busy = {player for game in await self._outlines.in_group(group_of(room.id)) for player in game.people}
        kept = set(filter(None, sitting.kept_seats))
        away = (kept or set(room.member_ids) - busy) - await self._rooms.channels.here(room.id)
        # A club deals all evening, and those who stayed at home should hear of it only now and then.
        needs_all = kept or len(room.members) <= len(sitting.seats)
        return list(away), sitting.id if needs_all else f"{room.id}:{sitting.header.at // (6 * HOUR)}"


def _room_of(contest: Contest | None) -> str:
    assert isinstance(contest, RoomGame)
    return contest.room
