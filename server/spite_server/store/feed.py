"""What other nodes publish. Pub/sub loses messages without a word, so a follower treats them as a short cut only."""

import asyncio
import itertools
import logging
from collections.abc import Callable
from typing import TypeAlias

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from ..protocol.faults import Unavailable
from .link import TIMEOUT, Link
from .sentinels import Address

Follower: TypeAlias = Callable[[str | None], None]
"""Gets each message, and `None` each time the subscription starts: whatever came before that was missed."""

_TICK = 0.25
_TICKS_TO_ANSWER = 8
_RETRY_AFTER = 0.25
_HEARD_AT_ONCE = 100

log = logging.getLogger(__name__)


class Feed:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._followers: dict[str, Follower] = {}
        self.confirmed: set[str] = set()
        """The channels on which Redis counts this node as a subscriber."""
        self._touched: set[str] = set()
        """Followed or dropped since the last look. One that was both starts again: it may have missed a message."""
        self._changed = asyncio.Event()
        self._heard = False

    def follow(self, channel: str, follower: Follower) -> None:
        self._followers[channel] = follower
        self._touched.add(channel)
        self._changed.set()

    def unfollow(self, channel: str) -> None:
        del self._followers[channel]
        self.confirmed.discard(channel)
        self._touched.add(channel)
        self._changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._stay_connected()
            except* (RedisError, OSError, Unavailable):
                pass  # the link reports a Redis that is down
            except* Exception:
                log.exception("The feed failed")
            await asyncio.sleep(_RETRY_AFTER)

    async def _stay_connected(self) -> None:
        async with asyncio.timeout(TIMEOUT):
            connection, place = await self._link.connect()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(connection))
                tasks.create_task(self._subscribe(connection))
                tasks.create_task(self._ping(connection, place))
        finally:
            self.confirmed.clear()
            await connection.disconnect(nowait=True)

    async def _listen(self, connection: AbstractConnection) -> None:
        for count in itertools.count(1):
            reply = await connection.read_response()
            if count % _HEARD_AT_ONCE == 0:
                await asyncio.sleep(0)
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
        self._touched = set(self._followers)
        while True:
            self._changed.clear()
            touched, self._touched = self._touched, set()
            new = {channel for channel in touched if channel in self._followers}
            for verb, channels in ("SUBSCRIBE", new), ("UNSUBSCRIBE", touched - new):
                if channels:
                    await connection.send_packed_command(hiredis.pack_command((verb, *channels)))  # type: ignore[arg-type]
            await self._changed.wait()

    async def _ping(self, connection: AbstractConnection, place: Address | None) -> None:
        # A subscriber only listens, so without this it would never notice a frozen server or a dead route.
        while True:
            self._heard = False
            await connection.send_command("PING")
            for _ in range(_TICKS_TO_ANSWER):  # not one long sleep, which a busy node would overrun unheard
                await asyncio.sleep(_TICK)
                if not self._link.leads_to_primary(place):
                    raise ConnectionResetError
            if not self._heard:
                raise TimeoutError
