"""What the two stores say of themselves, and of each other."""

from typing import NamedTuple

from sqlalchemy import func, select

from ..database import Connection
from ..database.schema import metadata
from ..protocol.faults import Unavailable
from ..store import keys
from ..store.link import Link
from ..store.opening import read_info, ways_to_lose
from ..store.scripts import Script

ID = "id"
"""The setting that names a database. Its Redis holds the same."""

_PROBE = Script("probe", package=__package__, when_full=False)
_ERASED = "spite:erased"
"""Set: the ids of erased players, if there is no folder for backups to keep them in."""


class RedisHealth(NamedTuple):
    used: int
    limit: int
    """`maxmemory`, or without one, the memory of Redis's machine. It is 0 if Redis tells neither."""
    refusal: str | None
    """Why it takes no writes."""
    risks: list[str]
    evicted: int


class RedisUpkeep:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def health(self) -> RedisHealth:
        info, refusal = await read_info(self._link), None
        try:
            await self._link.run(_PROBE, [])
        except Unavailable as error:
            refusal = str(error)
        limit = int(info.get("maxmemory", 0)) or int(info.get("total_system_memory", 0))
        return RedisHealth(
            int(info["used_memory"]), limit, refusal, ways_to_lose(info), int(info.get("evicted_keys", 0))
        )

    async def bond(self) -> tuple[int | None, str | None]:
        """Its format, and the id of its database."""
        number, database_id = await self._link.call("MGET", keys.FORMAT, keys.DATABASE)
        return number and int(number), database_id

    async def bind(self, database_id: str) -> None:
        await self._link.transaction_when_full(("MSET", keys.FORMAT, keys.FORMAT_NUMBER, keys.DATABASE, database_id))

    async def forget_profiles(self) -> None:
        async for found in self._link.scan(keys.profile("*")):
            await self._link.call("DEL", *found)

    async def note_erased(self, player_id: str) -> None:
        await self._link.transaction_when_full(("SADD", _ERASED, player_id))

    async def erased(self) -> list[str]:
        return list(await self._link.call("SMEMBERS", _ERASED))


def count_rows(db: Connection, table: str) -> int:
    return db.execute(select(func.count()).select_from(metadata.tables[table])).scalar_one()


def holds_data(db: Connection) -> bool:
    """More than a server makes by itself when it starts."""
    return any(db.execute(select(metadata.tables[name]).limit(1)).first() for name in ("players", "games"))
