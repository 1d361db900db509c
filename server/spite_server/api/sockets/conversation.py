"""What every socket does: open, take frames one by one, and close with a code that says why."""

import asyncio
from collections.abc import Callable, Generator
from typing import Any

from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from ...protocol.messages import encode
from ...protocol.requests import id_in
from ...runtime import metrics
from ..callers import limits_of, node_of
from ..errors import TOLD, as_refusal, close_code
from .websocket import WebSocket

_FRAMES_AT_A_STRETCH = 16


class Sockets:
    """Middleware that takes sockets to their routes."""

    def __init__(self, app: ASGIApp, routes: list[BaseRoute]) -> None:
        self._app, self._router = app, Router(routes, redirect_slashes=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._router if scope["type"] == "websocket" else self._app)(scope, receive, send)


class Conversation:
    """A route's endpoint: calling a subclass and awaiting the result serves one socket."""

    def __init__(self, scope: Scope, *_: object) -> None:
        self.connection = HTTPConnection(scope)
        self.node, self.limits, self.address = node_of(self.connection), limits_of(self.connection), scope["address"]
        self._socket: WebSocket = scope["websocket"]
        self.send: Callable[[bytes], None] = self._socket.send

    def __await__(self) -> Generator[Any, None, None]:
        return self._serve().__await__()

    async def converse(self) -> None:
        """Checks the caller, and then awaits `listen`."""
        raise NotImplementedError

    async def hear(self, text: str | None) -> None:
        """A binary frame is `None`."""
        raise NotImplementedError

    async def listen(self) -> None:
        """Until the socket closes. In a task of its own, so that a frame does not wake every middleware on its way."""
        await asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while messages := await self._socket.receive():
            for count, message in enumerate(messages, start=1):
                await self.hear(message)
                if count % _FRAMES_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)  # a bad frame waits for nothing, so a flood would starve everyone else

    def refuse(self, frame: str | None, error: Exception) -> None:
        refusal = as_refusal(error)
        self.send(encode({"type": "error", "id": id_in(frame), "code": refusal.code, "message": str(refusal)}))

    def dismiss(self, cause: Exception) -> None:
        self._socket.close(close_code(cause))

    async def _serve(self) -> None:
        # Even one that cannot be served is opened first: a browser learns nothing from a refused handshake.
        self._socket.accept()
        try:
            with metrics.SOCKETS.track_inprogress():
                await self.converse()
        except TOLD as error:
            self.dismiss(error)
