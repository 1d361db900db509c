"""One websocket, as a class for uvicorn's `ws=` option, on the sans-I/O core of `websockets`.

Its request goes through the application as ASGI has it, with this object in the scope. Messages then pass through that
object: sending never waits, and a frame wakes no middleware.
"""

import asyncio
import logging
from struct import Struct
from typing import Any, cast
from urllib.parse import unquote

import uvicorn
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import BytesLike

from ...protocol.requests import LARGEST
from ...runtime.pacing import PacedQueue

MOST_UNREAD = 1000
"""Messages that may wait for a client whose line is full. Then it is dropped."""
_MOST_UNHEARD = 16
"""Messages that may wait for the server. Then the client's line is left to fill."""
_PING_EVERY = 20
"""Seconds. Routers drop a socket that is idle for a minute or so."""
_CLOSE_WITHIN = 30

_HEADS = [Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ")]
_WHOLE_TEXT = 0x81
_MASKED = 0x80

_ARRIVALS = PacedQueue()
"""Or thousands of sockets that speak or close at once would hold the loop."""

log = logging.getLogger(__name__)


class WebSocket(asyncio.Protocol):
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, config: uvicorn.Config, server_state: ServerState, app_state: dict[str, Any]) -> None:
        self._app, self._server, self._app_state = config.loaded_app, server_state, app_state
        self._loop = asyncio.get_running_loop()
        # Without compression: it doubles a move's cost and a socket's memory, and patches are small.
        self._core = ServerProtocol(max_size=LARGEST)
        self._request: Request | None = None
        self._parts: list[Frame] = []
        self._inbox: list[str | None] = []
        self._unparsed: list[bytes] = []
        self._arrival: asyncio.Future[None] | None = None
        self._unread: int | None = None
        """How many messages have been sent since the line filled."""
        self._heard = True
        self._open = False
        self._is_in_step = True
        """Whether each read so far has been one short frame, so that the core cannot be in the middle of one."""

    # For the application

    def accept(self) -> None:
        if self._request and not self._transport.is_closing():
            self._core.send_response(self._core.accept(self._request))
            self._request, self._open = None, self._core.state is State.OPEN
            self._flush()

    def send(self, message: bytes) -> None:
        """As a text frame. On a closed socket it does nothing."""
        if self._unread is not None:
            self._unread += 1
            if self._unread > MOST_UNREAD:
                self.close(CloseCode.TRY_AGAIN_LATER)
        if self._open:
            # RFC 6455's header, by hand: the core's framing was a twelfth of a move's cost.
            if (size := len(message)) < 126:
                head = _HEADS[0](_WHOLE_TEXT, size)
            else:
                head = _HEADS[1](_WHOLE_TEXT, 126, size) if size < 2**16 else _HEADS[2](_WHOLE_TEXT, 127, size)
            self._transport.write(head + message)

    async def receive(self) -> list[str | None]:
        """The messages that have come, or none once it is closed. A binary one is `None`."""
        if self._open and not self._inbox:
            self._arrival = self._loop.create_future()
            await self._arrival
        messages, self._inbox = self._inbox, []
        if self._open and len(messages) > _MOST_UNHEARD:
            self._transport.resume_reading()
        return messages

    def close(self, code: int) -> None:
        """Goes on reading meanwhile: to hang up on unread data would reset the line, and lose the code."""
        if self._open:
            self._core.send_close(code)
            self._inbox.clear()
            self._flush()

    # For uvicorn

    def shutdown(self) -> None:
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    def retire(self, within: float) -> None:
        """A websocket cannot be asked to move to another server."""

    # For the event loop

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._server.connections.add(self)  # type: ignore[arg-type]  # it lists only its own classes
        self._timer = self._loop.call_later(_PING_EVERY, self._ping)

    def connection_lost(self, _: Exception | None) -> None:
        self._server.connections.discard(self)
        self._timer.cancel()
        self._open = False
        _ARRIVALS.add(self._wake)

    def pause_writing(self) -> None:
        self._unread = 0

    def resume_writing(self) -> None:
        self._unread = None

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if self._unparsed:
            self._transport.pause_reading()
        else:
            _ARRIVALS.add(self._parse)
        self._unparsed.append(data)

    def _parse(self) -> None:
        chunks, self._unparsed = self._unparsed, []
        if len(chunks) > 1 and not self._transport.is_closing():
            self._transport.resume_reading()
        data = b"".join(chunks)
        # Nearly every read is one short text frame, and the core's parser was a fifteenth of a move's cost.
        if self._open and not (6 <= len(data) < 6 + 126 and data[1] == _MASKED + len(data) - 6):
            self._is_in_step = False
        if self._open and self._is_in_step and data[0] == _WHOLE_TEXT and not self._parts:
            self._take_text(apply_mask(data[6:], data[2:6]))
        else:
            self._core.receive_data(data)
            for event in self._core.events_received():
                if isinstance(event, Request):
                    self._start(event)
                elif isinstance(event, Frame) and event.opcode <= Opcode.BINARY and self._open:
                    self._take(event)
            self._flush()
        if self._inbox:
            self._wake()
            if len(self._inbox) > _MOST_UNHEARD and self._open:
                self._transport.pause_reading()

    def _take(self, frame: Frame) -> None:
        data = frame.data
        if self._parts or not frame.fin:
            self._parts.append(frame)
            if not frame.fin:
                return
            frame, data, self._parts = self._parts[0], b"".join(part.data for part in self._parts), []
        if frame.opcode is Opcode.TEXT:
            self._take_text(data)
        else:
            self._inbox.append(None)

    def _take_text(self, data: BytesLike) -> None:
        try:
            self._inbox.append(str(data, "utf-8"))
        except UnicodeDecodeError:
            self._core.fail(CloseCode.INVALID_DATA)
            self._flush()

    def _flush(self) -> None:
        """Sends what the core has to say of its own: the handshake, pongs and the close."""
        for data in self._core.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            elif self._core.close_rcvd or not self._open:
                self._transport.close()
            else:
                self._transport.write_eof()
        if self._open and self._core.state is not State.OPEN:
            self._open = False
            self._timer.cancel()
            self._timer = self._loop.call_later(_CLOSE_WITHIN, self._transport.abort)
            if not self._transport.is_closing():
                self._transport.resume_reading()
            self._wake()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def _ping(self) -> None:
        if not (self._heard and self._open):
            return self._transport.abort()
        self._heard = False
        self._core.send_ping(b"")
        self._timer = self._loop.call_later(_PING_EVERY, self._ping)
        return self._flush()

    def _start(self, request: Request) -> None:
        self._request = request
        path, _, query = request.path.partition("?")
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "client": self._transport.get_extra_info("peername"),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [
                (name.lower().encode(), value.encode("latin-1")) for name, value in request.headers.raw_items()
            ],
            "state": self._app_state,
            "websocket": self,
        }
        task = self._loop.create_task(self._run(scope))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _run(self, scope: dict[str, Any]) -> None:
        async def refuse(_: object) -> None:
            """All that is ever sent this way is the router's refusal of a path."""
            self._core.send_response(self._core.reject(403, "There is no such socket.\n"))
            self._flush()

        try:
            await self._app(scope, None, refuse)
        except Exception:
            log.exception("A socket failed")
            self.close(CloseCode.INTERNAL_ERROR)
        self.close(CloseCode.NORMAL_CLOSURE)
