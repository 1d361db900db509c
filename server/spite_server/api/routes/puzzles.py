"""Routes about puzzles."""

from starlette.requests import Request

from ...node import Node
from ...protocol.answers import Puzzles, PuzzleTried, PuzzleView
from ...protocol.requests import Line
from ...sitting.people import Player
from ..callers import spend
from ..endpoints import Endpoints
from ..limits import PUZZLES

_BATCH = 20

routes = Endpoints()


@routes.add("GET", "/api/puzzles")
async def batch(node: Node, player: Player) -> Puzzles:
    """Your rating, and twenty puzzles near it that you have not tried, to take where there is no connection."""
    return await node.puzzles.next_for(player.id, _BATCH)


@routes.add("GET", "/api/puzzles/next")
async def next_puzzle(node: Node, player: Player) -> PuzzleView:
    """A puzzle that you have not tried, near your rating."""
    return (await node.puzzles.next_for(player.id, 1))["puzzles"][0]


@routes.add("GET", "/api/puzzles/{id}")
async def puzzle(node: Node, id: str) -> PuzzleView:
    """One puzzle, without its solution."""
    return await node.puzzles.one(id)


@routes.add("POST", "/api/puzzles/{id}/try")
async def try_puzzle(request: Request, node: Node, player: Player, id: str, body: Line) -> PuzzleTried:
    """Whether your line solves it. Only your first try changes your rating."""
    spend(request, PUZZLES, player.id)
    return await node.puzzles.judge(player, id, body.moves)
