"""The people at a table: who is online, claiming a game from someone who has left, and the few phrases."""

import math
import time
from typing import Any, Literal, TypeAlias
from weakref import WeakKeyDictionary

from ..protocol.refusal import Refusal
from ..runtime.clock import DAY, MINUTE, Clock
from ..sitting.changes import Cpu
from ..sitting.schedule import GAME_STANDS
from ..store import Store
from ..store.channel import Said
from .seat import Seat
from .table import Table
from .uptime import Uptime

Phrase: TypeAlias = Literal["hello", "good_luck", "well_played", "oops", "thanks", "good_game"]

ABSENT_AFTER = 3 * MINUTE
_SECONDS_BETWEEN_PHRASES = 2


class Company:
    def __init__(self, store: Store, clock: Clock, uptime: Uptime) -> None:
        self._store = store
        self._clock = clock
        self._uptime = uptime
        self._spoke_at: WeakKeyDictionary[Table, dict[int, float]] = WeakKeyDictionary()

    async def news(self, table: Table) -> dict[str, Any]:
        now, match = self._clock(), table.match
        # Between people, a leaving is remembered for as long as the game can stand still.
        kept = GAME_STANDS + DAY if match.status != "over" and match.header.opponent != "cpu" else MINUTE
        presence = await self._store.presence.report(match.id, table.audience.counts, now, kept)
        match = table.match
        left = [None if isinstance(who, Cpu) else at for who, at in zip(match.seats, presence.left_at, strict=True)]
        absent_at = [None if at is None or not match.started else self._absent_at(max(at, match.began)) for at in left]
        table.restless = match.status == "playing" and any(at and at > now for at in absent_at)
        return {
            "type": "presence",
            "online": [at is None for at in left],
            "absent": [at is not None and at <= now for at in absent_at],
            "absent_at": absent_at,
            "changed_at": match.changed_at if any(absent_at) else None,
            "spectators": presence.spectators,
        }

    def _absent_at(self, left_at: int) -> int:
        """Someone whose three minutes an outage cut into had no server to come back to, and gets them again."""
        down, up = self._uptime.outage
        return (left_at if left_at + ABSENT_AFTER <= down else max(left_at, up)) + ABSENT_AFTER

    async def is_absent(self, table: Table, seat: int) -> bool:
        return bool((await self.news(table))["absent"][seat])

    async def say(self, seat: Seat, phrase: Phrase) -> None:
        spoke_at = self._spoke_at.setdefault(seat.table, {})
        if time.monotonic() - spoke_at.get(seat.number, -math.inf) < _SECONDS_BETWEEN_PHRASES:
            raise Refusal("rate_limited", f"One phrase every {_SECONDS_BETWEEN_PHRASES} seconds, at most.")
        spoke_at[seat.number] = time.monotonic()
        await self._store.games.say(seat.table.match.id, Said(seat.number, phrase))
