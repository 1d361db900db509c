"""What a node or a command does before it uses the stores. Several may do it at once, and any may be killed at it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import URL, delete

from ..database import Connection, Database
from ..database.copying import delete_all
from ..database.migrating import is_latest, migrate
from ..database.schema import put, setting, settings
from ..protocol.faults import Corrupt, DatabaseDown, Unavailable
from ..runtime.clock import Clock
from ..runtime.errors import CannotStart
from ..runtime.ids import new_id
from ..store import keys
from ..store.address import RedisAddress
from ..store.link import Link
from ..store.opening import check_redis
from ..upkeep.expiry import LOST
from ..upkeep.store import ID, RedisUpkeep, holds_data
from .copying import copy_old_store
from .store import OldStore

RESTORED = "restored"
"""A setting: Redis's copies of players may be newer than this database."""
_COPIED = "copied"
"""A setting: an old store has been copied here, and its keys have yet to be cleared away."""

log = logging.getLogger(__name__)


def open_stores(address: RedisAddress, url: URL, clock: Clock) -> None:
    with closing(Database(url, complains=False)) as database, as_one_line(address, database):
        asyncio.run(_open(address, database, clock))


@contextmanager
def as_one_line(address: RedisAddress | None, database: Database) -> Iterator[None]:
    try:
        if address:
            address.connection()
    except (ValueError, TypeError) as error:
        raise CannotStart(f"REDIS_URL is not an address such as redis://localhost:6379/0: {error}") from None
    try:
        yield
    except DatabaseDown as error:
        raise CannotStart(f"Cannot use the database at {database!r} (DATABASE_URL): {error}") from None
    except (Unavailable, Corrupt) as error:
        hint = " Add ?ssl_ca_certs=FILE to it, or set SPITE_REDIS_VERIFY_TLS=off." * (
            "CERTIFICATE_VERIFY" in str(error)
        )
        raise CannotStart(f"Cannot use the Redis at {address!r} (REDIS_URL): {error}{hint}") from None


async def _open(address: RedisAddress, database: Database, clock: Clock) -> None:
    link = Link(address._replace(replicas=0), complains=False)
    redis, old = RedisUpkeep(link), OldStore(link)
    try:
        for warning in await check_redis(link, address):
            log.warning(warning)
        # The work below keeps every writer out for as long as it takes, so a start that has none must not begin it.
        own = await database.read(_id_if_ready)
        if own and await redis.bond() == (keys.FORMAT_NUMBER, own):
            return
        # Old keys go only in the second transaction, so whatever a crash cuts short can be done again.
        with database.writing(patient=True) as db:
            migrate(db)
            await _prepare(db, redis, old, clock, f"The Redis at {address!r}")
        with database.writing(patient=True) as db:
            if (await redis.bond())[1] is None:
                await redis.bind(setting(db, ID) or "")
            if setting(db, _COPIED):
                await old.clear_away(db)
            if setting(db, RESTORED):
                await redis.forget_profiles()
            db.execute(delete(settings).where(settings.c.name.in_([_COPIED, RESTORED])))
    finally:
        await link.close()


def _id_if_ready(db: Connection) -> str | None:
    return setting(db, ID) if is_latest(db) and not (setting(db, _COPIED) or setting(db, RESTORED)) else None


async def _prepare(db: Connection, redis: RedisUpkeep, old: OldStore, clock: Clock, which: str) -> None:
    (number, bound_to), own = await redis.bond(), setting(db, ID)
    is_old = (number is not None and number < keys.FORMAT_NUMBER) or (bound_to != own and await old.is_being_moved())
    if holds_data(db) if is_old else bound_to not in (None, own):
        raise CannotStart(
            f"{which} belongs to another database. Set DATABASE_URL to that one, or restore its backup with "
            "`spite admin restore`. To give up what this Redis holds, empty it."
        )
    if is_old:
        await old.expect_no_nodes()
        delete_all(db)
        await copy_old_store(old, db, clock())
        put(db, settings, name=_COPIED, value="yes")
        # Only from here on is an earlier release refused.
        await old.hand_to(own := new_id())
    elif bound_to is None and holds_data(db):
        log.warning(LOST)
    put(db, settings, name=ID, value=own or new_id())
