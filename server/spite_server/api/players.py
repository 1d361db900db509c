"""Routes about the player."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..clock import SECOND
from ..store import keys
from ..store.players import Player
from .callers import COOKIE, expect_own_origin, known_caller, node_of, renew_cookie, set_cookie, spend
from .limits import DEVICE_LINKS, NEW_PLAYERS, REQUESTS
from .messages import DeviceLink, NewName, NewPlayer, read_body, read_page
from .pages import shared_origin
from .qr import qr_code


async def create_player(request: Request) -> Response:
    spend(request, REQUESTS)
    expect_own_origin(request)  # or another site could replace a visitor's cookie, and so take their games away
    body = await read_body(request, NewPlayer)
    spend(request, NEW_PLAYERS)
    return _signed_in(request, *await node_of(request).players.create(body.name, body.bot))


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


async def redeem_link(request: Request) -> Response:
    spend(request, REQUESTS)
    expect_own_origin(request)
    body = await read_body(request, DeviceLink)
    return _signed_in(request, *await node_of(request).players.redeem_link(body.code))


def _shown(player: Player) -> dict[str, str]:
    return {"id": player.id, "name": player.name}


def _signed_in(request: Request, player: Player, token: str) -> Response:
    response = JSONResponse({**_shown(player), "token": token}, 201)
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
]
