"""News that is the same for all, such as a day's counts. It is read once a tick, and told when it differs."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from .pacing import Pacer

T = TypeVar("T")
Send: TypeAlias = Callable[[bytes], None]
_Tell: TypeAlias = Callable[[Any], None]
_Topic: TypeAlias = tuple[Callable[..., Awaitable[object]], tuple[Hashable, ...]]


class Bulletins:
    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._followers: dict[_Topic, dict[_Tell, object]] = defaultdict(dict)
        """How to reach each, and what they were last told."""

    @contextmanager
    def following(
        self, tell: Callable[[T], None], read: Callable[..., Awaitable[T]], *args: Hashable
    ) -> Iterator[None]:
        topic: _Topic = read, args
        self._followers[topic][tell] = None
        try:
            yield
        finally:
            del self._followers[topic][tell]
            if not self._followers[topic]:
                del self._followers[topic]

    async def tick(self) -> None:
        await asyncio.gather(*map(self._spread, self._followers))

    async def _spread(self, topic: _Topic) -> None:
        news = await topic[0](*topic[1])
        followers = self._followers.get(topic, {})

        def update(tell: _Tell) -> None:
            if tell in followers:
                followers[tell] = news
                tell(news)

        await self._pacer.collect(map(update, [tell for tell, last in followers.items() if last != news]))
