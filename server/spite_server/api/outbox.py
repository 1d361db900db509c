"""The sending half of a socket. Nobody waits for it: a client that does not read is dropped."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from .. import metrics
from .callers import limits_of
from .errors import TOLD, TRY_AGAIN_LATER, close_code
from .limits import ADDRESS_SOCKETS

LONGEST = 1000
"""Messages that may wait. Watching this length costs far less than a time-out around every send."""

_FRAMES_AT_A_STRETCH = 16
_CLOSE_TIMEOUT = 1
_GONE = (WebSocketDisconnect, RuntimeError)  # Starlette raises either for a send on a closed socket


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._messages: deque[str] = deque()
        self._filled = asyncio.Event()
        self._ended: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()

    def send(self, message: str) -> None:
        if len(self._messages) >= LONGEST:
            self._end(TRY_AGAIN_LATER)
        elif not self._ended.done():
            self._messages.append(message)
            self._filled.set()

    def dismiss(self, cause: Exception) -> None:
        self._end(close_code(cause))

    async def frames(self) -> AsyncIterator[str | None]:
        """What the client sends, until it leaves. A binary frame is `None`."""
        count = 0
        while (received := await self._socket.receive())["type"] == "websocket.receive":
            yield received.get("text")
            if (count := count + 1) % _FRAMES_AT_A_STRETCH == 0:
                await asyncio.sleep(0)  # a bad frame waits for nothing, so a flood would starve everyone else

    async def serve(self, conversation: Callable[[], Awaitable[None]]) -> None:
        """Runs the receiving half until either half ends.

        A socket that cannot be served is opened and then closed: a browser learns nothing from a refused handshake.
        """
        await self._socket.accept()
        async with asyncio.TaskGroup() as tasks:
            halves = [tasks.create_task(self._converse(conversation)), tasks.create_task(self._write())]
            code = await self._ended
            for half in halves:
                half.cancel()
        if code:
            with suppress(*_GONE, TimeoutError):
                async with asyncio.timeout(_CLOSE_TIMEOUT):
                    await self._socket.close(code)

    def _end(self, code: int | None) -> None:
        if not self._ended.done():
            self._ended.set_result(code)

    async def _converse(self, conversation: Callable[[], Awaitable[None]]) -> None:
        try:
            with (
                limits_of(self._socket).socket(self._socket.scope["address"], ADDRESS_SOCKETS),
                metrics.SOCKETS.track_inprogress(),
            ):
                await conversation()
        except TOLD as error:
            self.dismiss(error)
        self._end(None)

    async def _write(self) -> None:
        with suppress(*_GONE):
            while True:
                await self._filled.wait()
                while self._messages:
                    await self._socket.send_text(self._messages.popleft())
                self._filled.clear()
        # The receiving half goes on: what the client sent before it left still counts.
