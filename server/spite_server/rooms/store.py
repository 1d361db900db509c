"""Rooms, with their members, notes and evenings. Who has one open just now is in Redis."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    bindparam,
    delete,
    exists,
    insert,
    select,
    type_coerce,
    update,
)

from ..database import Connection
from ..database.schema import Json, Moment, count, flag, metadata, put
from ..players.own_data import rows_of
from ..players.store import add_player, players
from ..protocol.codes import Code
from ..protocol.refusal import NoSuchRoom, Refusal
from ..runtime.clock import SECOND, wall_clock
from ..runtime.ids import is_id
from ..sitting.people import Player
from ..store import Store, keys
from ..store.channel import CHANGED
from ..store.link import Command
from .contests import group_of
from .evening import Evening, Outcome, Plan
from .room import NO_HOST, Member, Room

MOST_ROOMS = 20
"""Of one player."""
NOTES_KEPT = 50
HERE = "here"
"""On a room's channel: someone has opened or closed it."""

_HERE_FOR = 15 * SECOND


def room_column() -> Column[str]:
    return Column("room", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True)


rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("host", Text, nullable=False, index=True),
    flag("locked"),
    flag("hints"),
    Column("head_starts", Json(dict[int, int]), nullable=False),
    Column("rules", Json(dict[str, object]), nullable=False),
    Column("turn_seconds", Integer),
    Column("targets", Json(list[tuple[int, int]]), nullable=False),
    Column("running_to", Integer),
    *map(count, ("season", "match", "played", "entries", "notes", "evenings", "edition")),
)
members = Table(
    "members",
    metadata,
    room_column(),
    Column("id", Text, primary_key=True, index=True, doc="A player's, who may have been erased since"),
    Column("status", Text, nullable=False),
    Column("joined", Moment, nullable=False),
    Column("seen", Moment, nullable=False),
    flag("guest"),
    flag("cohost"),
    *map(count, ("place", "points", "matches", "wins")),
)
merged = Table(
    "merged",
    metadata,
    room_column(),
    Column("id", Text, primary_key=True, doc="Which a device that was offline may still know them by"),
    Column("heir", Text, nullable=False),
)
notes = Table(
    "notes",
    metadata,
    room_column(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Moment, nullable=False),
)
evenings = Table(
    "evenings",
    metadata,
    room_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("plan", Json(Plan), nullable=False),
    Column("outcomes", Json(dict[str, Outcome]), nullable=False),
    Column("round_began", Moment, index=True, doc="While a round is being played"),
)

IS_IN_A_ROOM = exists().where(members.c.id == players.c.id)
"""Or has been."""

_ROOM = select(rooms).where(rooms.c.id == bindparam("room"))
_MEMBERS = (
    select(*members.c[Member._fields], *players.c["name", "bot"])
    .outerjoin_from(members, players, (players.c.id == members.c.id) & ~players.c.banned)
    .where(members.c.room == bindparam("room"))
    .order_by(members.c.place)
)


class Note(NamedTuple):
    id: int
    player: str
    text: str
    at: int


def find_room(db: Connection, room_id: str) -> Room | None:
    row = db.execute(_ROOM, {"room": room_id}).mappings().first() if is_id(room_id) else None
    if not row:
        return None
    rows = db.execute(_MEMBERS, {"room": room_id}).all()
    return Room(
        **row,
        everyone=tuple(Member(*each[: len(Member._fields)]) for each in rows),
        players={each.id: Player(each.id, each.name, each.bot) if each.name else None for each in rows},
    )


def read_room(db: Connection, room_id: str) -> Room:
    if not (room := find_room(db, room_id)):
        raise NoSuchRoom
    return room


def save_room(db: Connection, before: Room | None, room: Room) -> None:
    """Writes what differs. Whoever leaves takes their notes along, and a room goes with its last member."""
    if not room.members and room.host != NO_HOST:
        return delete_room(db, room.id)
    changes = {name: value for name in rooms.c.keys() if (value := getattr(room, name)) != getattr(before, name, ...)}  # noqa: SIM118
    if changes:
        db.execute(update(rooms).where(rooms.c.id == room.id) if before else insert(rooms), changes)
    old = {member.id: member for member in before.everyone} if before else {}
    for member in room.everyone:
        if not (was := old.pop(member.id, None)):
            db.execute(insert(members), {"room": room.id, "joined": member.seen, **member._asdict()})
            if member.guest and (guest := room.players[member.id]):
                add_player(db, guest, None, member.seen)
        elif was != member:
            db.execute(update(members).where(members.c.room == room.id, members.c.id == member.id), member._asdict())
            if member.status != "in":
                db.execute(delete(notes).where(notes.c.room == room.id, notes.c.player == member.id))
    if old:
        db.execute(delete(players).where(players.c.id.in_([each.id for each in old.values() if each.guest])))
        db.execute(delete(members).where(members.c.room == room.id, members.c.id.in_(old)))
    return None


def set_joined(db: Connection, room_id: str, member_id: str, at: int) -> None:
    db.execute(update(members).where(members.c.room == room_id, members.c.id == member_id).values(joined=at))


def delete_room(db: Connection, room_id: str) -> None:
    guests = select(members.c.id).where(members.c.room == room_id, members.c.guest)
    db.execute(delete(players).where(players.c.id.in_(guests)))
    db.execute(delete(rooms).where(rooms.c.id == room_id))


def delete_hostless(db: Connection, made_before: int) -> None:
    is_new = exists().where(members.c.room == rooms.c.id, members.c.joined >= made_before)
    for room_id in db.scalars(select(rooms.c.id).where(rooms.c.host == NO_HOST, ~is_new)).all():
        delete_room(db, room_id)


def expect_room_for_one_more(db: Connection, player_id: str) -> None:
    if len(rooms_of(db, player_id)) >= MOST_ROOMS:
        raise Refusal(Code.FULL, f"You are in {MOST_ROOMS} rooms, which is the most. Leave one first.")


def rooms_of(db: Connection, player_id: str, *, former: bool = False) -> list[str]:
    """Newest first."""
    query = select(members.c.room).where(members.c.id == player_id, *[members.c.status == "in"] * (not former))
    return list(db.scalars(query.order_by(members.c.joined.desc())))


def places_of(db: Connection, player_id: str) -> list[dict[str, object]]:
    return rows_of(db, members, members.c.id == player_id)


def notes_of(db: Connection, room_id: str) -> list[Note]:
    """Newest first."""
    query = select(*notes.c[Note._fields]).where(notes.c.room == room_id).order_by(notes.c.id.desc())
    return [Note(*row) for row in db.execute(query)]


def add_note(db: Connection, room_id: str, note: Note) -> None:
    db.execute(insert(notes), {"room": room_id, **note._asdict()})
    delete_notes(db, room_id, [each.id for each in notes_of(db, room_id)[NOTES_KEPT:]])


def delete_notes(db: Connection, room_id: str, note_ids: Sequence[int]) -> None:
    if note_ids:
        db.execute(delete(notes).where(notes.c.room == room_id, notes.c.id.in_(note_ids)))


def evening_of(db: Connection, room_id: str, number: int) -> Evening | None:
    query = select(*evenings.c[Evening._fields]).where(evenings.c.room == room_id, evenings.c.number == number)
    row = db.execute(query).first() if number else None
    return Evening(*row) if row else None


def save_evening(db: Connection, room_id: str, evening: Evening) -> None:
    round_began = None if evening.is_between_rounds else evening.round.began
    put(db, evenings, room=room_id, round_began=round_began, **evening._asdict())


def rooms_with_a_round_on(db: Connection) -> list[str]:
    return list(db.scalars(select(evenings.c.room).where(evenings.c.round_began > 0)))


def rename_member(db: Connection, room_id: str, old: str, new: str) -> None:
    """In its notes and evenings, and in games that are yet to be handed in."""
    db.execute(update(merged).where(merged.c.room == room_id, merged.c.heir == old).values(heir=new))
    put(db, merged, room=room_id, id=old, heir=new)
    db.execute(update(notes).where(notes.c.room == room_id, notes.c.player == old).values(player=new))
    for evening in _evenings_naming(db, room_id, "plan", old):
        save_evening(db, room_id, evening._replace(plan=evening.plan.renaming(old, new)))


def heirs_in(db: Connection, room: Room) -> dict[str, str]:
    """By the id that each has taken over, unless its owner has come back."""
    rows = db.execute(select(*merged.c["id", "heir"]).where(merged.c.room == room.id))
    return {old: heir for old, heir in rows if old not in room.member_ids}


def strike_in_evenings(db: Connection, room_id: str, game_id: str, struck: bool) -> None:
    for evening in _evenings_naming(db, room_id, "outcomes", game_id):
        if outcome := evening.outcomes.get(game_id):
            save_evening(db, room_id, evening.with_outcome(game_id, outcome.but(struck=struck)))


def _evenings_naming(db: Connection, room_id: str, column: str, some_id: str) -> list[Evening]:
    has_it = type_coerce(evenings.c[column], Text).contains(some_id)
    return [
        Evening(*row)
        for row in db.execute(select(*evenings.c[Evening._fields]).where(evenings.c.room == room_id, has_it))
    ]


def room_channel(room_id: str) -> str:
    return keys.group(group_of(room_id))


def list_channel(player_id: str) -> str:
    """Says when the player has joined or left a room."""
    return f"spite:player:{player_id}:rooms"


def _here(room_id: str) -> str:
    """Sorted set: `PLAYER NODE` for each member who has the room open, by when that lapses."""
    return f"spite:room:{room_id}:here"


class RoomChannels:
    def __init__(self, store: Store) -> None:
        self._link = store.link
        self._node = secrets.token_hex(6)

    async def announce(self, room_id: str, came_or_left: Iterable[str] = ()) -> None:
        channels = room_channel(room_id), *map(list_channel, came_or_left)
        await self._link.calls(*(("PUBLISH", channel, CHANGED) for channel in channels))

    async def here(self, room_id: str) -> set[str]:
        marks = await self._link.call("ZRANGE", _here(room_id), wall_clock(), "+inf", "BYSCORE")
        return {each.partition(" ")[0] for each in marks}

    async def mark_here(self, room_id: str, here: set[str], before: set[str]) -> None:
        """Those on this node. It must be said again every few seconds."""
        key, now = _here(room_id), wall_clock()
        commands: Sequence[Command] = [
            ("ZREMRANGEBYSCORE", key, 0, now),
            *(("ZADD", key, now + _HERE_FOR, f"{player} {self._node}") for player in here),
            *(("ZREM", key, f"{player} {self._node}") for player in before - here),
            ("PEXPIRE", key, _HERE_FOR),
            *[("PUBLISH", room_channel(room_id), HERE)] * (here != before),
        ]
        await self._link.calls(*commands)
