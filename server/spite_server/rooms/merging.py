"""Two members turn out to be one person: a guest has got a phone, or someone has come back as someone new."""

from dataclasses import replace
from functools import partial

from ..database import Connection
from ..players import results
from ..players.store import people
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..sitting.actions import inheriting
from ..store import archive
from ..tables.outlines import Outlines
from ..tables.tables import Tables
from . import store
from .book import ledger
from .contests import group_of
from .dealing import Dealer
from .room import Room
from .rooms import Rooms


class Merging:
    def __init__(self, rooms: Rooms, dealer: Dealer, tables: Tables, outlines: Outlines) -> None:
        self._rooms = rooms
        self._dealer = dealer
        self._tables = tables
        self._outlines = outlines

    async def merge(self, room_id: str, old_id: str, heir_id: str, by: str) -> None:
        """On a host's word. The heir also takes over the first one's games in this room."""

        def edit(db: Connection, room: Room) -> Room:
            room.expect_host(by)
            old, heir = room.named(old_id), room.find(heir_id)
            if heir not in room.present or heir == old:
                raise Refusal(Code.BAD_REQUEST, "into: it must be another member's id")
            if old_id == room.host and (by != room.host or heir not in room.members):
                raise Refusal(Code.FORBIDDEN, "Only the host can merge the host, and only into a member with a device.")
            if any(heir_id in game.people for game in games) or ledger.have_met(db, room_id, old_id, heir_id):
                raise Refusal(Code.HAVE_MET, "These two have sat at the same game, so they are not one person.")
            merged = ledger.merge(db, room, old_id, heir_id)
            for game_id in results.merge(db, old_id, heir_id) if old.guest else ():  # played at someone's device
                archive.replace_player(db, game_id, old_id, heir_id)
            if old.status == "removed" and not old.guest:  # or the link would let that device in again
                return merged.with_member(old._replace(points=0, matches=0, wins=0))
            return merged

        async with self._dealer.turn(room_id):
            games = [game for game in await self._outlines.in_group(group_of(room_id)) if old_id in game.people]
            room = await self._rooms.change(room_id, edit)
            has_device = heir_id in room.member_ids
            takes = (game.id for game in games if has_device or game.holder not in (None, old_id))
            for table in await self._tables.open_sound(takes):
                await table.change(partial(inheriting, old_id, heir_id))
            await self._dealer.put_in_order(room)


def merge_twin(db: Connection, twin: str, heir: str) -> None:
    """In each of the twin's rooms, the heir takes their place, unless the heir was removed or the two have met."""
    for room_id in store.rooms_of(db, twin, former=True):
        room = store.read_room(db, room_id)
        old, own = room.find(twin), room.find(heir)
        if not old or (own and own.status == "removed") or ledger.have_met(db, room_id, twin, heir):
            continue
        status = "in" if "in" in (old.status, own and own.status) else old.status
        joined = replace(room, players={**room.players, **people(db, [heir])})
        joined = joined.with_member((own or old)._replace(id=heir, status=status, seen=old.seen))
        store.save_room(db, room, ledger.merge(db, joined, twin, heir))
