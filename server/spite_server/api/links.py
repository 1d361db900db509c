"""Links that others will open, and their QR codes."""

import io
from functools import partial

import segno
from starlette.requests import Request

from .callers import charge, node_of
from .limits import QR_CODE
from .middleware.headers import host_of

_LOOPBACK = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")


def shared_origin(request: Request) -> str:
    """`localhost` means nothing on a friend's phone."""
    host = host_of(request.scope)
    network_origin: str | None = request.app.state.network_origin
    if network_origin and host.rsplit(":", 1)[0] in _LOOPBACK:
        return network_origin
    return f"{request.scope['scheme']}://{host}"


async def qr_code(request: Request, link: str) -> str:
    """As SVG."""
    charge(request, QR_CODE, None)
    return await node_of(request).pacer.call(partial(_draw, link))


def _draw(link: str) -> str:
    picture = io.BytesIO()
    # `segno.make` would pick a Micro QR code for a short link, which phones do not read.
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False, nl=False)
    return picture.getvalue().decode()
