"""Routes about a room's score book."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from ...node import Node
from ...protocol.answers import Done
from ...protocol.book import (
    Created,
    NewOpening,
    NewResult,
    NewSeason,
    OpeningView,
    SeasonNumber,
    Seasons,
    SeasonStarted,
    SeasonView,
    Stats,
    Year,
)
from ...protocol.book_file import LARGEST_FILE, BookFile
from ...protocol.requests import Page, Separator, Zone, read_number
from ...protocol.rooms import RoomPast, RoomView
from ...rooms.book import exporting, reading
from ...runtime.zones import UTC
from ...sitting.people import Player
from ..callers import charge, limits_of, spend, spending_time
from ..endpoints import JSON, Endpoints, body_of
from ..limits import BOOK_BYTES_IN_ONE, BOOK_ENTRIES, BOOK_FILES, MEMBERS_IN_A_REQUEST
from ..links import link_language
from .rooms import room_view

routes = Endpoints()


@routes.add("POST", "/api/rooms/{id}/results", 201)
async def write_in(request: Request, node: Node, player: Player, id: str, body: NewResult) -> Created:
    """Writes in a game that was played with real cards."""
    with spending_time(request, BOOK_ENTRIES, player.id):
        return {"id": await node.book.write_in(id, player.id, body)}


@routes.add("DELETE", "/api/rooms/{id}/results/{result}")
async def strike(request: Request, node: Node, player: Player, id: str, result: str) -> Done:
    """Strikes a result. It stays in the book, and counts for nothing."""
    with spending_time(request, BOOK_ENTRIES, player.id):
        await node.book.strike(id, result, player.id, struck=True)
    return {}


@routes.add("POST", "/api/rooms/{id}/results/{result}/restore")
async def restore(request: Request, node: Node, player: Player, id: str, result: str) -> Done:
    """Has a struck result count again."""
    with spending_time(request, BOOK_ENTRIES, player.id):
        await node.book.strike(id, result, player.id, struck=False)
    return {}


@routes.add("GET", "/api/rooms/{id}/opening")
async def opening(node: Node, player: Player, id: str) -> OpeningView:
    """The score that the members brought with them."""
    return await node.rooms.look(id, player.id, reading.opening)


@routes.add("PUT", "/api/rooms/{id}/opening")
async def set_opening(
    request: Request, node: Node, player: Player, id: str, body: NewOpening, zone: Zone = UTC
) -> RoomView:
    """Sets that score, in place of the last."""
    with spending_time(request, BOOK_ENTRIES, player.id):
        await node.book.set_opening(id, player.id, body)
    return await room_view(request, id, player.id, zone)


@routes.add("GET", "/api/rooms/{id}/past")
async def past(
    request: Request,
    node: Node,
    player: Player,
    id: str,
    page: Page = 1,
    year: Year | None = None,
    season: SeasonNumber | None = None,
    zone: Zone = UTC,
) -> RoomPast:
    """The room's results, newest first: all of them, or those of a year or a season."""
    span = reading.span_of(year, season, zone)
    answer = await node.rooms.look(id, player.id, partial(reading.past, reader=player.id, span=span, page=page))
    charge(request, len(answer["past"]) / MEMBERS_IN_A_REQUEST, player.id)
    return answer


@routes.add("GET", "/api/rooms/{id}/stats")
async def stats(
    request: Request,
    node: Node,
    player: Player,
    id: str,
    year: Year | None = None,
    season: SeasonNumber | None = None,
    zone: Zone = UTC,
) -> Stats:
    """Each member's and each pair's figures: of all time, a year or a season."""
    span = reading.span_of(year, season, zone)
    answer = await node.rooms.look(id, player.id, partial(reading.stats, reader=player.id, span=span, zone=zone))
    charge(request, (len(answer["members"]) + len(answer["pairs"]) / 10) / MEMBERS_IN_A_REQUEST, player.id)
    return answer


@routes.add("POST", "/api/rooms/{id}/seasons", 201)
async def start_season(request: Request, node: Node, player: Player, id: str, body: NewSeason) -> SeasonStarted:
    """Ends this season, and starts the next at 0. With `meetings` it is a league."""
    spend(request, BOOK_ENTRIES, player.id)
    return {"number": await node.book.start_season(id, player.id, body)}


@routes.add("DELETE", "/api/rooms/{id}/score")
async def start_afresh(request: Request, node: Node, player: Player, id: str) -> Done:
    """Starts a season with no name."""
    await start_season(request, node, player, id, NewSeason())
    return {}


@routes.add("GET", "/api/rooms/{id}/seasons")
async def seasons(request: Request, node: Node, player: Player, id: str) -> Seasons:
    """Every season with its standings, oldest first."""
    answer = await node.rooms.look(id, player.id, reading.seasons)
    charge(request, sum(len(each["standings"]) for each in answer["seasons"]) / 10 / MEMBERS_IN_A_REQUEST, player.id)
    return answer


@routes.add("GET", "/api/rooms/{id}/seasons/{number}")
async def season(request: Request, node: Node, player: Player, id: str, number: str) -> SeasonView:
    """One season, with a league's fixtures."""
    answer = await node.rooms.look(id, player.id, partial(reading.season, number=read_number(number)))
    charge(request, (len(answer["standings"]) + len(answer["fixtures"]) / 10) / MEMBERS_IN_A_REQUEST, player.id)
    return answer


@routes.add("GET", "/api/rooms/{id}/results.csv", media="text/csv")
async def spreadsheet(
    request: Request, node: Node, player: Player, id: str, separator: Separator = ",", zone: Zone = UTC
) -> Response:
    """Every result, oldest first."""
    spend(request, BOOK_FILES, player.id)
    work = partial(reading.as_csv, language=link_language(request), separator=separator, zone=zone)
    return _download(request, player, await node.rooms.look_at_length(id, player.id, work), "results.csv", "text/csv")


@routes.add("GET", "/api/rooms/{id}/export")
async def export(request: Request, node: Node, player: Player, id: str) -> Response:
    """The whole book, as a file that any server imports."""
    spend(request, BOOK_FILES, player.id)
    file = await node.rooms.look_at_length(id, player.id, exporting.export)
    return _download(request, player, file, "score-book.json", JSON)


@routes.add("POST", "/api/rooms/import", 201, file=BookFile)
async def import_room(request: Request, node: Node, player: Player) -> Created:
    """Makes a room from such a file. Everyone in it is a guest, and you are its host."""
    spend(request, BOOK_FILES, player.id)
    _charge_for(request, player, file := await body_of(request, LARGEST_FILE))
    return {"id": await node.importer.make_room(player, file)}


def _download(request: Request, player: Player, file: bytes, name: str, media: str) -> Response:
    _charge_for(request, player, file)
    return Response(file, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media)


def _charge_for(request: Request, player: Player, file: bytes) -> None:
    count = len(file) / BOOK_BYTES_IN_ONE
    limits_of(request).charge(BOOK_FILES, count, address=request.scope["address"], player=player.id)
