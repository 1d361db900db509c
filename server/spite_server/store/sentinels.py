"""Which Redis is the primary, by asking every Sentinel.

After `SENTINEL FAILOVER` the old primary goes on taking writes for some seconds, and a replica that still follows it
goes on confirming them, though they are about to be dropped. Only the Sentinel that leads the failover knows. So all
are asked ten times a second, and nothing is sent while one of them is choosing a new primary.
"""

import asyncio
import math
import time
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from redis.exceptions import RedisError

from ..protocol.faults import Unavailable
from .address import RedisAddress

Address: TypeAlias = tuple[str, int]

_ASK_EVERY = 0.1
_PATIENCE = 0.5
_DOUBT_FOR = 3
"""Seconds after a Sentinel falls silent. If it had begun a failover, the others have heard of that by then."""
_CHOOSING = ("wait_start", "select_slave", "send_slaveof_noone", "wait_promotion")


class _Word(NamedTuple):
    """What one Sentinel says. The highest epoch is the latest."""

    epoch: int
    primary: Address
    choosing: bool


class _Sentinel:
    def __init__(self, address: RedisAddress, place: Address) -> None:
        self._name = repr(address)
        self._connection = address.sentinel_connection(place)
        self._line = asyncio.Lock()
        self.word: _Word | None = None
        self.fault = "no answer yet"
        self.doubted_until = -math.inf

    async def ask(self) -> None:
        async with self._line:
            try:
                async with asyncio.timeout(_PATIENCE):
                    self.word = await self._read_word()
            except (RedisError, OSError) as error:
                if self.word and isinstance(error, TimeoutError):
                    self.doubted_until = time.monotonic() + _DOUBT_FOR
                self.word, self.fault = None, str(error) or "no answer"
                await self.close()

    async def close(self) -> None:
        with suppress(RedisError, OSError):
            await self._connection.disconnect(nowait=True)

    async def _read_word(self) -> _Word:
        # In this order: the first still names the old primary once the choice is made, and the second does not.
        questions = [("SENTINEL", question, self._name) for question in ("MASTER", "GET-MASTER-ADDR-BY-NAME")]
        await self._connection.send_packed_command(self._connection.pack_commands(questions))
        told = await self._connection.read_response()
        host, port = await self._connection.read_response()
        state = dict(zip(told[::2], told[1::2], strict=True))
        return _Word(int(state["config-epoch"]), (host, int(port)), state.get("failover-state") in _CHOOSING)


class Sentinels:
    def __init__(self, address: RedisAddress) -> None:
        self._all = [_Sentinel(address, place) for place in address.sentinels]
        self._tasks: list[asyncio.Task[None]] = []
        self.primary: Address | None = None
        """The latest that any has named. It stands while none answers."""

    async def settled(self) -> Address:
        """Waits out a failover."""
        if not self._tasks:
            self._tasks = [asyncio.create_task(self._follow(sentinel)) for sentinel in self._all]
        if not self.primary:
            await self._ask(self._all)
        while self._is_in_doubt():  # noqa: ASYNC110
            await asyncio.sleep(_ASK_EVERY / 4)
        if not self.primary:
            raise Unavailable(f"no Sentinel names a primary: {self._all[0].fault}")
        return self.primary

    async def confirm(self, primary: Address | None) -> None:
        """Asks afresh. What this primary and its replicas had before now cannot then be lost to a planned failover."""
        await self._ask([sentinel for sentinel in self._all if sentinel.word])
        if self._is_in_doubt() or self.primary != primary:
            raise Unavailable("a failover is under way")

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for sentinel in self._all:
            await sentinel.close()

    async def _follow(self, sentinel: _Sentinel) -> None:
        while True:
            await asyncio.sleep(_ASK_EVERY)
            await self._ask([sentinel])

    async def _ask(self, sentinels: list[_Sentinel]) -> None:
        await asyncio.gather(*(sentinel.ask() for sentinel in sentinels))
        if latest := self._latest():
            self.primary = latest[0].primary

    def _latest(self) -> list[_Word]:
        words = [sentinel.word for sentinel in self._all if sentinel.word]
        return [word for word in words if word.epoch == max(each.epoch for each in words)]

    def _is_in_doubt(self) -> bool:
        silent = any(not each.word and each.doubted_until > time.monotonic() for each in self._all)
        return silent or any(word.choosing for word in self._latest())
