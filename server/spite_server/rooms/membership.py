"""Making a room, coming and going, and what its host can change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from spite_engine import Malformed, Rules

from ..database import Connection
from ..players.names import tidy_name, tidy_title
from ..players.store import change_player
from ..protocol.book import MemberChanges
from ..protocol.codes import Code
from ..protocol.refusal import NoSuchRoom, Refusal
from ..protocol.requests import NewRoom, RoomChanges
from ..runtime.clock import Clock
from ..runtime.ids import new_id
from ..sitting.people import Player
from ..store import Store
from . import store
from .abilities import abilities, expect_able
from .book import store as book
from .book.scoring import Season
from .dealing import Dealer
from .room import Member, Room
from .rooms import Rooms


class Membership:
    def __init__(self, stores: Store, rooms: Rooms, dealer: Dealer, clock: Clock) -> None:
        self._database = stores.database
        self._rooms = rooms
        self._dealer = dealer
        self._clock = clock

    async def create(self, player: Player, asked: NewRoom) -> str:
        now = self._clock()
        room = Room(
            id=new_id(),
            host=player.id,
            everyone=(Member(player.id, 1, now),),
            players={player.id: player},
            targets=[(0, asked.match_to)],
            **_settings(asked, set(NewRoom.model_fields)),
        )

        def add(db: Connection) -> None:
            store.expect_room_for_one_more(db, player.id)
            store.save_room(db, None, room)
            book.save_season(db, room.id, Season(1, now))

        await self._database.write(add)
        await self._rooms.channels.announce(room.id, [player.id])
        return room.id

    async def join(self, room_id: str, player: Player) -> None:
        def edit(db: Connection, room: Room) -> Room:
            if player.id not in room.member_ids:
                store.expect_room_for_one_more(db, player.id)
            return room.joined_by(player, self._clock())

        await self._rooms.change(room_id, edit)

    async def alter(self, room_id: str, player_id: str, asked: RoomChanges) -> None:
        changes, now = _settings(asked, asked.model_fields_set), self._clock()

        def edit(db: Connection, room: Room) -> Room:
            if asked.model_fields_set != {"host"} or not asked.host:
                room.expect_host(player_id)
            room = replace(room.visited_by(player_id, now), **changes)
            if "match_to" in asked.model_fields_set:
                latest = book.latest_results(db, room.id, 1)
                room = room.with_target(asked.match_to, now, latest[0].at if latest else None)
            if asked.host:
                takes_over = asked.host == player_id != room.host
                expect_able("take_over" if takes_over else "hand_over", abilities(room, player_id, now))
            return room.handed_to(asked.host) if asked.host else room

        await self._reseating(room_id, edit)

    async def add_guest(self, room_id: str, by: str, name: str) -> str:
        guest, now = Player(new_id(), tidy_name(name)), self._clock()
        await self._rooms.change(room_id, lambda _, room: room.visited_by(by, now).with_guest(guest, now))
        return guest.id

    async def alter_member(self, room_id: str, member_id: str, by: str, asked: MemberChanges) -> None:
        def edit(db: Connection, room: Room) -> Room:
            room.expect_host(by)
            member = room.named(member_id)
            if asked.name is not None:
                if not member.guest:
                    raise Refusal(Code.FORBIDDEN, "Only a guest can be renamed. Others choose their own names.")
                change_player(db, member_id, name=tidy_name(asked.name))
            if asked.head_start is not None:
                if asked.head_start >= (payoff := room.house_rules.payoff):
                    raise Refusal(Code.BAD_REQUEST, f"head_start: they must keep one of their {payoff} pay-off cards")
                room = room.with_head_start(member, asked.head_start)
            if asked.cohost is None:
                return room
            expect_able("name_cohosts", abilities(room, by, self._clock()))
            if asked.cohost and (member not in room.members or member_id == room.host):
                raise Refusal(Code.BAD_REQUEST, "cohost: it must be another member, who has a device")
            return room.with_member(member._replace(cohost=asked.cohost))

        await self._reseating(room_id, edit)

    async def remove(self, room_id: str, member_id: str, by: str) -> None:
        """To remove oneself is to leave. A game that they are playing goes on."""

        def edit(_: Connection, room: Room) -> Room:
            room.expect_member(by)
            if member_id == by:
                return room.without(by)
            room.expect_host(by)
            if room.named(member_id) not in room.present:
                raise Refusal(Code.NOT_FOUND, "That member has left already.")
            if member_id == room.host:
                raise Refusal(Code.FORBIDDEN, "The host cannot be removed.")
            return room.without(member_id, "removed")

        await self._reseating(room_id, edit)

    async def let_back(self, room_id: str, member_id: str, by: str) -> None:
        def edit(_: Connection, room: Room) -> Room:
            room.expect_host(by)
            member = room.find(member_id)
            if member and member.guest and member.status != "in" and (guest := room.players[member_id]):
                return room.with_guest(guest, self._clock())  # they have no link to come back by
            return room.without(member_id) if member and member.status == "removed" else room

        await self._rooms.change(room_id, edit)

    async def leave_all(self, player_id: str) -> None:
        """Before they are erased or banned."""
        for room_id in await self._database.read(store.rooms_of, player_id):
            with suppress(NoSuchRoom):
                await self._reseating(room_id, lambda _, room: room.without(player_id))

    async def announce_all(self, player_id: str) -> None:
        for room_id in await self._database.read(store.rooms_of, player_id):
            await self._rooms.channels.announce(room_id, [player_id])

    async def close(self, room_id: str) -> None:
        """For an operator."""
        await self._reseating(room_id, lambda _, room: replace(room, everyone=()))

    async def rename(self, room_id: str, name: str) -> None:
        """For an operator."""
        await self._rooms.change(room_id, lambda _, room: replace(room, name=tidy_name(name)))

    async def _reseating(self, room_id: str, edit: Callable[[Connection, Room], Room]) -> None:
        """For a change that bears on the games that wait."""
        async with self._dealer.turn(room_id):
            await self._dealer.put_in_order(await self._rooms.change(room_id, edit))


def forget_member(db: Connection, player_id: str) -> None:
    for room_id in store.rooms_of(db, player_id):
        store.save_room(db, room := store.read_room(db, room_id), room.without(player_id))


def own_places(db: Connection, player_id: str) -> dict[str, Any]:
    """For the download of all that is stored about them."""
    return {
        "rooms": store.places_of(db, player_id),
        "room_results": [
            {"room": room_id, "id": each.id, "at": each.at, "points": each.points, "won": player_id in each.winners}
            for room_id in store.rooms_of(db, player_id, former=True)
            for each in book.results_naming(db, room_id, player_id)
            if player_id in (*each.members, each.written_by)
        ],
    }


def _settings(asked: NewRoom, names: set[str]) -> dict[str, Any]:
    """As they are stored. A room with no name of its own goes by its members'."""
    values = {name: getattr(asked, name) for name in names - {"host", "match_to"}}
    if "rules" in values:
        rules = asked.rules or Rules()
        try:
            values["rules"] = replace(rules, head_start=()).to_json()
        except Malformed as error:
            raise Refusal(Code.BAD_REQUEST, f"rules: for members who have no head start, {error}") from None
        if rules.head_start:  # which a room gives to its members in the order that they came, and not to seats
            values["head_starts"] = {place: cards for place, cards in enumerate(rules.head_start, 1) if cards}
    if "name" in values:
        values["name"] = tidy_title(asked.name)
    return values
