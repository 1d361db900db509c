"""How full the store is, and how long its room will last."""

import asyncio
import logging
import time

from ..runtime.clock import DAY, Clock
from ..runtime.metrics import StoreFigures
from ..sitting.days import day_at
from ..tables.duty_queue import DutyQueue
from .store import PACKED, Room, UpkeepStore

CHECK_EVERY = 5
_NEARLY_FULL = 0.75
_WARN_EVERY = 3600
_GAME_SIZE = 2500
"""Bytes, with its players' history, until some are packed and can be measured."""

log = logging.getLogger(__name__)


class Capacity:
    def __init__(self, store: UpkeepStore, duties: DutyQueue, clock: Clock, games_kept: int, durable: bool) -> None:
        self._durable = durable
        self._risks: list[str] = []
        self._evicted: int | None = None
        self._store = store
        self._duties = duties
        self._clock = clock
        self._games_kept = games_kept
        self._warned: tuple[str | None, float] = None, 0

    async def figures(self) -> StoreFigures:
        (games, overdue), room = await asyncio.gather(self._duties.count(), self._store.room())
        return StoreFigures(games, overdue, room.refusal is None, room.used, room.limit, not room.risks, room.evicted)

    async def warn(self) -> None:
        room = await self._store.room()
        self._notice_losses(room)
        state = "refusing" if room.refusal else "filling" if room.used > _NEARLY_FULL * room.limit > 0 else None
        before, warned_at = self._warned
        if state == before and time.monotonic() - warned_at < _WARN_EVERY:
            return
        self._warned = state, time.monotonic()
        advice = "See `spite admin status`. `spite admin compact` makes room, and SPITE_GAME_DAYS keeps fewer games."
        if room.refusal:
            log.error("Redis refuses writes, so nobody can move (%s). It uses %s. %s", room.refusal, _use(room), advice)
        elif state:
            log.warning("Redis is filling up: it uses %s. %s", _use(room), advice)
        elif before:
            log.info("Redis has room again: it uses %s.", _use(room))

    def _notice_losses(self, room: Room) -> None:
        if self._durable and room.risks and room.risks != self._risks:
            log.error("Redis's settings have changed, and it could lose games. %s", " ".join(room.risks))
        if self._evicted is not None and room.evicted > self._evicted:
            log.error("Redis has evicted %d keys, and what they held is lost.", room.evicted - self._evicted)
        self._risks, self._evicted = room.risks, room.evicted

    async def report(self) -> list[str]:
        """For an operator, line by line."""
        shares, room = await self._store.shares(), await self._store.room()
        lines = [f"{share.keys:>10,}  {_size(share.size):>9}  {kind}" for kind, share in shares.items()]
        lines += ["", f"Redis uses {_use(room)}.", *[f"It refuses writes: {room.refusal}"] * bool(room.refusal)]
        rate = await self._games_a_day()
        packed = shares.get(PACKED)
        each = max(_GAME_SIZE, packed.size // packed.keys) if packed else _GAME_SIZE
        lines.append(f"About {rate:,.0f} games end a day. Each is kept for {self._games_kept // DAY} days.")
        to_come = rate * each * self._games_kept // DAY - (packed.size if packed else 0)
        if room.limit and (free := max(0, room.limit - room.used)) <= max(0, to_come):
            lines.append(f"At that rate the room lasts about {free / max(1, rate * each):,.0f} days.")
        elif room.limit:
            lines.append("At that rate the room lasts for good: old games lapse before it is used up.")
        return lines

    async def _games_a_day(self) -> float:
        """Over the last week, or as much of it as had games."""
        now = self._clock()
        counts = await self._store.ended_on([day_at(now - days * DAY) for days in range(8)])
        whole_days = max((days for days, count in enumerate(counts) if count), default=0)
        return sum(counts) / max(1, whole_days + now % DAY / DAY)


def _use(room: Room) -> str:
    return (
        f"{_size(room.used)} of {_size(room.limit)} ({room.used / room.limit:.0%})" if room.limit else _size(room.used)
    )


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:.1f} KB"
