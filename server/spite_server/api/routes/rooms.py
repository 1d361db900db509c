"""Routes about rooms."""

from functools import partial
from zoneinfo import ZoneInfo

from starlette.requests import Request

from ...node import Node
from ...protocol.answers import Done, GameId, NoteId
from ...protocol.refusal import NoSuchRoom
from ...protocol.requests import NewDeal, NewNote, NewRoom, Page, RoomChanges, Zone
from ...protocol.rooms import RoomDoor, RoomPast, RoomView
from ...rooms.views import Glance
from ...runtime.zones import UTC
from ...sitting.people import Player
from ..callers import charge, expect_room_for_a_game, node_of, spend
from ..endpoints import Endpoints
from ..limits import MEMBERS_IN_A_REQUEST, NEW_ROOMS, NOTES

routes = Endpoints()


@routes.add("POST", "/api/rooms", 201)
async def create_room(request: Request, node: Node, player: Player, body: NewRoom) -> GameId:
    """Makes a room, with you as its host."""
    spend(request, NEW_ROOMS, player.id)
    return {"id": await node.rooms.create(player.id, body)}


@routes.add("GET", "/api/rooms/{id}")
async def room(request: Request, node: Node, viewer: str | None, id: str, zone: Zone = UTC) -> RoomView | RoomDoor:
    """The room; or if you are no member, only its name, its members' names and whether it is locked."""
    glance = await _glance(request, id, viewer)
    if viewer is None or viewer not in glance.room.member_ids:
        return glance.door(viewer)
    await node.rooms.visit(id, viewer)
    return (await node.room_views.picture(glance)).view(viewer, zone)


@routes.add("PATCH", "/api/rooms/{id}")
async def alter_room(
    request: Request, node: Node, player: Player, id: str, body: RoomChanges, zone: Zone = UTC
) -> RoomView:
    """Renames the room, changes its rules, locks it or hands it on."""
    await node.rooms.alter(id, player.id, body)
    return await _view(request, id, player.id, zone)


@routes.add("POST", "/api/rooms/{id}/join")
async def join_room(request: Request, node: Node, player: Player, id: str, zone: Zone = UTC) -> RoomView:
    """Makes you a member."""
    await node.rooms.join(id, player.id)
    return await _view(request, id, player.id, zone)


@routes.add("POST", "/api/rooms/{id}/games")
async def deal(request: Request, node: Node, player: Player, id: str, body: NewDeal) -> GameId:
    """Your unfinished game here; or the one that waits, with you seated; or a new one."""
    now = await node.rooms.visit(id, player.id)
    return {
        "id": await node.dealer.deal(id, now, player.id, body.others, partial(expect_room_for_a_game, request, player))
    }


@routes.add("GET", "/api/rooms/{id}/past")
async def past(request: Request, node: Node, player: Player, id: str, page: Page = 1) -> RoomPast:
    """The room's past games."""
    answer = await node.room_views.past(id, await node.rooms.visit(id, player.id), page)
    charge(request, answer["total"] / MEMBERS_IN_A_REQUEST, player.id)
    return answer


@routes.add("DELETE", "/api/rooms/{id}/score")
async def start_afresh(node: Node, player: Player, id: str) -> Done:
    """Sets everyone's points, matches and wins to 0."""
    await node.rooms.start_afresh(id, player.id)
    return {}


@routes.add("DELETE", "/api/rooms/{id}/members/{member}")
async def remove_member(node: Node, player: Player, id: str, member: str) -> Done:
    """Removes a member. With your own id, you leave."""
    await node.rooms.remove(id, member, player.id)
    return {}


@routes.add("DELETE", "/api/rooms/{id}/removed/{member}")
async def let_back(node: Node, player: Player, id: str, member: str) -> Done:
    """Lets someone who was removed join again."""
    await node.rooms.let_back(id, member, player.id)
    return {}


@routes.add("POST", "/api/rooms/{id}/notes", 201)
async def write_note(request: Request, node: Node, player: Player, id: str, body: NewNote) -> NoteId:
    """Writes a note."""
    spend(request, NOTES, player.id)
    return {"id": await node.notes.write(id, player.id, body.text)}


@routes.add("DELETE", "/api/rooms/{id}/notes/{note}")
async def delete_note(node: Node, player: Player, id: str, note: str) -> Done:
    """Deletes a note of yours, or as the host, anyone's."""
    await node.notes.delete(id, note, player.id)
    return {}


async def _glance(request: Request, room_id: str, viewer: str | None) -> Glance:
    if not (glance := await node_of(request).room_views.glance(room_id)):
        raise NoSuchRoom
    charge(request, (len(glance.people) + len(glance.games)) / MEMBERS_IN_A_REQUEST, viewer)
    return glance


async def _view(request: Request, room_id: str, player_id: str, zone: ZoneInfo) -> RoomView:
    return (await node_of(request).room_views.picture(await _glance(request, room_id, player_id))).view(player_id, zone)
