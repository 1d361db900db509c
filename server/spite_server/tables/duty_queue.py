"""Duties that are due: those that this node's own commits make so, and those that any node has left overdue."""

import logging
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from ..protocol.faults import TooNew
from ..runtime.clock import Clock
from ..runtime.tasks import BackgroundTasks
from ..runtime.work_queue import WorkQueue
from ..store import Store
from .uptime import Uptime

LEASE_EVERY = 0.25
_IDLE_LEASE_EVERY = 1.75
_MOST_URGENT = 100
_MOST_BULK = 25
"""In hand at once. Each sort has its own share, so no amount of bulk work makes a clock late."""

GAME = ""
"""The kind of subject that is a bare id."""

Handler: TypeAlias = Callable[[str], Awaitable[None]]
"""Given a subject's id, does its next duty if that is due."""

log = logging.getLogger(__name__)


class DutyQueue:
    def __init__(self, store: Store, clock: Clock, uptime: Uptime, tasks: BackgroundTasks) -> None:
        self._store = store.duties
        self._clock = clock
        self._uptime = uptime
        self._queue: WorkQueue[str] = WorkQueue(self._attend, tasks)
        self._handlers: dict[str, Handler] = {}
        self._leased_at = -math.inf
        self._leased: tuple[set[str], set[str]] = set(), set()
        """Urgent and bulk. Its own CPU turns are not counted, or a busy node would stop running clocks."""
        self._warned_at = -math.inf

    def add(self, handlers: Mapping[str, Handler]) -> None:
        """By kind of subject."""
        self._handlers |= handlers

    def start(self, subject: str) -> None:
        self._queue.add(subject)

    async def lease_overdue(self, *, idle: bool = False) -> None:
        """A node that is `idle` asks seldom, since some hosts charge for each command."""
        if idle and time.monotonic() - self._leased_at < _IDLE_LEASE_EVERY:
            return
        self._leased_at = time.monotonic()
        urgent, bulk = self._leased
        for held in self._leased:
            held -= {subject for subject in held if subject not in self._queue}
        free = max(0, _MOST_URGENT - len(urgent)), max(0, _MOST_BULK - len(bulk))
        leased = await self._store.lease(self._clock(), *free, returning=self._uptime.is_returning)
        self._uptime.reached_redis(leased.outage)
        for held, subjects in (urgent, leased.urgent), (bulk, leased.bulk):
            for subject in subjects:
                if subject not in self._queue:
                    held.add(subject)
                    self._queue.add(subject)

    async def _attend(self, subject: str) -> None:
        kind, _, subject_id = subject.rpartition(":")
        try:
            if kind not in self._handlers:
                raise TooNew(f"this release has no duties of the kind {kind!r}")
            await self._handlers[kind](subject_id)
        except TooNew as error:
            self._warn(error)
            await self._store.release(subject, self._clock())

    def _warn(self, error: TooNew) -> None:
        if time.monotonic() - self._warned_at > 60:
            self._warned_at = time.monotonic()
            log.warning("A duty is too new for this node, and is left to others. Upgrade it: %s", error)
