"""The server's listening socket, and the addresses that reach it."""

import errno
import ipaddress
import os
import socket
import sys

from ..runtime.errors import CannotStart

_UNREAD_FOR = 30_000
"""Milliseconds after which the system drops a peer that takes no data. Closing such a socket would never finish."""


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, backlog=2048)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host!r}: there is no such host. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        raise CannotStart(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_FOR)
    return listener


def local_origin(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_origin(listener: socket.socket) -> str | None:
    """Where a phone on the same network finds a server that listens on every address."""
    host, port = listener.getsockname()[:2]
    if host != "0.0.0.0":
        return None
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a UDP socket sends nothing: it only asks which of our addresses has the default route.
            probe.connect(("192.0.2.1", 9))
            return f"http://{probe.getsockname()[0]}:{port}"
    except OSError:
        return f"http://{socket.gethostname()}.local:{port}"
