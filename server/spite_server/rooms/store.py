"""Rooms, with their notes, past games, evenings and who is there. A room is one value, replaced whole."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import orjson

from ..protocol.faults import Corrupt
from ..runtime.clock import DAY, SECOND, wall_clock
from ..runtime.ids import is_id
from ..sitting.kinds import Round
from ..store import Booking, Store, Write, keys
from ..store.channel import NUDGE
from ..store.duties import ROUND
from ..store.feed import Follower
from ..store.scripts import Script
from .evening import Evening, Outcome, Plan
from .room import Note, Room, Scored

ROOM_KEPT = keys.PLAYER_KEPT
"""From its last change. A member's first visit of a day is one."""
NOTES_KEPT = 50
PAST_KEPT = 200
EVENINGS_KEPT = 60
_HERE_FOR = 15 * SECOND

_GROW, _SHRINK = (Script("replace", package=__package__, when_full=when_full) for when_full in (False, True))
_SETTLE = Script("settle_round", package=__package__)


def _notes(room_id: str) -> str:
    """List: the latest notes (JSON), newest first."""
    return f"spite:room:{room_id}:notes"


def _past(room_id: str) -> str:
    """List: the latest results (JSON), newest first."""
    return f"spite:room:{room_id}:past"


def _evening(room_id: str, number: int) -> str:
    """Hash: its `plan` (JSON), and by game, each table's outcome (JSON)."""
    return f"spite:room:{room_id}:evening:{number}"


def _here(room_id: str) -> str:
    """Sorted set: `PLAYER NODE` for each member who has the room open, by when that lapses."""
    return f"spite:room:{room_id}:here"


def _dealing(room_id: str) -> str:
    """String: there while a request gives out seats."""
    return f"spite:room:{room_id}:dealing"


def _rooms_of(player_id: str) -> str:
    """Sorted set: the player's rooms, by when they joined. The channel of the same name nudges when it changes."""
    return f"spite:player:{player_id}:rooms"


class Found(NamedTuple):
    text: str
    room: Room


class RoomStore:
    def __init__(self, store: Store) -> None:
        self._link, self._feed = store.link, store.feed
        self._node = secrets.token_hex(6)

    async def read(self, room_id: str) -> Found | None:
        text = await self._link.call("HGET", keys.room(room_id), "room") if is_id(room_id) else None
        return Found(text, Room.decode(text)) if text else None

    async def replace(self, room_id: str, before: Found | None, room: Room, writes: Iterable[Write] = ()) -> bool:
        """False, and nothing is stored, if it has changed since. Who leaves takes their notes along."""
        old = before.room.member_ids if before else []
        came, left = [each for each in room.members if each.id not in old], set(old) - set(room.member_ids)
        commands = list(writes)
        for member in came:
            key = _rooms_of(member.id)
            commands += [("ZADD", key, member.seen, room_id), ("PEXPIRE", key, ROOM_KEPT), ("PUBLISH", key, NUDGE)]
        for key in map(_rooms_of, left):
            commands += [("ZREM", key, room_id), ("PUBLISH", key, NUDGE)]
        for note in await self.notes(room_id) if left else ():
            commands += [self.deleting(room_id, note)] * (note.player in left)
        commands += _writes(room_id, room)
        text = before.text if before else ""
        return await self._replace(keys.room(room_id), "room", text, commands, makes_room=bool(left))

    async def evening(self, room_id: str, number: int) -> Evening | None:
        words = await self._link.call("HGETALL", _evening(room_id, number)) if is_id(room_id) else []
        fields = dict(zip(words[::2], words[1::2], strict=True))
        if not (text := fields.pop("plan", None)):
            return None
        return Evening(number, text, Plan.decode(text), {game: Outcome.decode(each) for game, each in fields.items()})

    async def latest_evening(self, room_id: str) -> Evening | None:
        found = await self.read(room_id)
        return await self.evening(room_id, found.room.evenings) if found else None

    def planning(self, room_id: str, number: int, plan: Plan, now: int) -> list[Write]:
        """With the duty to carry it out."""
        key = _evening(room_id, number)
        return [
            ("HSET", key, "plan", plan.encode()),
            ("PEXPIRE", key, ROOM_KEPT),
            ("DEL", _evening(room_id, number - EVENINGS_KEPT)),
            ("ZADD", keys.DUTIES, now, f"{ROUND}:{room_id}"),
            ("PUBLISH", keys.room(room_id), NUDGE),
        ]

    async def replan(self, room_id: str, evening: Evening, plan: Plan, now: int) -> bool:
        """False, and nothing is stored, if its plan has changed since."""
        commands = self.planning(room_id, evening.number, plan, now)
        return await self._replace(_evening(room_id, evening.number), "plan", evening.text, commands)

    async def settle_round(self, room_id: str, evening: Evening | None, due: int | None) -> None:
        """Sets the time of the room's duty, or ends it, unless this evening has had a new plan, or a successor."""
        subject, number = f"{ROUND}:{room_id}", evening.number if evening else 0
        script_keys = [keys.DUTIES, _evening(room_id, number), _evening(room_id, number + 1)]
        await self._link.run(_SETTLE, script_keys, subject, evening.text if evening else "", due or "")

    async def write_off(self, room_id: str, number: int, game_id: str, outcome: Outcome) -> None:
        await self._link.calls(
            ["HSETNX", _evening(room_id, number), game_id, outcome.encode()], ["PUBLISH", keys.room(room_id), NUDGE]
        )

    async def _replace(
        self, key: str, field: str, before: str, commands: Iterable[Write], *, makes_room: bool = False
    ) -> bool:
        # All as text, since Lua's JSON would round a long number.
        script = orjson.dumps([list(map(str, each)) for each in commands])
        return bool(await self._link.run(_SHRINK if makes_room else _GROW, [key], field, before, script))

    async def rooms_of(self, player_id: str) -> list[str]:
        """Newest first. The list lasts as long as its player does."""
        key = _rooms_of(player_id)
        room_ids, time_left = await self._link.calls(["ZRANGE", key, 0, -1, "REV"], ["PTTL", key])
        if 0 < time_left < ROOM_KEPT - DAY:
            await self._link.call("PEXPIRE", key, ROOM_KEPT)
        return list(room_ids)

    async def forget(self, player_id: str, room_id: str) -> None:
        """One that has lapsed."""
        await self._link.call("ZREM", _rooms_of(player_id), room_id)

    async def notes(self, room_id: str) -> list[Note]:
        return list(map(Note.decode, await self._link.call("LRANGE", _notes(room_id), 0, -1)))

    def adding(self, room_id: str, note: Note) -> list[Write]:
        return [("LPUSH", _notes(room_id), note.encode()), ("LTRIM", _notes(room_id), 0, NOTES_KEPT - 1)]

    def deleting(self, room_id: str, note: Note) -> Write:
        return "LREM", _notes(room_id), 1, note.encode()

    async def past(self, room_id: str, most: int = PAST_KEPT) -> list[Scored]:
        return list(map(Scored.decode, await self._link.call("LRANGE", _past(room_id), 0, most - 1)))

    async def games(self, room_id: str) -> list[str]:
        """Those that are not booked yet, newest first."""
        return list(await self._link.call("ZRANGE", keys.room_games(room_id), 0, -1, "REV"))

    async def forget_games(self, room_id: str, game_ids: list[str]) -> None:
        """Those that are damaged, and so will never be booked."""
        await self._link.call("ZREM", keys.room_games(room_id), *game_ids)

    @asynccontextmanager
    async def dealing(self, room_id: str) -> AsyncIterator[None]:
        while not await self._link.call("SET", _dealing(room_id), "", "NX", "PX", 5 * SECOND):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        try:
            yield
        finally:
            await self._link.call("DEL", _dealing(room_id))

    async def here(self, room_id: str) -> set[str]:
        return {
            each.partition(" ")[0]
            for each in await self._link.call("ZRANGE", _here(room_id), wall_clock(), "+inf", "BYSCORE")
        }

    async def mark_here(self, room_id: str, here: set[str], before: set[str]) -> None:
        """Those on this node. It must be said again every few seconds."""
        key, now = _here(room_id), wall_clock()
        commands: Sequence[Write] = [
            ("ZREMRANGEBYSCORE", key, 0, now),
            *(("ZADD", key, now + _HERE_FOR, f"{player} {self._node}") for player in here),
            *(("ZREM", key, f"{player} {self._node}") for player in before - here),
            ("PEXPIRE", key, _HERE_FOR),
            *[("PUBLISH", keys.room(room_id), NUDGE)] * (here != before),
        ]
        await self._link.calls(*commands)

    def follow_room(self, room_id: str, follower: Follower) -> None:
        self._feed.follow(keys.room(room_id), follower)

    def unfollow_room(self, room_id: str) -> None:
        self._feed.unfollow(keys.room(room_id))

    def follow_list(self, player_id: str, follower: Follower) -> None:
        self._feed.follow(_rooms_of(player_id), follower)

    def unfollow_list(self, player_id: str) -> None:
        self._feed.unfollow(_rooms_of(player_id))


async def read_for_booking(booking: Booking, room_id: str) -> Room | None:
    """A room that is gone or damaged must not keep its players from their own results."""
    with suppress(Corrupt):
        text = await booking.read(keys.room(room_id), "room")
        return Room.decode(text) if text else None
    return None


def book_scored(booking: Booking, room_id: str, room: Room, scored: Scored) -> None:
    past = _past(room_id)
    booking.add([("LPUSH", past, scored.encode()), ("LTRIM", past, 0, PAST_KEPT - 1), *_writes(room_id, room)])


def book_outcome(booking: Booking, own: Round, game_id: str, outcome: Outcome) -> None:
    key = _evening(own.room, own.evening)
    booking.add([("HSET", key, game_id, outcome.encode()), ("PEXPIRE", key, ROOM_KEPT)])


def _writes(room_id: str, room: Room) -> list[Write]:
    """A room goes with its last member."""
    key = keys.room(room_id)
    own = key, _notes(room_id), _past(room_id)
    kept: list[Write] = [("HSET", key, "room", room.encode()), *(("PEXPIRE", each, ROOM_KEPT) for each in own)]
    return [*(kept if room.members else [("DEL", *own)]), ("PUBLISH", key, NUDGE)]
