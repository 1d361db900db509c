"""Transactions, as plain functions that run in threads, so that none can hold the event loop."""

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from ..protocol.faults import DatabaseDown
from .engines import READERS, backend_for, file_of

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE = 8
"""Seconds for a transaction, with its wait for a thread."""
_COMPLAIN_EVERY = 30

log = logging.getLogger(__name__)


class _Threads:
    def __init__(self, count: int) -> None:
        self.executor = ThreadPoolExecutor(count, "database")
        self.running: dict[object, float] = {}
        """Each job, with the time by which it should have ended."""
        self.waiting = 0
        self.is_stuck = False
        self.fault: str | None = None
        """Why the latest job failed, if it did."""


class Database:
    def __init__(self, url: URL, *, complains: bool = True) -> None:
        self.url = url
        self.file = file_of(url)
        self._backend = backend_for(url)
        self._readers, self._writer = _Threads(READERS), _Threads(1)
        self._complained_at = -math.inf if complains else math.inf

    def __repr__(self) -> str:
        """Without the password."""
        return str(self.file or f"{self.url.host or self.url.query.get('host', '')}/{self.url.database}")

    @property
    def write_fault(self) -> str | None:
        """Why this process's latest write failed, if it did."""
        return self._writer.fault

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(self._readers, self.reading, lambda db: work(db, *args, **kwargs))

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and while nobody else writes."""
        return await self._run(self._writer, self.writing, lambda db: work(db, *args, **kwargs))

    async def at_length(
        self, transaction: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]
    ) -> T:
        """For the rare work that may take longer than any request should."""
        return await asyncio.to_thread(_within, transaction, work)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """For a command or a thread, since it blocks."""
        with _as_fault(), self._backend.engine.connect() as db:
            yield db

    @contextmanager
    def writing(self, *, patient: bool = False) -> Iterator[Connection]:
        with _as_fault(), self._backend.writing(patient=patient) as db:
            yield db

    def size(self, db: Connection) -> int:
        return self._backend.size(db)

    def close(self) -> None:
        self._backend.hang_up()
        for threads in self._readers, self._writer:
            threads.executor.shutdown(cancel_futures=True)
        self._backend.engine.dispose()

    async def _run(
        self,
        threads: _Threads,
        transaction: Callable[[], AbstractContextManager[Connection]],
        work: Callable[[Connection], T],
    ) -> T:
        def job() -> T:
            threads.running[job] = time.monotonic() + _PATIENCE / 2
            try:
                return _within(transaction, work)
            finally:
                del threads.running[job]

        if (
            threads.is_stuck and threads.waiting
        ):  # one at a time finds out whether it is back, and the rest need not wait
            raise DatabaseDown(threads.fault)
        threads.waiting += 1
        try:
            async with asyncio.timeout(_PATIENCE):
                answer = await asyncio.get_running_loop().run_in_executor(threads.executor, job)
        except (TimeoutError, DatabaseDown) as error:
            threads.is_stuck, threads.fault = (
                isinstance(error, TimeoutError),
                str(error) or f"no answer in {_PATIENCE} seconds",
            )
            if min(list(threads.running.values()), default=math.inf) < time.monotonic():
                self._backend.hang_up()
            self._complain(threads.fault)
            raise DatabaseDown(threads.fault) from None
        except Exception:
            threads.is_stuck = False
            raise
        finally:
            threads.waiting -= 1
        threads.is_stuck, threads.fault = False, None
        return answer

    def _complain(self, fault: str) -> None:
        if time.monotonic() - self._complained_at > _COMPLAIN_EVERY:
            self._complained_at = time.monotonic()
            log.error("The database failed: %s. Games in play go on, and are booked when it is back.", fault)


def _within(transaction: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]) -> T:
    with transaction() as db:
        return work(db)


@contextmanager
def _as_fault() -> Iterator[None]:
    """With the first line of the cause alone, since the next may quote a row."""
    try:
        yield
    except DBAPIError as error:
        raise DatabaseDown(str(error.orig).strip().partition("\n")[0]) from None
    except (sqlite3.Error, OSError) as error:
        raise DatabaseDown(str(error)) from None
