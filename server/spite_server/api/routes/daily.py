"""Routes about the daily race and the leaderboards."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...protocol.requests import read_page
from ...sitting.days import read_day
from ..callers import caller_id, expect_person, known_caller, node_of


async def enter(request: Request) -> Response:
    player = await known_caller(request)
    expect_person(player)
    game_id, day = await node_of(request).daily.enter(player.id)
    return JSONResponse({"id": game_id, "date": day})


async def day_board(request: Request) -> Response:
    node, player_id = node_of(request), await caller_id(request)
    day = read_day(request.path_params["date"], node.clock())
    board = await node.boards.daily(day, read_page(request), player_id)
    return JSONResponse(await node.daily.describe(day, player_id) | board)


async def streaks(request: Request) -> Response:
    return JSONResponse(await node_of(request).boards.streaks(read_page(request), await caller_id(request)))


async def ratings(request: Request) -> Response:
    return JSONResponse(await node_of(request).boards.ratings(read_page(request), await caller_id(request)))


routes = [
    Route("/api/daily", enter, methods=["POST"]),
    Route("/api/daily/{date}", day_board),
    Route("/api/leaderboards/streak", streaks),
    Route("/api/leaderboards/rating", ratings),
]
