"""Routes about the player."""

from contextlib import suppress
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...protocol.refusal import Refusal
from ...protocol.requests import DeviceLink, NewName, NewPlayer, read_body, read_page
from ...runtime.clock import SECOND
from ...store import keys
from ...store.players import Player
from ..callers import (
    COOKIE,
    browser_key,
    cookie_holder,
    expect_meant,
    expect_own_origin,
    is_browser,
    known_caller,
    node_of,
    renew_cookie,
    set_cookie,
    spend,
)
from ..limits import DEVICE_LINKS, NEW_PLAYERS, REQUESTS
from ..qr import qr_code
from .pages import shared_origin


async def create_player(request: Request) -> Response:
    spend(request, REQUESTS)
    expect_own_origin(request)  # or another site could replace a visitor's cookie, and so take their games away
    body = await read_body(request, NewPlayer)
    from_page = is_browser(request) and body == NewPlayer()
    present = await (cookie_holder(request) if from_page else _unless_banned(request))
    if present and from_page:  # a tab that has not heard of the player yet
        return JSONResponse(_shown(present))
    spend(request, NEW_PLAYERS)
    made = await node_of(request).players.create(body.name, body.bot, browser_key(request) if from_page else None)
    return _signed_in(request, *made, keeps_cookie=bool(present))


async def me(request: Request) -> Response:
    player = await known_caller(request)
    response = JSONResponse({**_shown(player), "games": await node_of(request).lobby.to_continue(player.id)})
    renew_cookie(request, response)
    return response


async def rename(request: Request) -> Response:
    player = await known_caller(request)
    body = await read_body(request, NewName)
    return JSONResponse(_shown(await node_of(request).players.rename(player, body.name)))


async def erase(request: Request) -> Response:
    await node_of(request).players.erase((await known_caller(request)).id)
    response = JSONResponse({})
    response.delete_cookie(COOKIE)
    return response


async def results(request: Request) -> Response:
    player = await known_caller(request)
    return JSONResponse(await node_of(request).players.results(player.id, read_page(request)))


async def offer_link(request: Request) -> Response:
    player = await known_caller(request)
    spend(request, DEVICE_LINKS, player.id)
    code = await node_of(request).players.offer_link(player.id)
    url = f"{shared_origin(request)}/link#{code}"  # after the #, it reaches no log and no chat app's preview
    qr = f"data:image/svg+xml,{quote(qr_code(url))}"
    return JSONResponse({"code": code, "url": url, "qr": qr, "seconds": keys.DEVICE_LINK_KEPT // SECOND}, 201)


async def preview_link(request: Request) -> Response:
    _, player = await _read_link(request)
    return JSONResponse(_shown(player))


async def redeem_link(request: Request) -> Response:
    code, player = await _read_link(request)
    if is_browser(request) and (present := await _unless_banned(request)) and present.id != player.id:
        expect_meant(request, present)
    return _signed_in(request, *await node_of(request).players.redeem_link(code, player.id, browser_key(request)))


async def _read_link(request: Request) -> tuple[str, Player]:
    spend(request, REQUESTS)
    expect_own_origin(request)
    code = (await read_body(request, DeviceLink)).code
    return code, await node_of(request).players.linked_player(code, browser_key(request))


async def _unless_banned(request: Request) -> Player | None:
    with suppress(Refusal):
        return await cookie_holder(request)
    return None


def _shown(player: Player) -> dict[str, str]:
    return {"id": player.id, "name": player.name}


def _signed_in(request: Request, player: Player, token: str, *, keeps_cookie: bool = False) -> Response:
    response = JSONResponse({**_shown(player), "token": token}, 201)
    if not keeps_cookie:
        set_cookie(request, response, token)
    return response


routes = [
    Route("/api/players", create_player, methods=["POST"]),
    Route("/api/me", me),
    Route("/api/me", rename, methods=["PATCH"]),
    Route("/api/me", erase, methods=["DELETE"]),
    Route("/api/me/results", results),
    Route("/api/me/links", offer_link, methods=["POST"]),
    Route("/api/tokens", redeem_link, methods=["POST"]),
    Route("/api/tokens/preview", preview_link, methods=["POST"]),
]
