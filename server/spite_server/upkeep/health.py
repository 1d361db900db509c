"""How both stores are doing, for the log, the metrics and an operator."""

import logging
import math
import time
from contextlib import suppress

from ..database import Connection
from ..protocol.faults import DatabaseDown, Unavailable
from ..runtime.clock import SECOND, Clock
from ..runtime.metrics import Figure
from ..store import Store
from .backups import DailyBackups
from .store import RedisHealth, RedisUpkeep, count_rows

_NEARLY_FULL = 0.75
_WARN_EVERY = 3600
_COUNTED = {"players": "players", "rooms": "rooms", "results": "rooms' results", "games": "finished games"}

log = logging.getLogger(__name__)


class Health:
    def __init__(self, stores: Store, backups: DailyBackups, clock: Clock, *, durable: bool) -> None:
        self._stores = stores
        self._redis = RedisUpkeep(stores.link)
        self._backups = backups
        self._clock = clock
        self._durable = durable
        self._before: RedisHealth | None = None
        self._warned: tuple[str | None, float] = None, -math.inf

    async def figures(self) -> list[Figure]:
        """Of the whole stores, so they are the same on every node."""
        figures, database, redis, size = self._backups.figures(), self._stores.database, None, None
        with suppress(Unavailable):
            redis, (games, overdue) = await self._redis.health(), await self._count_duties()
            figures += [
                Figure("games", "Games waiting, in play or not yet booked", games),
                Figure("duties_overdue", "Duties over a second late", overdue),
                Figure("store_durable", "Whether Redis is set to keep all that it takes", not redis.risks),
                Figure("store_evicted_keys_total", "Keys that Redis has thrown away", redis.evicted),
                Figure("store_used_bytes", "The memory that Redis uses", redis.used),
                Figure("store_limit_bytes", "Its maxmemory, or else its machine's", redis.limit),
            ]
        with suppress(DatabaseDown):
            figures.append(
                Figure("database_size_bytes", "The database's size", size := await database.read(database.size))
            )
        return [
            *figures,
            Figure("store_up", "Whether Redis answered", redis is not None),
            Figure("store_writable", "Whether Redis takes writes", redis is not None and not redis.refusal),
            Figure("database_up", "Whether the database answered", size is not None),
            Figure(
                "database_writable",
                "Whether this node's latest write worked",
                size is not None and not database.write_fault,
            ),
        ]

    async def warn(self) -> None:
        redis = await self._redis.health()
        before, self._before = self._before, redis
        if self._durable and redis.risks and not (before and before.risks == redis.risks):
            log.error("Redis's settings have changed, and it could lose games. %s", " ".join(redis.risks))
        if before and redis.evicted > before.evicted:
            log.error("Redis has evicted %d keys, and what they held is lost.", redis.evicted - before.evicted)
        self._warn_of_memory(redis)

    async def report(self) -> list[str]:
        """For an operator, line by line."""
        redis, (games, _), database = await self._redis.health(), await self._count_duties(), self._stores.database

        def describe(db: Connection) -> list[str]:
            counts = (f"{count_rows(db, table):>12,}  {words}" for table, words in _COUNTED.items())
            return [f"The database, {database!r}, takes {_size(database.size(db))}.", *counts]

        return [
            f"Redis uses {_use(redis)}.",
            f"{games:>12,}  games waiting, in play or not yet booked",
            *[f"It refuses writes: {redis.refusal}"] * bool(redis.refusal),
            *redis.risks,
            *await database.at_length(database.reading, describe),
            self._backups.report(),
        ]

    async def _count_duties(self) -> tuple[int, int]:
        return await self._stores.duties.count(overdue_at=self._clock() - SECOND)

    def _warn_of_memory(self, redis: RedisHealth) -> None:
        state = "refusing" if redis.refusal else "filling" if redis.used > _NEARLY_FULL * redis.limit > 0 else None
        before, warned_at = self._warned
        if state == before and time.monotonic() - warned_at < _WARN_EVERY:
            return
        self._warned = state, time.monotonic()
        advice = "See `spite admin status`. `spite admin compact` takes finished games out of it."
        if redis.refusal:
            log.error(
                "Redis refuses writes, so nobody can move (%s). It uses %s. %s", redis.refusal, _use(redis), advice
            )
        elif state:
            log.warning("Redis is filling up: it uses %s. %s", _use(redis), advice)
        elif before:
            log.info("Redis has room again: it uses %s.", _use(redis))


def _use(redis: RedisHealth) -> str:
    return (
        f"{_size(redis.used)} of {_size(redis.limit)} ({redis.used / redis.limit:.0%})"
        if redis.limit
        else _size(redis.used)
    )


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 100_000 else f"{size / 1e3:.1f} KB"
