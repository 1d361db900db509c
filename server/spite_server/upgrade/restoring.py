"""Putting a backup into an empty database."""

import asyncio
import shutil
import sqlite3
from collections.abc import Awaitable, Callable, Collection
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from sqlalchemy import select

from ..database import Connection, Database
from ..database.copying import copy_all
from ..database.engines import file_url
from ..database.migrating import migrate
from ..database.schema import add_new, put, setting, settings
from ..node import FORGETTERS
from ..players.leaving import erase_stored
from ..players.store import erased, players
from ..protocol.faults import Unavailable
from ..runtime.errors import CannotStart
from ..store.address import RedisAddress
from ..store.link import Link
from ..upkeep.backups import erased_in
from ..upkeep.store import ID, RedisUpkeep, count_rows, holds_data
from .opening import RESTORED

T = TypeVar("T")


def restore(file: Path, database: Database, address: RedisAddress | None, folders: Collection[Path]) -> str:
    """`folders` may list players who have been erased since, and so may Redis. Gives what was done, in words."""
    _expect_backup(file)
    gone = erased_in([file.parent, *folders]) | set(_ask(address, RedisUpkeep.erased) or ())
    with database.writing(patient=True) as target:
        migrate(target)
        if holds_data(target):
            raise CannotStart(f"The database at {database!r} holds data already. Restore into an empty one.")
        replaced = setting(target, ID)
        # From a copy, since a backup of an earlier release must first be migrated.
        with TemporaryDirectory() as folder, closing(Database(file_url(Path(folder, "backup")))) as backup:
            shutil.copyfile(file, Path(folder, "backup"))
            with backup.writing(patient=True) as source:
                migrate(source)
                copy_all(source, target)
        count = _erase_again(target, gone)
        put(target, settings, name=RESTORED, value="yes")
        own, summary = (
            setting(target, ID),
            ", ".join(f"{name}: {count_rows(target, name):,}" for name in ("players", "rooms", "games")),
        )

    async def rebind(redis: RedisUpkeep) -> None:
        if own and replaced and (await redis.bond())[1] == replaced:  # a server was started before the restore
            await redis.bind(own)

    _ask(address, rebind)
    return f"Restored {summary}. Players who have been erased since, and stay so: {count:,}."


def _expect_backup(file: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as db:
            db.execute("SELECT value FROM settings, alembic_version").fetchone()
            if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    except sqlite3.Error as error:
        raise CannotStart(
            f"{file} is not a whole backup that `spite admin backup` or the server made: {error}"
        ) from None


def _erase_again(db: Connection, player_ids: set[str]) -> int:
    add_new(db, erased, [{"id": player_id} for player_id in player_ids])
    back = db.scalars(select(players.c.id).join(erased, erased.c.id == players.c.id)).all()
    for player_id in back:
        erase_stored(db, player_id, FORGETTERS)
    return len(back)


def _ask(address: RedisAddress | None, work: Callable[[RedisUpkeep], Awaitable[T]]) -> T | None:
    """Redis may have been lost too."""

    async def ask(link: Link) -> T:
        try:
            return await work(RedisUpkeep(link))
        finally:
            await link.close()

    with suppress(Unavailable):
        return asyncio.run(ask(Link(address._replace(replicas=0)))) if address else None
    return None
