"""Routes for a browser: the page's shell, its files, and the QR code of a game's link."""

import re
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from spite_engine import LEVELS

from ...protocol.refusal import NoSuchGame, Refusal
from ...runtime.ids import is_id
from ...sitting.sitting import Match
from ...store.errors import Corrupt, Unavailable
from ..callers import cookie_holder, node_of, renew_cookie, spend
from ..errors import error_response
from ..limits import REQUESTS
from ..middleware.headers import host_of
from ..qr import qr_code
from ..site import File, Preview, Site

_NOT_PAGES = ("/api/", "/ws/", "/static/")
_WITH_PUNCTUATION = re.compile(r"((?:/[A-Za-z0-9-]+)+|/)/?[^A-Za-z0-9/-]+")
"""A link, and the end of the sentence that it was copied from."""
_LOOPBACK = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")

_SITE = Preview("Spite and Malice", "The cat-and-mouse card game for two. Free, with no sign-up.")
_DAILY = Preview("The daily Spite and Malice race", "One deal for everyone, every day. Can you beat par?")
_INVITATION = Preview(
    "You are invited to play Spite and Malice", "Open the link and press Join. Free, with no sign-up."
)
_GAME = Preview("A game of Spite and Malice", "Watch it, or start your own. Free, with no sign-up.")


async def page(request: Request) -> Response:
    spend(request, REQUESTS)
    return await _shell(request, 200, _DAILY if request.scope["path"].startswith("/daily") else _SITE)


async def game_page(request: Request) -> Response:
    spend(request, REQUESTS)
    try:
        table = await node_of(request).tables.open(request.path_params["id"])
    except NoSuchGame:
        return await _shell(request, 404)
    except (Unavailable, Corrupt):  # the page says so itself
        return await _shell(request, 200)
    return await _shell(request, 200, _preview_of(table.match))


async def not_found(request: Request, error: Exception) -> Response:
    if request.method in ("GET", "HEAD") and not request.scope["path"].startswith(_NOT_PAGES):
        return await _shell(request, 404)
    return await error_response(request, error)


async def static(request: Request) -> Response:
    site: Site = request.app.state.site
    file = site.files.get(request.path_params["path"])
    if file is None or request.path_params["build"] != site.build:
        raise HTTPException(404)
    return _file_response(request, file, "public, max-age=31536000, immutable")


async def game_qr_code(request: Request) -> Response:
    spend(request, REQUESTS)
    if not is_id(game_id := request.path_params["id"]):
        raise NoSuchGame
    return Response(qr_code(f"{shared_origin(request)}/g/{game_id}"), media_type="image/svg+xml")


def shared_origin(request: Request) -> str:
    """For links that others will open: `localhost` means nothing on a friend's phone."""
    host = host_of(request.scope)
    network_origin: str | None = request.app.state.network_origin
    if network_origin and host.rsplit(":", 1)[0] in _LOOPBACK:
        return network_origin
    return f"{request.scope['scheme']}://{host}"


def _preview_of(match: Match) -> Preview:
    """No name, score or card: a chat app keeps its copy, even after a player is erased."""
    if match.header.day:
        return _DAILY
    return _INVITATION if match.status == "waiting" and match.header.opponent == "friend" else _GAME


async def _shell(request: Request, status: int, preview: Preview = _SITE) -> Response:
    if stuck := _WITH_PUNCTUATION.fullmatch(request.scope["path"]):
        return RedirectResponse(stuck[1])
    known = False
    with suppress(Refusal, Unavailable, Corrupt):  # the page finds out by itself
        known = await cookie_holder(request) is not None
    site: Site = request.app.state.site
    shell = site.shell(preview, shared_origin(request), known=known, levels=list(LEVELS))
    response = _file_response(request, shell, "private, no-cache", status)
    if known:
        renew_cookie(request, response)
    return response


def _file_response(request: Request, file: File, caching: str, status: int = 200) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.compressed) < len(file.body):
        return Response(file.compressed, status, headers | {"Content-Encoding": "gzip"}, file.type)
    return Response(file.body, status, headers, file.type)


routes = [
    *(Route(path, page) for path in ("/", "/rules", "/about", "/watch", "/daily", "/leaderboards", "/me", "/link")),
    Route("/daily/{date}", page),
    Route("/g/{id}", game_page),
    Route("/g/{id}/replay", game_page),
    Route("/g/{id}/qr.svg", game_qr_code),
    Route("/static/{build}/{path:path}", static),
]
