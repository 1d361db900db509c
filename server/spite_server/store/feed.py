"""What other nodes publish. Pub/sub loses messages without a word, so a follower treats them as a short cut only."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeAlias

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from .link import TIMEOUT, Link

Follower: TypeAlias = Callable[[str | None], None]
"""Gets each message, and `None` each time the subscription starts: whatever came before that was missed."""

_PING_EVERY = 2
_RETRY_AFTER = 0.25

log = logging.getLogger(__name__)


class Feed:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._followers: dict[str, Follower] = {}
        self.confirmed: set[str] = set()
        """The channels on which Redis counts this node as a subscriber."""
        self._renewed: set[str] = set()
        """Followed since the last look. One that was dropped just before may have missed a message meanwhile."""
        self._changed = asyncio.Event()
        self._heard = False

    def follow(self, channel: str, follower: Follower) -> None:
        self._followers[channel] = follower
        self._renewed.add(channel)
        self._changed.set()

    def unfollow(self, channel: str) -> None:
        del self._followers[channel]
        self.confirmed.discard(channel)
        self._changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._stay_connected()
            except* (RedisError, OSError):
                pass  # the link reports a Redis that is down
            except* Exception:
                log.exception("The feed failed")
            await asyncio.sleep(_RETRY_AFTER)

    async def _stay_connected(self) -> None:
        async with asyncio.timeout(TIMEOUT):
            connection = await self._link.borrow()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(connection))
                tasks.create_task(self._subscribe(connection))
                tasks.create_task(self._ping(connection))
        finally:
            self.confirmed.clear()
            await self._link.discard(connection)

    async def _listen(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response()
            self._heard = True
            match reply:
                case ["message", channel, message] if channel in self._followers:
                    self._followers[channel](message)
                case ["subscribe", channel, _] if channel in self._followers:
                    self.confirmed.add(channel)
                    self._followers[channel](None)
                case ["unsubscribe", channel, _]:
                    self.confirmed.discard(channel)

    async def _subscribe(self, connection: AbstractConnection) -> None:
        subscribed: set[str] = set()
        while True:
            self._changed.clear()
            wanted = set(self._followers)
            new, self._renewed = wanted - (subscribed - self._renewed), set()
            for verb, channels in ("SUBSCRIBE", new), ("UNSUBSCRIBE", subscribed - wanted):
                if channels:
                    await connection.send_command(verb, *channels)
            subscribed = wanted
            await self._changed.wait()

    async def _ping(self, connection: AbstractConnection) -> None:
        # A subscriber only listens, so without this it would never notice a frozen server or a dead route.
        while True:
            self._heard = False
            await connection.send_command("PING")
            await asyncio.sleep(_PING_EVERY)
            if not self._heard:
                raise TimeoutError
