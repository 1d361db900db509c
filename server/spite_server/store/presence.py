"""Who has a socket open on a game, on any node. A node's counts stop counting soon after it dies."""

import secrets
from typing import NamedTuple

import orjson

from ..runtime.clock import SECOND
from . import keys
from .channel import CHANGED
from .link import Link
from .scripts import Script

TIME_TO_CONNECT = 20 * SECOND

_STILL_THERE = Script("sockets", "still_there")
_IS_LOOKING = Script("sockets", "is_looking")
_PRESENCE = Script("sockets", "presence")
_ROLL_CALL = Script("sockets", "roll_call")


class Attendance(NamedTuple):
    spectators: int
    left_at: tuple[int | None, ...]
    """For each seat: `None` while it is online, and 0 if it has never come."""


class PresenceStore:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._node = secrets.token_hex(6)
        self._living: set[str] = set()

    async def roll_call(self) -> bool:
        """Keeps this node's counts alive. True if a node has come or gone since last time."""
        living = await self._link.run(_ROLL_CALL, [keys.NODES], self._node, keys.node("%s"))
        before, self._living = self._living, set(living)
        return before != self._living

    async def report(self, game_id: str, sockets: list[int], now: int, kept_empty: int) -> Attendance:
        """`sockets` are this node's counts, as its audience gives them."""
        args = self._node, orjson.dumps(sockets).decode(), now, keys.node("%s"), CHANGED, kept_empty
        spectators, *seats = await self._link.run(
            _PRESENCE, [keys.presence(game_id), keys.game(game_id), keys.NODES], *args
        )
        return Attendance(spectators, tuple(None if seat == "on" else int(seat or 0) for seat in seats))

    async def left_at(self, game_id: str, seat: int) -> int | None:
        """`None` while it is online, and 0 if it has never come."""
        said = await self._link.call("HGET", keys.presence(game_id), f"seat:{seat}")
        return None if said == "on" else int(said or 0)

    async def is_looking(self, game_id: str, seats: int, seat: int) -> bool:
        return bool(await self._link.run(_IS_LOOKING, [keys.presence(game_id)], keys.node("%s"), seats, seat))

    async def still_there(self, game_id: str, seat: int, asked_at: int, now: int) -> bool:
        """Whether the seat is online, or asked for something a moment ago and has not left since."""
        args = keys.node("%s"), seat, asked_at, now - TIME_TO_CONNECT
        return bool(await self._link.run(_STILL_THERE, [keys.presence(game_id)], *args))
