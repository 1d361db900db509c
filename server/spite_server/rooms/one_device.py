"""A room's games at one device: dealing one there, and counting one that was played there without the server."""

from collections.abc import Awaitable, Callable, Sequence

from ..protocol.codes import Code
from ..protocol.refusal import NoSuchRoom, Refusal
from ..protocol.requests import NewDeal, NewRecord
from ..sitting.people import Cpu, Person
from ..tables.outlines import Outlines
from ..tables.tables import Tables
from . import store
from .contests import RoomGame, group_of
from .dealing import Dealer
from .rooms import Rooms


class OneDevice:
    def __init__(self, rooms: Rooms, dealer: Dealer, tables: Tables, outlines: Outlines) -> None:
        self._rooms = rooms
        self._dealer = dealer
        self._tables = tables
        self._outlines = outlines

    async def deal(self, room_id: str, holder: str, asked: NewDeal, spend: Callable[[], Awaitable[None]]) -> str:
        """Or gives the game that these very players have in play there, so that asking twice does no harm."""
        async with self._dealer.seating(room_id, holder) as room:
            table = [each and each.strip() for each in asked.others or ()]
            table = table if asked.sits_out or holder in table else [holder, *table]
            _expect_members("with", table, [each.id for each in room.present])
            if not 2 <= len(table) <= 6 or not any(table):
                raise Refusal(Code.BAD_REQUEST, "with: a game has two to six seats, and a person in one of them")
            seats = [Person(each) if each else Cpu.latest(asked.level) for each in table]
            for game in await self._outlines.in_group(group_of(room_id)):
                if game.holder == holder and list(game.seats) == seats:
                    return game.id
            await self._dealer.expect_no_round(room)
            await spend()
            return await self._tables.create(self._dealer.header(room, seats, holder))

    async def count_for(self, player_id: str, asked: NewRecord) -> tuple[NewRecord, RoomGame | None]:
        """The record with its members' present ids. If the room has gone, or they have, it is only their own."""
        try:
            room = await self._rooms.read(room_id := (asked.room or "").strip())
        except NoSuchRoom:
            return asked, None
        if room.find(player_id) and player_id not in room.member_ids:
            return asked, None
        heirs = await self._rooms.look(room_id, player_id, store.heirs_in)
        members = [each and heirs.get(each, each) for each in asked.members or ()]
        _expect_members("members", members, [each.id for each in room.everyone])
        return asked.model_copy(update={"members": members}), RoomGame(room=room.id)


def _expect_members(field: str, asked: Sequence[str | None], known: Sequence[str]) -> None:
    people = [each for each in asked if each is not None]
    if set(people) - set(known):
        raise Refusal(Code.BAD_REQUEST, f"{field}: each must be the id of a member or a guest, or null for a CPU")
    if len(set(people)) < len(people):
        raise Refusal(Code.BAD_REQUEST, f"{field}: one of them is named twice")
