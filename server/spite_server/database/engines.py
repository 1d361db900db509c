"""How to connect to SQLite or to PostgreSQL, so that the rest of the server need not know which it is.

In both, writers take turns and a reader sees one moment, so a transaction may simply read, decide and write.
"""

import os
import socket
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakSet

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

READERS = 3
"""Connections of one process, besides its one for writing. Small plans allow about twenty in all."""
_LOCK_WAIT = 3
_WRITERS_LOCK = 0x5B17E


class Backend(Protocol):
    engine: Engine

    def writing(self, *, patient: bool) -> AbstractContextManager[Connection]:
        """A `patient` writer waits for its turn, and keeps it, for as long as that takes."""

    def size(self, db: Connection) -> int: ...

    def hang_up(self) -> None:
        """Ends calls that the database has left unanswered."""


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    kind = url.get_backend_name().lower()
    if kind in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if kind == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return file_url(Path(url.database))
    raise ValueError("write sqlite:///PATH, or postgres://USER:PASSWORD@HOST/NAME")


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def backend_for(url: URL) -> Backend:
    return _Sqlite(url, path) if (path := file_of(url)) else _Postgres(url)


def _engine(url: URL, **options: Any) -> Engine:
    # Parameters hold names, seeds and digests, which must stay out of the log.
    return create_engine(url, pool_size=READERS + 1, max_overflow=1, hide_parameters=True, **options)


class _Sqlite:
    def __init__(self, url: URL, path: Path) -> None:
        self.engine = _engine(url, connect_args={"timeout": _LOCK_WAIT, "isolation_level": None})
        self._path = path
        # Before 3.51.3, SQLite can damage a file if one connection writes while another checkpoints. Its own lock ends
        # before the checkpoint that follows a commit, and this one does not.
        self._turn = FileLock(f"{path}-turn", mode=0o600)
        event.listen(self.engine, "do_connect", self._make_file)
        event.listen(self.engine, "connect", self._set_up)
        event.listen(self.engine, "begin", self._begin)

    @contextmanager
    def writing(self, *, patient: bool) -> Iterator[Connection]:
        with (
            self.engine.connect() as db,
            self._turn.acquire(timeout=-1 if patient else _LOCK_WAIT, poll_interval=0.002),
            db.execution_options(writes=True).begin(),
        ):
            yield db

    def size(self, db: Connection) -> int:
        return int(
            db.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").scalar_one()
        )

    def hang_up(self) -> None:
        """A file has no line to hang up."""

    def _make_file(self, *_: object) -> None:
        # Opening a file that is there already would drop the locks that SQLite holds on it in this process.
        if not self._path.exists():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)

    def _set_up(self, connection: Any, _: object) -> None:
        # Large pages waste less beside a packed game. With a write-ahead log, a backup holds up no writer.
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            with self._turn.acquire(timeout=_LOCK_WAIT):
                connection.executescript("PRAGMA page_size=16384; PRAGMA journal_mode=WAL")
        connection.executescript(
            "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; "
            "PRAGMA secure_delete=ON; PRAGMA journal_size_limit=16777216"
        )

    def _begin(self, db: Connection) -> None:
        driver: Any = db.connection.dbapi_connection
        driver.execute("BEGIN IMMEDIATE" if db.get_execution_options().get("writes") else "BEGIN")


class _Postgres:
    def __init__(self, url: URL) -> None:
        # Prepared statements do not survive PgBouncer.
        options = {"prepare_threshold": None, "connect_timeout": _LOCK_WAIT, "client_encoding": "utf8"}
        self.engine = _engine(url, connect_args=options, pool_pre_ping=True, isolation_level="REPEATABLE READ")
        self._connections: WeakSet[Any] = WeakSet()
        event.listen(self.engine, "connect", lambda connection, _: self._connections.add(connection))

    @contextmanager
    def writing(self, *, patient: bool) -> Iterator[Connection]:
        """The second time limit takes the turn away from a node that has frozen while it had it."""
        wait = 0 if patient else _LOCK_WAIT * 1000
        with self.engine.connect() as db, db.execution_options(isolation_level="READ COMMITTED").begin():
            db.exec_driver_sql(
                f"SET LOCAL lock_timeout = {wait}; SET LOCAL idle_in_transaction_session_timeout = {2 * wait}; "
                f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
            )
            yield db

    def size(self, db: Connection) -> int:
        return int(db.exec_driver_sql("SELECT pg_database_size(current_database())").scalar_one())

    def hang_up(self) -> None:
        for connection in list(self._connections):
            with suppress(Exception), socket.socket(fileno=os.dup(connection.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)
