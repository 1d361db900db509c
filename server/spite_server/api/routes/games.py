"""Routes about games."""

from contextlib import AbstractAsyncContextManager, nullcontext, suppress

from starlette.requests import Request
from starlette.responses import Response

from spite_engine.coach import Tried

from ...lobby import invitations
from ...lobby.watching import MOST_TO_WATCH
from ...node import Node
from ...protocol.answers import (
    Dealt,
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
from ...protocol.faults import Unavailable
from ...protocol.requests import LARGEST_RECORD, NewCpu, NewGame, NewRecord, NewTry, WhichSeat, read_body
from ...sitting.history import History
from ...sitting.outline import Outline
from ...sitting.people import Cpu, Player
from ...tables.table import Table
from ..callers import charge, expect_room_for_a_game, node_of, open_table, spend
from ..endpoints import Endpoints, body_of
from ..limits import CHANGES_IN_A_REQUEST, GAMES_IN_A_REQUEST, HINTS, RECORDS, REVIEWS, TRIES

_CPUS_OPENING = 0.25
"""In seconds: how long the answer to a new game waits for the CPUs that begin it."""

routes = Endpoints()


@routes.add("POST", "/api/games", 201)
async def create(request: Request, node: Node, player: Player, body: NewGame) -> Dealt:
    """Starts a game, an invitation or a search."""
    await expect_room_for_a_game(request, player)
    answer: Dealt = {"id": await node.new_games.start(player, body)}
    if body.with_state:
        with suppress(Unavailable):  # or the game would be asked for again, and dealt twice
            table = await node.tables.open(answer["id"])
            await table.await_a_person(_CPUS_OPENING)
            answer["v"], answer["state"] = table.sitting.v, table.view(table.sitting.seat_of(player.id))
    return answer


@routes.add("POST", "/api/records", 201, file=NewRecord)
async def hand_in(request: Request, node: Node, player: Player) -> GameId:
    """Books a game that was played on a device, if its record verifies."""
    spend(request, RECORDS, player.id)
    asked = read_body(await body_of(request, LARGEST_RECORD), NewRecord)
    asked, contest = await node.one_device.count_for(player.id, asked) if asked.room else (asked, None)
    game_id = await node.records.hand_in(player, asked, contest)
    if contest:
        await node.rooms.channels.announce(contest.room)
    return {"id": game_id}


@routes.add("GET", "/api/games")
async def to_watch(request: Request, node: Node, viewer: str | None) -> Games:
    """The games to watch."""
    games = await node.watching.summaries(viewer)
    charge(request, len(games) / GAMES_IN_A_REQUEST, viewer)
    return {"games": games}


@routes.add("POST", "/api/featured")
async def featured(request: Request, node: Node, viewer: str | None) -> GameId:
    """The best game to watch."""
    charge(request, MOST_TO_WATCH / GAMES_IN_A_REQUEST, viewer)
    return {"id": await node.watching.featured(viewer)}


@routes.add("GET", "/api/games/{id}")
async def state(request: Request, node: Node, viewer: str | None, seat: int | None = None) -> GameNow:
    """The game's version, and your view, or that of one of your seats."""
    table = await open_table(request, viewer)
    await node.secrecy.expect_may_see(table.sitting, viewer)
    return {"v": table.sitting.v, "state": table.view(table.sitting.asked_seat(viewer, seat))}


@routes.add("POST", "/api/games/{id}/join")
async def join(request: Request, node: Node, player: Player, body: WhichSeat) -> Seated:
    """Takes a free seat, or moves to another."""
    table = await open_table(request, player.id)
    async with _seating(node, table, player):
        if table.sitting.status == "waiting" and player.id not in table.sitting.people:
            await expect_room_for_a_game(request, player)
        return {"seat": await invitations.join(table, player.id, body.seat)}


@routes.add("POST", "/api/games/{id}/cpu")
async def add_cpu(request: Request, node: Node, player: Player, body: NewCpu) -> Seated:
    """Seats a CPU in your invitation."""
    table = await open_table(request, player.id)
    async with _seating(node, table, player):
        host_away = await node.presence.is_host_away(Outline.of(table.sitting))
        return {"seat": await invitations.add_cpu(table, player.id, body.seat, Cpu.latest(body.level), host_away)}


@routes.add("DELETE", "/api/games/{id}/cpu")
async def remove_cpu(request: Request, node: Node, player: Player, body: WhichSeat) -> Seated:
    """Frees a CPU's seat in your invitation."""
    table = await open_table(request, player.id)
    host_away = await node.presence.is_host_away(Outline.of(table.sitting))
    return {"seat": await invitations.remove_cpu(table, player.id, body.seat, host_away)}


@routes.add("POST", "/api/games/{id}/withdraw")
async def withdraw(request: Request, player: Player) -> Done:
    """Ends your invitation or search, or leaves your seat in another's."""
    await invitations.withdraw(await open_table(request, player.id), player.id)
    return {}


@routes.add("POST", "/api/games/{id}/standby")
async def stand_by(request: Request, node: Node, player: Player) -> Done:
    """Keeps your search from being paired until you ask for "anyone" again."""
    await node.strangers.stand_by((await open_table(request, player.id)).sitting, player.id)
    return {}


@routes.add("POST", "/api/games/{id}/rematch")
async def offer_rematch(request: Request, node: Node, player: Player, id: str) -> Rematch:
    """Offers a rematch, or agrees to one."""
    table = await open_table(request, player.id)
    if not await node.rematches.has_started(id):
        await expect_room_for_a_game(request, player)
    return await node.rematches.offer(table, player.id)


@routes.add("DELETE", "/api/games/{id}/rematch")
async def decline_rematch(request: Request, node: Node, player: Player) -> Rematch:
    """Takes back your offer of a rematch, or declines another's."""
    return await node.rematches.decline((await open_table(request, player.id)).sitting, player.id)


@routes.add("POST", "/api/games/{id}/hint")
async def hint(request: Request, node: Node, player: Player) -> HintAt:
    """The coach's move for you."""
    spend(request, HINTS, player.id)
    table = await open_table(request, player.id)
    advice = await node.coach.hint(table, player.id)
    await node.stakes.note_hint(table.sitting)
    return advice


@routes.add("POST", "/api/games/{id}/review", 200, 202)
async def review(
    request: Request, response: Response, node: Node, player: Player, seat: int | None = None
) -> ReviewSoFar:
    """The review of your side of a finished game. While the status is 202, ask again."""
    table = await open_table(request, player.id)
    answer = await node.coach.review(table.sitting, player.id, seat, lambda: spend(request, REVIEWS, player.id))
    if answer["done"] < answer["total"]:
        response.status_code = 202
    return answer


@routes.add("POST", "/api/games/{id}/try")
async def try_again(request: Request, node: Node, player: Player, body: NewTry) -> Tried:
    """How another line of yours in a finished game compares with the coach's."""
    spend(request, TRIES, player.id)
    sitting = (await open_table(request, player.id)).sitting
    charge(request, sitting.v / CHANGES_IN_A_REQUEST, player.id)  # the worker plays the game through
    return await node.coach.judge_try(sitting, player.id, body)


@routes.add("GET", "/api/games/{id}/log")
async def log(request: Request, node: Node, viewer: str | None, id: str) -> Log:
    """The events of every change so far."""
    return await node.histories.log(await _history(request, id, viewer), viewer)


@routes.add("GET", "/api/games/{id}/record")
async def record(request: Request, node: Node, viewer: str | None, id: str) -> GameRecord:
    """The record of a finished game, with its seed."""
    return await node.histories.record(await _history(request, id, viewer))


@routes.add("GET", "/api/games/{id}/replay")
async def replay(request: Request, node: Node, viewer: str | None, id: str, seat: int | None = None) -> Replay:
    """A finished game's first view, and a patch for each move."""
    return await node.histories.replay(await _history(request, id, viewer), viewer, seat)


def _seating(node: Node, table: Table, player: Player) -> AbstractAsyncContextManager[None]:
    sitting = table.sitting
    return (
        node.organisers.of(sitting.header.contest).seating(sitting, player.id)
        if sitting.status == "waiting"
        else nullcontext()
    )


async def _history(request: Request, game_id: str, viewer: str | None) -> History:
    history = await node_of(request).histories.load(game_id)
    charge(request, history.sitting.v / CHANGES_IN_A_REQUEST, viewer)
    return history
