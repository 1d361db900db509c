"""What a client hears if the server stops while it waits."""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from ...protocol.codes import Code
from ...protocol.refusal import Refusal
from ..errors import error_response


class Stopping:
    """uvicorn cancels whatever outlasts its grace, and would answer that with a 500 and a traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except asyncio.CancelledError:
            if scope["type"] == "lifespan":
                raise
            if scope["type"] == "http":  # a socket has had its close code already
                refusal = Refusal(Code.UNAVAILABLE, "The server is restarting. Try again.")
                with suppress(OSError, RuntimeError):
                    await (await error_response(Request(scope), refusal))(scope, receive, send)
