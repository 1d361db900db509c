"""The one way to tell subscribers that something has changed.

A message on a channel says only that there is something to read. The node then reads it once, however many follow it
there, and hands it to each of them whose last copy differs. So a lost message delays news, and never falsifies it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ..protocol.faults import Unavailable
from ..runtime.pacing import Pacer
from ..runtime.tasks import BackgroundTasks
from ..runtime.work_queue import WorkQueue
from .channel import CHANGED
from .feed import Feed

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_RETRY_AFTER = 0.5


class TopicContext(NamedTuple):
    """What all of a node's topics share."""

    feed: Feed
    tasks: BackgroundTasks
    pacer: Pacer


@dataclass(eq=False, slots=True)
class _Subject(Generic[V]):
    subscribers: dict[Callable[[V], None], V | None] = field(default_factory=dict)
    """Each with what it was last told."""
    heard: set[str] = field(default_factory=set)
    value: V | None = None
    timer: asyncio.TimerHandle | None = None


class Topic(Generic[K, V]):
    def __init__(
        self,
        around: TopicContext,
        read: Callable[[K, V | None, set[str]], Awaitable[V]],
        *,
        channel: Callable[[K], str] | None = None,
        again: Callable[[V], float | None] = lambda _: None,
        rest: float = 0.25,
    ) -> None:
        """`read` is given a key, what it gave last time, and the messages that have come since.

        `again` gives the seconds after which a value may have changed with no message to say so. `rest` is the least
        time between two readings, or a thousand arrivals would each be told to a thousand subscribers.
        """
        self._feed, tasks, self._pacer = around
        self._read, self._channel, self._again = read, channel, again
        self._subjects: dict[K, _Subject[V]] = {}
        self._stale: WorkQueue[K] = WorkQueue(self._refresh, tasks, rest)

    @contextmanager
    def following(self, key: K, tell: Callable[[V], None]) -> Iterator[None]:
        subject = self._subjects.setdefault(key, _Subject())
        if self._channel and not subject.subscribers:
            # The first reading comes with the subscription's start, so that nothing falls between the two.
            self._feed.follow(self._channel(key), partial(self.changed, key))
        else:
            self.changed(key)
        subject.subscribers[tell] = None
        try:
            yield
        finally:
            del subject.subscribers[tell]
            if not subject.subscribers:
                self._drop(key, subject)

    def is_followed(self, key: K) -> bool:
        return key in self._subjects and bool(self._subjects[key].subscribers)

    def changed(self, key: K, about: str | None = None) -> None:
        """On this node. It is read even if nobody follows it, since a reading may also report who has left."""
        self._subjects.setdefault(key, _Subject()).heard.add(about or CHANGED)
        self._stale.add(key)

    async def _refresh(self, key: K) -> None:
        subject = self._subjects.setdefault(key, _Subject())
        heard, subject.heard = subject.heard, set()
        try:
            subject.value = value = await self._read(key, subject.value, heard)
            behind = [tell for tell, told in subject.subscribers.items() if told != value]
            await self._pacer.collect(map(partial(_tell, subject, value), behind))
            if subject.timer:
                subject.timer.cancel()
            if subject.subscribers and (seconds := self._again(value)):
                subject.timer = asyncio.get_running_loop().call_later(seconds, self.changed, key)
        except Unavailable:
            subject.heard |= heard or {CHANGED}
            self._stale.add(key)
            await asyncio.sleep(_RETRY_AFTER)
        finally:
            if not (subject.subscribers or subject.heard) and self._subjects.get(key) is subject:
                del self._subjects[key]

    def _drop(self, key: K, subject: _Subject[V]) -> None:
        if self._channel:
            self._feed.unfollow(self._channel(key))
        if subject.timer:
            subject.timer.cancel()
        if key not in self._stale or not subject.heard:
            del self._subjects[key]


def _tell(subject: _Subject[V], value: V, tell: Callable[[V], None]) -> None:
    if tell in subject.subscribers:
        subject.subscribers[tell] = value
        tell(value)
