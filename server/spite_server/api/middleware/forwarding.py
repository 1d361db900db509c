"""The client's true address and scheme, behind proxies."""

import ipaddress
import logging
import re

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

_FORWARDING = re.compile(
    r"forwarded|via$|x-(original-)?forwarded|.*-(client|real|connecting)-ip$|client-ip$|x-envoy-|cdn-loop"
)

log = logging.getLogger(__name__)


class Forwarding:
    """Each proxy appends the address that it saw, so counting from the right skips whatever the client made up."""

    def __init__(self, app: ASGIApp, proxies: int) -> None:
        self._app = app
        self._proxies = proxies
        self._warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            scope["address"] = _counted_as(self._address(scope, headers))
            # Believed from anyone: all that a liar gets is a Secure cookie and https links of their own.
            if headers.get("x-forwarded-proto", "").partition(",")[0].strip().lower() in ("https", "wss"):
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self._app(scope, receive, send)

    def _address(self, scope: Scope, headers: Headers) -> str:
        forwarded = ",".join(headers.getlist("x-forwarded-for")).replace(",", " ").split()
        if 0 < self._proxies <= len(forwarded):
            return forwarded[-self._proxies]
        if forwarded and not self._proxies and not self._warned:
            self._warned = True
            log.warning("A request seems to have come through a proxy. Set SPITE_PROXIES, or all share one's limits.")
        return str(scope["client"][0]) if scope.get("client") else ""


def comes_straight_from_loopback(request: Request) -> bool:
    """A proxy on this machine connects from loopback too. It gives itself away by a header, or by the public's Host."""
    host = (request.url.hostname or "").lower()
    if not request.client or any(map(_FORWARDING.match, request.headers)) or request.scope["http_version"] == "1.0":
        return False  # nginx, as it comes, adds no header and rewrites Host, but speaks HTTP/1.0
    return _is_loopback(request.client.host) and (host == "localhost" or _is_loopback(host))


def _is_loopback(host: str) -> bool:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(ip, "ipv4_mapped", None) or ip).is_loopback


def _counted_as(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    # Some proxies add the port.
    host = address[1:].partition("]")[0] if address.startswith("[") else address
    try:
        ip = ipaddress.ip_address(host.partition(":")[0] if host.count(":") == 1 else host)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Address(int(ip) >> 64 << 64))
    return str(ip)
