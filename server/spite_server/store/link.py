"""The one way to Redis. The calls of one pass of the event loop travel as one pipeline, which halves their cost."""

import asyncio
import logging
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any, TypeAlias

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError, ResponseError

from ..protocol.faults import Corrupt, Unavailable
from . import keys
from .address import RedisAddress

Command: TypeAlias = Sequence[str | int | float]
_Call: TypeAlias = tuple[bytes, asyncio.Future[Any]]

TIMEOUT = 3
"""Seconds to wait for Redis."""

_REPLICA_WAIT_MS = 2000
_COMPLAIN_EVERY = 30

log = logging.getLogger(__name__)


class Script:
    def __init__(self, *names: str, package: str = __package__) -> None:
        """Lua in Redis cannot import, so the files whose functions a script uses come first."""
        *shared, own = (f"lua/{name}.lua" for name in names)
        parts = [*(files(__package__) / path for path in shared), files(package) / own]
        self.source = "\n".join(part.read_text(encoding="utf-8") for part in parts)
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Link:
    """Never retries by itself: a call that timed out may have run, and only its caller knows if twice is harmless."""

    def __init__(self, address: RedisAddress, *, complains: bool = True) -> None:
        self._pool, self._sentinels = address.connect()
        self._replicas = address.replicas
        # Reads wait too, since a repeated action is acknowledged on what a read finds. WAIT covers only what went
        # before this connection's last write, and the PUBLISH counts as one.
        barrier: list[Command] = [("PUBLISH", keys.BARRIER, ""), ("WAIT", self._replicas, _REPLICA_WAIT_MS)]
        self._barrier = list(map(_packed, barrier)) if self._replicas else []
        self._waiting: list[_Call] = []
        self._sent: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None
        self._connection: AbstractConnection | None = None
        """Kept between pipelines: a trip to the pool costs as much as judging a move."""
        self._complained_at = -math.inf if complains else math.inf

    async def call(self, *command: str | int | float) -> Any:
        return _checked(await self._queue(_packed(command)))

    async def calls(self, *commands: Command) -> list[Any]:
        packed = list(map(_packed, commands))  # first, so that a bad one cannot leave half a transaction queued
        return [_checked(reply) for reply in await asyncio.gather(*map(self._queue, packed))]

    async def transaction(self, *commands: Command) -> list[Any]:
        """All or nothing."""
        *_, replies = await self.calls(["MULTI"], *commands, ["EXEC"])
        return [_checked(reply) for reply in replies]

    async def run(self, script: Script, keys: Sequence[str], *args: str | int | float) -> Any:
        reply = await self._queue(_packed(("EVALSHA", script.sha, len(keys), *keys, *args)))
        if isinstance(reply, NoScriptError):
            reply = await self._queue(_packed(("EVAL", script.source, len(keys), *keys, *args)))
        return _checked(reply)

    async def borrow(self) -> AbstractConnection:
        connection: AbstractConnection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        return connection

    async def discard(self, connection: AbstractConnection) -> None:
        await connection.disconnect(nowait=True)
        await self._pool.release(connection)

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        for _, reply in self._sent + self._waiting:
            reply.cancel()
        with suppress(RedisError, OSError):
            await self._pool.disconnect()
            for sentinel in self._sentinels:
                await sentinel.aclose()

    def _queue(self, command: bytes) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                self._sent, self._waiting = self._waiting, []
                try:
                    async with asyncio.timeout(TIMEOUT):
                        replies = await self._exchange([command for command, _ in self._sent])
                except Exception as error:
                    # Those who queued up meanwhile have waited long enough too.
                    self._sent, self._waiting = self._sent + self._waiting, []
                    replies = [error] * len(self._sent)
                for (_, future), reply in zip(self._sent, replies, strict=True):
                    if isinstance(reply, Exception) and not isinstance(reply, NoScriptError):
                        self._complain(reply)
                    if not future.done():
                        future.set_result(reply)
        finally:
            self._sender = None

    async def _exchange(self, commands: list[bytes]) -> list[Any]:
        sent = commands + self._barrier
        replies: list[Any] = []
        # A connection that is dropped is made anew, and behind Sentinel that finds the new primary.
        spoiled = True
        try:
            connection = await self._connect()
            await connection.send_packed_command(b"".join(sent))
            for _ in sent:
                try:
                    replies.append(await connection.read_response())
                except ResponseError as error:
                    replies.append(error)
            if self._replicas and _checked(replies[-1]) < self._replicas:
                raise Unavailable(f"{replies[-1]} of {self._replicas} replicas confirmed")
            spoiled = any(isinstance(reply, ReadOnlyError) for reply in replies)
        finally:
            if spoiled:
                await self._disconnect()
        return replies[: len(commands)]

    async def _connect(self) -> AbstractConnection:
        with suppress(RedisError):  # an idle connection has nothing to read, unless Redis has closed it
            if self._connection and not await self._connection.can_read():
                return self._connection
        await self._disconnect()
        self._connection = await self.borrow()
        return self._connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await self.discard(connection)

    def _complain(self, error: Exception) -> None:
        if time.monotonic() - self._complained_at > _COMPLAIN_EVERY:
            self._complained_at = time.monotonic()
            log.warning("Redis failed: %s", _cause(error))


def _packed(command: Command) -> bytes:
    # The client's own packer checks every argument, and takes ten times as long.
    return hiredis.pack_command(tuple(command))  # type: ignore[arg-type, no-any-return]


def _checked(reply: Any) -> Any:
    if not isinstance(reply, Exception):
        return reply
    if "WRONGTYPE" in str(reply):
        raise Corrupt("a key holds the wrong kind of value")
    raise Unavailable(_cause(reply))


def _cause(error: Exception) -> str:
    return str(error) or f"no answer in {TIMEOUT} seconds"
