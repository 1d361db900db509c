"""News that is the same for all, such as a day's counts. It is read once a tick, and sent when it differs."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import orjson

Send: TypeAlias = Callable[[str], None]
Topic: TypeAlias = tuple[Callable[..., Awaitable[object]], *tuple[str, ...]]
"""What reads the message, and its arguments."""


class Bulletins:
    def __init__(self) -> None:
        self._followers: dict[Topic, dict[Send, str]] = defaultdict(dict)
        """How to reach each, and what they were last sent."""

    @contextmanager
    def following(self, topic: Topic, send: Send) -> Iterator[None]:
        self._followers[topic][send] = ""
        try:
            yield
        finally:
            del self._followers[topic][send]
            if not self._followers[topic]:
                del self._followers[topic]

    async def tick(self) -> None:
        await asyncio.gather(*map(self._send, self._followers))

    async def _send(self, topic: Topic) -> None:
        message = orjson.dumps(await topic[0](*topic[1:])).decode()
        followers = self._followers.get(topic, {})
        for send, last in followers.items():
            if last != message:
                followers[send] = message
                send(message)
