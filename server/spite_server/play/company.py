"""The people at a table: who is online, claiming a game from someone who has left, and the few phrases."""

import math
import time
from typing import Any, Literal, TypeAlias
from weakref import WeakKeyDictionary

from ..clock import MINUTE, Clock
from ..store import Store
from ..store.channel import Said
from ..store.entries import Cpu
from .refusal import Refusal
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
        now = self._clock()
        presence = await self._store.presence.report(table.match.id, table.audience.counts, now)
        match = table.match
        gone = [
            None if isinstance(who, Cpu) else since for who, since in zip(match.seats, presence.gone_since, strict=True)
        ]
        # Nobody was missing before the game began, or while there may have been no server to come to.
        counts_from = max(self._uptime.since, match.began)
        online = [since is None for since in gone]
        absent = [bool(since and match.started and now - max(since, counts_from) >= ABSENT_AFTER) for since in gone]
        table.restless = match.status == "playing" and sum(online) + sum(absent) < len(gone)
        return {"type": "presence", "online": online, "absent": absent, "spectators": presence.spectators}

    async def is_absent(self, table: Table, seat: int) -> bool:
        return bool((await self.news(table))["absent"][seat])

    async def say(self, seat: Seat, phrase: Phrase) -> None:
        spoke_at = self._spoke_at.setdefault(seat.table, {})
        if time.monotonic() - spoke_at.get(seat.number, -math.inf) < _SECONDS_BETWEEN_PHRASES:
            raise Refusal("rate_limited", f"One phrase every {_SECONDS_BETWEEN_PHRASES} seconds, at most.")
        spoke_at[seat.number] = time.monotonic()
        await self._store.games.say(seat.table.match.id, Said(seat.number, phrase))
