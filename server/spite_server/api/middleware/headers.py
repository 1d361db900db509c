"""The security headers of every response."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The socket's address is spelled out because older Safaris do not count it as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{site.script_hash}'; style-src 'self' 'sha256-{site.style_hash}'; "
    "img-src 'self' data:; connect-src 'self' {socket}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_FILES_POLICY = "default-src 'none'; frame-ancestors 'none'"
"""For the page's files, which load nothing under a policy of their own. The long one would cost a first visit dear."""
_UNLISTED = "/r/", "/g/", "/link"
"""Their pages say so too, but a QR code cannot."""
_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")


def host_of(scope: Scope) -> str:
    """The Host header is the client's text: it goes into a header or a link only if it is a host."""
    host = Headers(scope=scope).get("host", "")
    return host if _HOST.fullmatch(host) else "localhost"


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                host = host_of(scope)
                # A policy cannot name an IPv6 address.
                socket = "" if "[" in host else f"{scope['scheme'].replace('http', 'ws')}://{host}"
                headers = MutableHeaders(scope=message)
                is_file = scope["path"].startswith("/static/") and "html" not in headers.get("content-type", "")
                policy = _FILES_POLICY if is_file else _POLICY.format(site=scope["app"].state.site, socket=socket)
                headers["Content-Security-Policy"] = policy
                if scope["path"].startswith(_UNLISTED):
                    headers["X-Robots-Tag"] = "noindex"
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
