"""Routes for a browser: the pages, their files, what search engines read, and the QR codes of links."""

import asyncio
import re
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from spite_engine.puzzles import shipped

from ...daily.contest import DailyRun
from ...node import Node
from ...protocol.faults import Corrupt, Unavailable
from ...protocol.refusal import NoSuchGame, NoSuchRoom, Refusal
from ...runtime.languages import languages
from ...sitting.sitting import Sitting
from ..callers import cookie_holder, language_of, node_of, open_table, renew_cookie
from ..endpoints import Endpoints
from ..errors import error_response
from ..links import link_language, qr_code, shared_origin
from ..site.files import File
from ..site.pages import PUBLIC, Asked, Preview, Site, address

_NOT_PAGES = ("/api/", "/ws/", "/static/")
_WITH_PUNCTUATION = re.compile(r"((?:/[A-Za-z0-9-]+)+|/)/?[^A-Za-z0-9/-]+")
"""A link, and the end of the sentence that it was copied from."""

_HTML = "text/html"

routes = Endpoints()


async def page(request: Request) -> Response:
    """The page."""
    return await _shell(request, 200, "daily" if request.scope["path"].startswith("/daily") else "site")


async def public_page(request: Request) -> Response:
    """A page that is whole without a script. Its address may begin with its language's code."""
    first, _, rest = request.scope["path"][1:].partition("/")
    return await (
        _shell(request, 200, public=rest, language=first)
        if first in languages()
        else _shell(request, 200, public=first)
    )


for _path in (address(language, public) for public in PUBLIC for language in ("", *languages())):
    routes.add("GET", _path, media=_HTML)(public_page)
for _path in "/watch", "/daily", "/daily/{date}", "/leaderboards", "/me", "/link", "/puzzles", "/practice":
    routes.add("GET", _path, media=_HTML)(page)
routes.add("GET", "/g/offline-{id}", 200, 404, media=_HTML)(page)


@routes.add("GET", "/p/{id}", 200, 404, media=_HTML)
async def puzzle_page(request: Request, id: str) -> Response:
    """A puzzle's page."""
    return await _shell(request, 200 if id in shipped() else 404, "puzzle")


@routes.add("GET", "/g/{id}", 200, 404, media=_HTML)
@routes.add("GET", "/g/{id}/replay", 200, 404, media=_HTML)
async def game_page(request: Request) -> Response:
    """A game's page, which takes no seat by being opened."""
    try:
        table = await open_table(request, None)
    except NoSuchGame:
        return await _shell(request, 404)
    except (Unavailable, Corrupt):  # the page says so itself
        return await _shell(request, 200)
    return await _shell(request, 200, _preview_of(table.sitting))


@routes.add("GET", "/r/{id}/projector", 200, 404, media=_HTML)
@routes.add("GET", "/r/{id}/people", 200, 404, media=_HTML)
@routes.add("GET", "/r/{id}/book", 200, 404, media=_HTML)
@routes.add("GET", "/r/{id}", 200, 404, media=_HTML)
async def room_page(request: Request, node: Node, id: str) -> Response:
    """A room's page, which joins nobody by being opened."""
    with suppress(Unavailable, Corrupt):  # the page says so itself
        if not await node.rooms.exists(id):
            return await _shell(request, 404)
    return await _shell(request, 200, "room")


async def not_found(request: Request, error: Exception) -> Response:
    if request.method in ("GET", "HEAD") and not request.scope["path"].startswith(_NOT_PAGES):
        return await _shell(request, 404)
    return await error_response(request, error)


@routes.add("GET", "/sitemap.xml", media="application/xml")
async def sitemap(request: Request) -> Response:
    """The public pages, in every language."""
    return Response(request.app.state.site.sitemap(shared_origin(request)), media_type="application/xml")


@routes.add("GET", "/robots.txt", media="text/plain")
async def robots(request: Request) -> Response:
    """Rooms and games are not barred here, since a crawler must open a page to learn that it is not to be listed."""
    lines = "User-agent: *", "Disallow: /api/", "Disallow: /ws/", f"Sitemap: {shared_origin(request)}/sitemap.xml"
    return Response("\n".join(lines) + "\n", media_type="text/plain")


@routes.add("GET", "/static/{build}/{path:path}", media="*/*", free=True)
async def static(request: Request, build: str, path: str) -> Response:
    """One of the page's files."""
    site: Site = request.app.state.site
    if build == site.build and path == "kept.html":  # the page as a browser keeps it, which knows of no player
        kept = site.page(Asked(shared_origin(request), language_of(request), kept=True))
        return await _file_response(request, kept, "no-store")
    file = site.files.get(path)
    if file is None or build != site.build:
        raise HTTPException(404)
    return await _file_response(request, file, "public, max-age=31536000, immutable")


@routes.add("GET", "/sw.js", media="text/javascript", free=True)
async def service_worker(request: Request) -> Response:
    """The service worker. Its address outlasts every build."""
    return await _file_response(request, request.app.state.site.files["app/worker.js"], "no-cache")


@routes.add("GET", "/icon.png", media="image/png", free=True)
async def icon(request: Request) -> Response:
    """A notification's icon."""
    return await _file_response(request, request.app.state.site.files["pictures/icon-192.png"], "public, max-age=86400")


@routes.add("GET", "/r/{id}/qr.svg", media="image/svg+xml")
async def room_qr_code(request: Request, node: Node, id: str) -> Response:
    """A room's address as a QR code."""
    if not await node.rooms.exists(id):
        raise NoSuchRoom
    return Response(await qr_code(request, f"{shared_origin(request)}/r/{id}"), media_type="image/svg+xml")


@routes.add("GET", "/g/{id}/qr.svg", media="image/svg+xml")
async def game_qr_code(request: Request, id: str) -> Response:
    """A game's address as a QR code."""
    if not await node_of(request).store.games.exists(id):
        raise NoSuchGame
    return Response(await qr_code(request, f"{shared_origin(request)}/g/{id}"), media_type="image/svg+xml")


def _preview_of(sitting: Sitting) -> Preview:
    """No name, score or card: a chat app keeps its copy, even after a player is erased."""
    if isinstance(sitting.header.contest, DailyRun):
        return "daily"
    return "invitation" if sitting.status == "waiting" and sitting.kind.takes_invited else "game"


async def _shell(
    request: Request, status: int, preview: Preview = "site", *, public: str | None = None, language: str = ""
) -> Response:
    if stuck := _WITH_PUNCTUATION.fullmatch(request.scope["path"]):
        return RedirectResponse(stuck[1])
    known = False
    with suppress(Refusal, Unavailable, Corrupt):  # the page finds out by itself
        known = await cookie_holder(request) is not None
    site: Site = request.app.state.site
    reads, shares = (language, language) if language else (language_of(request), link_language(request))
    html = site.page(Asked(shared_origin(request), reads, public, preview, shares, known))
    response = await _file_response(request, html, "private, no-cache", status)
    if known:
        renew_cookie(request, response)
    return response


async def _file_response(request: Request, file: File, caching: str, status: int = 200) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    accepted = re.split(r"[\s,]+", request.headers.get("accept-encoding", ""))
    encoding = next((each for each in ("br", "gzip") if each in accepted), None)
    if not encoding or file.type in ("image/png", "image/jpeg"):
        return Response(file.body, status, headers, file.type)
    body = file.encoded.get(encoding) or await asyncio.to_thread(file.encode, encoding)
    return Response(body, status, headers | {"Content-Encoding": encoding}, file.type)
