"""News that is the same for all, such as a day's counts. It is read once a tick, and sent when it differs."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import orjson

from .pacing import Pacer

Send: TypeAlias = Callable[[bytes], None]
Topic: TypeAlias = tuple[Callable[..., Awaitable[object]], *tuple[str, ...]]
"""What reads the message, and its arguments."""


class Bulletins:
    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._followers: dict[Topic, dict[Send, bytes]] = defaultdict(dict)
        """How to reach each, and what they were last sent."""

    @contextmanager
    def following(self, topic: Topic, send: Send) -> Iterator[None]:
        self._followers[topic][send] = b""
        try:
            yield
        finally:
            del self._followers[topic][send]
            if not self._followers[topic]:
                del self._followers[topic]

    async def tick(self) -> None:
        await asyncio.gather(*map(self._send, self._followers))

    async def _send(self, topic: Topic) -> None:
        message = orjson.dumps(await topic[0](*topic[1:]))
        followers = self._followers.get(topic, {})

        def tell(send: Send) -> None:
            if send in followers:
                followers[send] = message
                send(message)

        await self._pacer.collect(map(tell, [send for send, last in followers.items() if last != message]))
