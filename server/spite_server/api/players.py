"""Routes about the player."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from .callers import expect_own_origin, known_caller, node_of, renew_cookie, set_cookie
from .messages import NewName, NewPlayer, read_body


async def create_player(request: Request) -> Response:
    expect_own_origin(request)  # or another site could replace a visitor's cookie, and so take their games away
    body = await read_body(request, NewPlayer)
    player, token = await node_of(request).players.create(body.name)
    response = JSONResponse({**player._asdict(), "token": token}, 201)
    set_cookie(request, response, token)
    return response


async def me(request: Request) -> Response:
    player = await known_caller(request)
    response = JSONResponse({**player._asdict(), "games": await node_of(request).lobby.to_continue(player.id)})
    renew_cookie(request, response)
    return response


async def rename(request: Request) -> Response:
    player = await known_caller(request)
    body = await read_body(request, NewName)
    return JSONResponse((await node_of(request).players.rename(player, body.name))._asdict())


routes = [
    Route("/api/players", create_player, methods=["POST"]),
    Route("/api/me", me),
    Route("/api/me", rename, methods=["PATCH"]),
]
