"""Routes about a room's club evenings."""

from starlette.requests import Request
from starlette.responses import Response

from ...node import Node
from ...protocol.evenings import EveningView
from ...protocol.requests import MoreTime, NewEvening, NextRound, Separator, read_number
from ...rooms.standings import as_csv
from ...sitting.people import Player
from ..callers import charge, node_of, spend
from ..endpoints import Endpoints
from ..limits import MEMBERS_IN_A_REQUEST, ROUNDS
from ..links import link_language

routes = Endpoints()


@routes.add("POST", "/api/rooms/{id}/evening", 201)
async def start(request: Request, node: Node, player: Player, id: str, body: NewEvening) -> EveningView:
    """Starts an evening, and its first round."""
    spend(request, ROUNDS, player.id)
    await node.evenings.start(id, player.id, body)
    return await _view(request, id, player)


@routes.add("POST", "/api/rooms/{id}/evening/next")
async def next_round(request: Request, node: Node, player: Player, id: str, body: NextRound) -> EveningView:
    """Starts the next round."""
    spend(request, ROUNDS, player.id)
    await node.evenings.next_round(id, player.id, body.players)
    return await _view(request, id, player)


@routes.add("POST", "/api/rooms/{id}/evening/time")
async def add_time(request: Request, node: Node, player: Player, id: str, body: MoreTime) -> EveningView:
    """Makes this round longer."""
    await node.evenings.add_time(id, player.id, body.minutes)
    return await _view(request, id, player)


@routes.add("DELETE", "/api/rooms/{id}/evening/time")
async def end_round(request: Request, node: Node, player: Player, id: str) -> EveningView:
    """Ends this round, as if its time were up."""
    await node.evenings.end_round(id, player.id, and_evening=False)
    return await _view(request, id, player)


@routes.add("DELETE", "/api/rooms/{id}/evening")
async def stop(request: Request, node: Node, player: Player, id: str) -> EveningView:
    """Ends this round, and makes it the last."""
    await node.evenings.end_round(id, player.id, and_evening=True)
    return await _view(request, id, player)


@routes.add("GET", "/api/rooms/{id}/evening")
async def latest(request: Request, player: Player, id: str) -> EveningView:
    """The latest evening."""
    return await _view(request, id, player)


@routes.add("GET", "/api/rooms/{id}/evenings/{number}")
async def past(request: Request, player: Player, id: str, number: str) -> EveningView:
    """An evening, by its number."""
    return await _view(request, id, player, number)


@routes.add("GET", "/api/rooms/{id}/evenings/{number}/standings.csv", media="text/csv")
async def spreadsheet(request: Request, player: Player, id: str, number: str, separator: Separator = ",") -> Response:
    """An evening's standings."""
    view = await _view(request, id, player, number)
    headers = {"Content-Disposition": f'attachment; filename="evening-{view["number"]}.csv"'}
    return Response(as_csv(view, link_language(request), separator), headers=headers, media_type="text/csv")


async def _view(request: Request, room_id: str, player: Player, number: str | None = None) -> EveningView:
    wanted = None if number is None else read_number(number)
    view = await node_of(request).room_reader.evening(room_id, player.id, wanted)
    charge(request, len(view["standings"]) / MEMBERS_IN_A_REQUEST, player.id)
    return view
