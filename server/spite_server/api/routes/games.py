"""Routes about games."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spite_engine import Rules

from ...daily.runs import RACER
from ...protocol.requests import NewGame, read_body
from ...sitting.changes import Person
from ...sitting.history import History
from ...tables.cpu import cpu_sitter
from ..callers import caller_id, expect_person, expect_room_for_a_game, known_caller, limits_of, node_of, spend
from ..limits import HINTS, REQUESTS, REVIEWS


async def create(request: Request) -> Response:
    player = await known_caller(request)
    body = await read_body(request, NewGame)
    await expect_room_for_a_game(request, player)
    if body.opponent == "anyone":
        expect_person(player)
    lobby = node_of(request).lobby
    other = cpu_sitter(body.level or "medium") if body.opponent == "cpu" else None
    seats = (other, Person(player.id)) if body.seat else (Person(player.id), other)
    header = lobby.header(body.opponent, seats, body.rules or Rules())._replace(
        listed=body.opponent != "friend" if body.listed is None else body.listed, turn_seconds=body.turn_seconds
    )
    if body.seed is not None:
        header = header._replace(seed=body.seed, seeded=True)
    game_id = await (lobby.find_stranger(player.id, header) if body.opponent == "anyone" else lobby.create(header))
    return JSONResponse({"id": game_id}, 201)


async def featured(request: Request) -> Response:
    await caller_id(request)
    return JSONResponse({"id": await node_of(request).lobby.featured()})


async def to_watch(request: Request) -> Response:
    return JSONResponse({"games": await node_of(request).lobby.to_watch(await caller_id(request))})


async def state(request: Request) -> Response:
    player_id = await caller_id(request)
    table = await node_of(request).tables.open(request.path_params["id"])
    await node_of(request).secrecy.expect_may_see(table.match, player_id)
    return JSONResponse({"v": table.match.v, "state": table.view(table.match.seat_of(player_id))})


async def join(request: Request) -> Response:
    node, player = node_of(request), await known_caller(request)
    table = await node.tables.open(request.path_params["id"])
    if table.match.status == "waiting" and player.id not in table.match.people:
        await expect_room_for_a_game(request, player)
    return JSONResponse({"seat": await node.lobby.join(table, player.id)})


async def withdraw(request: Request) -> Response:
    player = await known_caller(request)
    await node_of(request).lobby.withdraw(request.path_params["id"], player.id)
    return JSONResponse({})


async def rematch(request: Request) -> Response:
    node, player = node_of(request), await known_caller(request)
    table = await node.tables.open(request.path_params["id"])
    if request.method == "DELETE":
        return JSONResponse(await node.rematches.decline(table.match, player.id))
    if not (await node.store.rematches.read(table.match.id)).game:
        await expect_room_for_a_game(request, player)
    return JSONResponse(await node.rematches.offer(table, player.id))


async def hint(request: Request) -> Response:
    node, player = node_of(request), await known_caller(request)
    spend(request, HINTS, player.id)
    return JSONResponse(await node.coach.hint(await node.tables.open(request.path_params["id"]), player.id))


async def review(request: Request) -> Response:
    node, player = node_of(request), await known_caller(request)
    table = await node.tables.open(request.path_params["id"])
    answer = await node.coach.review(table.match, player.id, lambda: spend(request, REVIEWS, player.id))
    return JSONResponse(answer, 200 if answer["done"] == answer["total"] else 202)


async def log(request: Request) -> Response:
    history, player_id = await _history(request)
    await node_of(request).secrecy.expect_may_see(history.match, player_id)
    return JSONResponse({"v": history.match.v, "log": history.log()})


async def record(request: Request) -> Response:
    node, (history, _) = node_of(request), await _history(request)
    if refusal := node.secrecy.seed_refusal(history.match):
        raise refusal
    return JSONResponse(history.record(await node.store.players.look_up(history.match.people)))


async def replay(request: Request) -> Response:
    node, (history, player_id) = node_of(request), await _history(request)
    match = history.match
    await node.secrecy.expect_may_see(match, player_id)
    if refusal := match.unplayed_refusal():
        raise refusal
    hands_open = node.secrecy.seed_refusal(match) is None
    seat = match.seat_of(player_id) if hands_open else RACER
    return JSONResponse(history.replay(seat, await node.store.players.look_up(match.people), hands_open=hands_open))


async def _history(request: Request) -> tuple[History, str | None]:
    player_id = await caller_id(request)
    history = await History.load(node_of(request).store.games, request.path_params["id"])
    limits_of(request).adjust(REQUESTS, request.scope["address"], history.match.v / 50)  # a replay costs by its length
    return history, player_id


routes = [
    Route("/api/games", to_watch),
    Route("/api/games", create, methods=["POST"]),
    Route("/api/games/{id}", state),
    Route("/api/games/{id}/join", join, methods=["POST"]),
    Route("/api/games/{id}/withdraw", withdraw, methods=["POST"]),
    Route("/api/games/{id}/rematch", rematch, methods=["POST", "DELETE"]),
    Route("/api/games/{id}/hint", hint, methods=["POST"]),
    Route("/api/games/{id}/review", review, methods=["POST"]),
    Route("/api/games/{id}/log", log),
    Route("/api/games/{id}/record", record),
    Route("/api/games/{id}/replay", replay),
    Route("/api/featured", featured, methods=["POST"]),
]
