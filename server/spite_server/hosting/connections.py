"""What keeps connections from using a server up: a deadline for each request, and the limit on open files."""

import asyncio
import logging
import math
import sys
import time
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

if sys.platform != "win32":
    import resource

REQUEST_WITHIN = 20
"""Seconds for a whole request to arrive, from the connection's start or the request's first byte."""
_SLOWEST = 8000
"""Bytes a second. A long body earns more time at this rate, so that a score book can be imported on a poor line."""

_ENOUGH_FILES = 10_000
_FILES_KEPT_BACK = 100
"""For Redis, the workers that think, and the log."""

log = logging.getLogger(__name__)


def raise_open_files() -> None:
    """To the most that the system allows. Child processes inherit it."""
    if sys.platform == "win32":
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in 2**20, hard, _ENOUGH_FILES:  # macOS refuses its own stated limit
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                break
    if (most := _most_connections()) + _FILES_KEPT_BACK < _ENOUGH_FILES:
        log.warning(
            "The system limits open files, so each process can hold only %d connections. "
            "Raise the hard limit: ulimit -Hn, LimitNOFILE in systemd, or --ulimit nofile in Docker.",
            most,
        )


def _most_connections() -> int:
    return sys.maxsize if sys.platform == "win32" else resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _FILES_KEPT_BACK


class HttpConnection(HttpToolsProtocol):
    """For uvicorn's `http=` option. Its own class would wait for a request for ever."""

    _deadline: asyncio.TimerHandle | None = None
    _warned_at = -math.inf

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) <= _most_connections():
            return self._expect_request()
        if time.monotonic() - HttpConnection._warned_at > 60:
            HttpConnection._warned_at = time.monotonic()
            log.error("New connections are being refused: this process is at its limit of open files.")
        return transport.abort()

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        super().data_received(data)

    def on_message_begin(self) -> None:
        self._forget_deadline()
        self._expect_request()
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        if self._deadline and not self.cycle.response_complete:
            self._deadline.cancel()
            self._deadline = self.loop.call_at(self._deadline.when() + len(body) / _SLOWEST, self.transport.abort)
        super().on_body(body)

    def on_message_complete(self) -> None:
        # One that was refused before its body had come is left idle, with no time-out of uvicorn's.
        if not (self.cycle and self.cycle.response_complete and not self.parser.should_upgrade()):
            self._forget_deadline()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget_deadline()
        super().connection_lost(exc)

    def _expect_request(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(REQUEST_WITHIN, self.transport.abort)

    def _forget_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
