"""Routes about games."""

from starlette.requests import Request
from starlette.responses import Response

from ...lobby import invitations
from ...node import Node
from ...protocol.answers import (
    Done,
    GameId,
    GameNow,
    GameRecord,
    Games,
    HintAt,
    Log,
    Rematch,
    Replay,
    ReviewSoFar,
    Seated,
)
from ...protocol.requests import NewGame
from ...sitting.history import History
from ...sitting.people import Player
from ..callers import expect_room_for_a_game, limits_of, node_of, spend
from ..endpoints import Endpoints
from ..limits import HINTS, REQUESTS, REVIEWS

routes = Endpoints()


@routes.add("POST", "/api/games", 201)
async def create(request: Request, node: Node, player: Player, body: NewGame) -> GameId:
    """Starts a game, an invitation or a search."""
    await expect_room_for_a_game(request, player)
    return {"id": await node.new_games.start(player, body)}


@routes.add("GET", "/api/games")
async def to_watch(node: Node, viewer: str | None) -> Games:
    """The games to watch."""
    return {"games": await node.watching.summaries(viewer)}


@routes.add("POST", "/api/featured")
async def featured(node: Node, viewer: str | None) -> GameId:
    """The best game to watch."""
    return {"id": await node.watching.featured()}


@routes.add("GET", "/api/games/{id}")
async def state(node: Node, viewer: str | None, id: str) -> GameNow:
    """The game's version, and your view."""
    table = await node.tables.open(id)
    await node.secrecy.expect_may_see(table.sitting, viewer)
    return {"v": table.sitting.v, "state": table.view(table.sitting.seat_of(viewer))}


@routes.add("POST", "/api/games/{id}/join")
async def join(request: Request, node: Node, player: Player, id: str) -> Seated:
    """Takes the free seat."""
    table = await node.tables.open(id)
    if table.sitting.status == "waiting" and player.id not in table.sitting.people:
        await expect_room_for_a_game(request, player)
    return {"seat": await invitations.join(table, player.id)}


@routes.add("POST", "/api/games/{id}/withdraw")
async def withdraw(node: Node, player: Player, id: str) -> Done:
    """Ends your invitation or search."""
    await invitations.withdraw(await node.tables.open(id), player.id)
    return {}


@routes.add("POST", "/api/games/{id}/rematch")
async def offer_rematch(request: Request, node: Node, player: Player, id: str) -> Rematch:
    """Offers a rematch, or agrees to one."""
    table = await node.tables.open(id)
    if not await node.rematches.has_started(id):
        await expect_room_for_a_game(request, player)
    return await node.rematches.offer(table, player.id)


@routes.add("DELETE", "/api/games/{id}/rematch")
async def decline_rematch(node: Node, player: Player, id: str) -> Rematch:
    """Takes back your offer of a rematch, or declines another's."""
    return await node.rematches.decline((await node.tables.open(id)).sitting, player.id)


@routes.add("POST", "/api/games/{id}/hint")
async def hint(request: Request, node: Node, player: Player, id: str) -> HintAt:
    """The coach's move for you."""
    spend(request, HINTS, player.id)
    return await node.coach.hint(await node.tables.open(id), player.id)


@routes.add("POST", "/api/games/{id}/review", 200, 202)
async def review(request: Request, response: Response, node: Node, player: Player, id: str) -> ReviewSoFar:
    """The review of your side of a finished game. While the status is 202, ask again."""
    table = await node.tables.open(id)
    answer = await node.coach.review(table.sitting, player.id, lambda: spend(request, REVIEWS, player.id))
    if answer["done"] < answer["total"]:
        response.status_code = 202
    return answer


@routes.add("GET", "/api/games/{id}/log")
async def log(request: Request, node: Node, viewer: str | None, id: str) -> Log:
    """The events of every change so far."""
    return await node.histories.log(await _history(request, id), viewer)


@routes.add("GET", "/api/games/{id}/record")
async def record(request: Request, node: Node, viewer: str | None, id: str) -> GameRecord:
    """The record of a finished game, with its seed."""
    return await node.histories.record(await _history(request, id))


@routes.add("GET", "/api/games/{id}/replay")
async def replay(request: Request, node: Node, viewer: str | None, id: str) -> Replay:
    """A finished game's first view, and a patch for each move."""
    return await node.histories.replay(await _history(request, id), viewer)


async def _history(request: Request, game_id: str) -> History:
    history = await node_of(request).histories.load(game_id)
    limits_of(request).adjust(REQUESTS, request.scope["address"], history.sitting.v / 50)  # it costs by its length
    return history
