"""The one way to Redis. The calls of one pass of the event loop travel as one pipeline, which halves their cost."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import hiredis
import orjson
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError, ResponseError

from ..protocol.faults import Corrupt, Unavailable
from ..runtime import metrics
from . import keys
from .address import RedisAddress
from .scripts import Script
from .sentinels import Address, Sentinels

Argument: TypeAlias = str | bytes | int | float
Command: TypeAlias = Sequence[Argument]

TIMEOUT = 3
"""Seconds to wait for Redis. Only those count in which this process was free to hear it."""

_TICK = 0.25
_MOST_AT_ONCE = 200
"""Calls in a pipeline. Their callers all wake in one pass of the loop."""
_LINGER = 0.002
"""Seconds after a batch of several, in which more gather to share the cost of the next trip."""
_LONGEST_READ = 0.004
_REPLICA_WAIT_MS = 2000
_COMPLAIN_EVERY = 30

_ALL_AT_ONCE = Script("all_at_once", when_full=True)

log = logging.getLogger(__name__)


class WrongType(Corrupt):
    pass


class _Batch(NamedTuple):
    command: list[Argument]
    replies: list[asyncio.Future[Any]]
    began: float


class _Call(NamedTuple):
    packed: bytes
    commands: int
    replies: asyncio.Future[list[Any]] | _Batch
    """A batch has a future for each item of its one reply."""
    script: Script | None = None
    as_bytes: bool = False


class Link:
    """Never retries by itself: a call that timed out may have run, and only its caller knows if twice is harmless."""

    def __init__(self, address: RedisAddress, *, complains: bool = True) -> None:
        self._address = address
        self._sentinels = Sentinels(address) if address.sentinels else None
        # Reads wait too, since a repeated action is acknowledged on what a read finds. WAIT covers only what went
        # before this connection's last write, and the PUBLISH counts as one.
        barrier = _packed(("PUBLISH", keys.BARRIER, "")) + _packed(("WAIT", address.replicas, _REPLICA_WAIT_MS))
        self._barrier = barrier if address.replicas else b""
        self._waiting: list[_Call] = []
        self._batches: dict[Script, _Batch] = {}
        self._sent: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None
        self._watchdog: asyncio.TimerHandle | None = None
        self._patience: asyncio.Timeout | None = None
        self._waited = 0.0
        self._connection: AbstractConnection | None = None
        self._primary: Address | None = None
        self._complained_at = -math.inf if complains else math.inf

    async def call(self, *command: Argument, as_bytes: bool = False) -> Any:
        return _checked((await self._queue(_packed(command), 1, as_bytes=as_bytes))[0])

    async def calls(self, *commands: Command) -> list[Any]:
        return (
            list(map(_checked, await self._queue(b"".join(map(_packed, commands)), len(commands)))) if commands else []
        )

    async def transaction(self, *commands: Command) -> list[Any]:
        """All or nothing. A full Redis refuses it, even if it only reads."""
        *_, replies = await self.calls(["MULTI"], *commands, ["EXEC"])
        return [_checked(reply) for reply in replies]

    async def transaction_when_full(self, *commands: Command) -> list[Any]:
        """For what only reads, or frees memory."""
        # All as text, since Lua's JSON would cut a long number short.
        return list(await self.run(_ALL_AT_ONCE, [], orjson.dumps([list(map(str, each)) for each in commands])))

    async def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        return _checked((await self._queue(_packed(("EVALSHA", script.sha, len(keys), *keys, *args)), 1, script))[-1])

    def run_in_batch(self, script: Script, shared: Sequence[Argument], own: Sequence[Argument]) -> Awaitable[Any]:
        """One run serves a whole pipeline's callers: it gets `shared` and then each `own`, and answers with a list."""
        if not (batch := self._batches.get(script)):
            batch = self._batches[script] = _Batch(["EVALSHA", script.sha, 0, *shared], [], time.perf_counter())
            self._wake_sender()
        batch.command.extend(own)
        batch.replies.append(reply := asyncio.get_running_loop().create_future())
        return reply

    async def scan(self, pattern: str, *options: Argument) -> AsyncIterator[list[str]]:
        """Keys, some at a time. One may come twice."""
        cursor = None
        while cursor != "0":
            cursor, found = await self.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000, *options)
            if found:
                yield found

    async def connect(self) -> tuple[AbstractConnection, Address | None]:
        """A connection of the caller's own, and for `leads_to_primary`, where it leads."""
        primary = await self._sentinels.settled() if self._sentinels else None
        connection = self._address.connection(primary)
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection, primary

    def leads_to_primary(self, place: Address | None) -> bool:
        return not self._sentinels or place == self._sentinels.primary

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        if self._watchdog:
            self._watchdog.cancel()
        for call in self._sent + self._take_batches() + self._waiting:
            for future in call.replies.replies if isinstance(call.replies, _Batch) else [call.replies]:
                future.cancel()
        await self._disconnect()
        if self._sentinels:
            await self._sentinels.close()

    def _queue(
        self, packed: bytes, commands: int, script: Script | None = None, as_bytes: bool = False
    ) -> asyncio.Future[list[Any]]:
        replies = asyncio.get_running_loop().create_future()
        self._waiting.append(_Call(packed, commands, replies, script, as_bytes))
        self._wake_sender()
        return replies

    def _wake_sender(self) -> None:
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
            self._watchdog = self._watchdog or asyncio.get_running_loop().call_later(_TICK, self._watch)

    def _take_batches(self) -> list[_Call]:
        batches, self._batches = self._batches, {}
        return [_Call(_packed(batch.command), 1, batch, script) for script, batch in batches.items()]

    async def _send_all(self) -> None:
        try:
            while self._batches or self._waiting:
                # Batches go first, since they are people's moves.
                is_busy = any(len(batch.replies) > 1 for batch in self._batches.values())
                self._sent = self._take_batches() + self._waiting[:_MOST_AT_ONCE]
                del self._waiting[:_MOST_AT_ONCE]
                self._waited = 0
                try:
                    async with asyncio.timeout(None) as self._patience:
                        answers = await self._exchange(self._sent)
                except Exception as error:
                    # Those who queued up meanwhile have waited long enough too.
                    self._sent, self._waiting = self._sent + self._take_batches() + self._waiting, []
                    answers = [[error] * call.commands for call in self._sent]
                self._patience = None
                for call, replies in zip(self._sent, answers, strict=True):
                    self._answer(call, replies)
                if is_busy and not self._waiting:
                    await asyncio.sleep(_LINGER)
        finally:
            self._sender = self._patience = None

    def _watch(self) -> None:
        """Counts ticks, not seconds, so that a node that was busy or paused does not blame Redis."""
        self._waited += _TICK
        if self._patience and self._waited > TIMEOUT and not self._patience.expired():
            self._patience.reschedule(0)
        self._watchdog = asyncio.get_running_loop().call_later(_TICK, self._watch) if self._sender else None

    def _answer(self, call: _Call, replies: list[Any]) -> None:
        last = replies[-1]
        if isinstance(last, NoScriptError) and call.script:
            load = _packed(("SCRIPT", "LOAD", call.script.source))
            self._waiting.insert(0, call._replace(packed=load + call.packed, commands=2, script=None))
            return
        if isinstance(last, Exception) and "WRONGTYPE" not in str(last):
            self._complain(last)
        if not isinstance(call.replies, _Batch):
            if not call.replies.done():
                call.replies.set_result(replies)
            return
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - call.replies.began)
        futures = call.replies.replies
        for future, reply in zip(futures, last if type(last) is list else [last] * len(futures), strict=True):
            if future.done():
                continue
            if isinstance(reply, Exception):
                future.set_exception(_fault(reply))
            else:
                future.set_result(reply)

    async def _exchange(self, calls: list[_Call]) -> list[list[Any]]:
        spoiled = True
        try:
            connection = await self._connected()
            await connection.send_packed_command(b"".join([call.packed for call in calls]) + self._barrier)
            answers, rested_at = [], time.perf_counter()
            for call in calls:
                answers.append([await _read(connection, call.as_bytes) for _ in range(call.commands)])
                if time.perf_counter() - rested_at > _LONGEST_READ:  # replies that have come are read without a wait
                    await asyncio.sleep(0)
                    rested_at = time.perf_counter()
            if self._barrier:
                await self._expect_replicas(connection)
            spoiled = any(isinstance(replies[-1], ReadOnlyError) for replies in answers)
            return answers
        finally:
            if spoiled:
                await self._disconnect()

    async def _expect_replicas(self, connection: AbstractConnection) -> None:
        _, confirmed = [await _read(connection) for _ in range(2)]
        if _checked(confirmed) < self._address.replicas:
            raise Unavailable(f"{confirmed} of {self._address.replicas} replicas confirmed")
        if self._sentinels:
            await self._sentinels.confirm(self._primary)

    async def _connected(self) -> AbstractConnection:
        if self._sentinels:
            await self._sentinels.settled()
        with suppress(RedisError):  # an idle connection has nothing to read, unless Redis has closed it
            if self._connection and self.leads_to_primary(self._primary) and not await self._connection.can_read():
                return self._connection
        await self._disconnect()
        self._connection, self._primary = await self.connect()
        return self._connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(RedisError, OSError):
                await connection.disconnect(nowait=True)

    def _complain(self, error: Exception) -> None:
        if time.monotonic() - self._complained_at > _COMPLAIN_EVERY:
            self._complained_at = time.monotonic()
            log.warning("Redis failed: %s", _cause(error))


async def _read(connection: AbstractConnection, as_bytes: bool = False) -> Any:
    try:
        return await connection.read_response(disable_decoding=as_bytes)
    except ResponseError as error:
        return error


def _packed(command: Command) -> bytes:
    # The client's own packer checks every argument, and takes ten times as long.
    return hiredis.pack_command(tuple(command))  # type: ignore[arg-type, no-any-return]


def _checked(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise _fault(reply)
    return reply


def _fault(error: Exception) -> Exception:
    return WrongType("a key holds the wrong kind of value") if "WRONGTYPE" in str(error) else Unavailable(_cause(error))


def _cause(error: Exception) -> str:
    return str(error) or f"no answer in {TIMEOUT} seconds"
