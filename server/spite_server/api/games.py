"""Routes about games."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spite_engine import Rules

from ..play.cpu import cpu_sitter
from ..play.history import History
from ..store.entries import Person
from .callers import caller_id, known_caller, node_of
from .messages import NewGame, read_body


async def create(request: Request) -> Response:
    player = await known_caller(request)
    body = await read_body(request, NewGame)
    other = cpu_sitter(body.level or "medium") if body.opponent == "cpu" else None
    listed = body.opponent != "friend" if body.listed is None else body.listed
    game_id = await node_of(request).lobby.create(
        body.opponent, (Person(player.id), other), body.rules or Rules(), listed=listed, seed=body.seed
    )
    return JSONResponse({"id": game_id}, 201)


async def to_watch(request: Request) -> Response:
    return JSONResponse({"games": await node_of(request).lobby.to_watch(await caller_id(request))})


async def state(request: Request) -> Response:
    player_id = await caller_id(request)
    table = await node_of(request).tables.open(request.path_params["id"])
    return JSONResponse({"v": table.match.v, "state": table.view(table.match.seat_of(player_id))})


async def join(request: Request) -> Response:
    player = await known_caller(request)
    return JSONResponse({"seat": await node_of(request).lobby.join(request.path_params["id"], player.id)})


async def withdraw(request: Request) -> Response:
    player = await known_caller(request)
    await node_of(request).lobby.withdraw(request.path_params["id"], player.id)
    return JSONResponse({})


async def rematch(request: Request) -> Response:
    node, player = node_of(request), await known_caller(request)
    table = await node.tables.open(request.path_params["id"])
    answer = node.rematches.offer if request.method == "POST" else node.rematches.decline
    return JSONResponse(await answer(table.match, player.id))


async def log(request: Request) -> Response:
    history = await _history(request)
    return JSONResponse({"v": history.match.v, "log": history.log()})


async def record(request: Request) -> Response:
    history = await _history(request)
    return JSONResponse(history.record(await node_of(request).store.players.names(history.match.people)))


async def _history(request: Request) -> History:
    await caller_id(request)  # a wrong token is refused on every route
    return await History.load(node_of(request).store.games, request.path_params["id"])


routes = [
    Route("/api/games", to_watch),
    Route("/api/games", create, methods=["POST"]),
    Route("/api/games/{id}", state),
    Route("/api/games/{id}/join", join, methods=["POST"]),
    Route("/api/games/{id}/withdraw", withdraw, methods=["POST"]),
    Route("/api/games/{id}/rematch", rematch, methods=["POST", "DELETE"]),
    Route("/api/games/{id}/log", log),
    Route("/api/games/{id}/record", record),
]
