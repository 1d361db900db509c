"""What every socket does: open, take frames one by one, and close with a code that says why.

Sockets speak ASGI directly. Starlette's wrappers around each send and receive cost a tenth of a move.
"""

import asyncio
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from ...protocol.codes import TRY_AGAIN_LATER
from ...protocol.messages import encode
from ...protocol.requests import id_in
from ...runtime import metrics
from ..callers import limits_of, node_of
from ..errors import TOLD, as_refusal, close_code
from ..limits import ADDRESS_SOCKETS
from .outbox import GONE, Outbox

_FRAMES_AT_A_STRETCH = 16
_CLOSE_TIMEOUT = 1


class Sockets:
    """Middleware that takes sockets to their routes."""

    def __init__(self, app: ASGIApp, routes: list[BaseRoute]) -> None:
        self._app, self._router = app, Router(routes, redirect_slashes=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._router if scope["type"] == "websocket" else self._app)(scope, receive, send)


class Conversation:
    """A route's endpoint: calling a subclass and awaiting the result serves one socket."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.connection = HTTPConnection(scope)
        self.node, self.limits, self.address = node_of(self.connection), limits_of(self.connection), scope["address"]
        self._receive, self._send = receive, send
        self._outbox = Outbox(send, lambda: self._end(TRY_AGAIN_LATER))
        self.send = self._outbox.send
        self._ending = asyncio.timeout(None)
        self._close_code: int | None = None

    def __await__(self) -> Generator[Any, None, None]:
        return self._serve().__await__()

    async def converse(self) -> None:
        """Checks the caller, and then awaits `listen`."""
        raise NotImplementedError

    async def hear(self, text: str | None) -> None:
        """A binary frame is `None`."""
        raise NotImplementedError

    async def listen(self) -> None:
        """Until the client leaves. In a task of its own, so that a frame does not wake every middleware on its way."""
        await asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            for _ in range(_FRAMES_AT_A_STRETCH):
                if (received := await self._receive())["type"] != "websocket.receive":
                    return
                await self.hear(received.get("text"))
            await asyncio.sleep(0)  # a bad frame waits for nothing, so a flood would starve everyone else

    def refuse(self, frame: str | None, error: Exception) -> None:
        refusal = as_refusal(error)
        self.send(encode({"type": "error", "id": id_in(frame), "code": refusal.code, "message": str(refusal)}))

    def dismiss(self, cause: Exception) -> None:
        self._end(close_code(cause))

    def _end(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._ending.reschedule(0)

    async def _serve(self) -> None:
        # Even one that cannot be served is opened first: a browser learns nothing from a refused handshake.
        await self._receive()
        await self._send({"type": "websocket.accept"})
        try:
            with self.limits.socket(self.address, ADDRESS_SOCKETS), metrics.SOCKETS.track_inprogress():
                async with self._ending:
                    await self.converse()
        except TOLD as error:
            self._close_code = close_code(error)
        except TimeoutError:
            pass
        finally:
            self._outbox.close()
        if self._close_code:
            with suppress(*GONE, TimeoutError):
                async with asyncio.timeout(_CLOSE_TIMEOUT):
                    await self._send({"type": "websocket.close", "code": self._close_code})
