"""The sending half of a socket. Nobody waits for it: a client that does not read is dropped."""

import asyncio
import types
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from starlette.types import Send

LONGEST = 1000
"""Messages that may wait. Watching this length costs far less than a time-out around every send."""

GONE = (OSError, RuntimeError)
"""What a send on a closed socket raises."""

_SENT = object()


class Outbox:
    def __init__(self, send: Send, on_overflow: Callable[[], None]) -> None:
        self._send = send
        self._on_overflow = on_overflow
        self._backlog: deque[str] | None = None
        self._writer: asyncio.Task[None] | None = None

    def send(self, message: str) -> None:
        """A send nearly always ends without waiting, so it is run here and now. Only one that waits gets a task."""
        if self._backlog is not None:
            if len(self._backlog) < LONGEST:
                self._backlog.append(message)
            else:
                self._on_overflow()
            return
        sending = self._send({"type": "websocket.send", "text": message}).__await__()
        try:
            awaited = next(sending, _SENT)
        except GONE:  # the receiving half is about to hear so
            return
        if awaited is _SENT:
            return
        self._backlog = deque()
        self._writer = asyncio.create_task(self._write(sending, awaited, self._backlog))

    def close(self) -> None:
        self._on_overflow = lambda: None  # it leads back to the socket, whose game would await the garbage collector
        if self._writer:
            self._writer.cancel()

    async def _write(self, sending: Generator[Any, None, None], awaited: object, backlog: deque[str]) -> None:
        with suppress(*GONE):
            await _resumed(sending, awaited)
            while backlog:
                await self._send({"type": "websocket.send", "text": backlog.popleft()})
        self._backlog = self._writer = None


@types.coroutine
def _resumed(started: Generator[Any, None, None], awaited: object) -> Generator[Any, None, None]:
    """Finishes a coroutine that has stopped at its first wait. Python 3.12's eager tasks do the same."""
    try:
        yield awaited
        yield from started
    finally:
        started.close()
