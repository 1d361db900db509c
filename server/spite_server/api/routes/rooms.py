"""Routes about rooms."""

from functools import partial
from zoneinfo import ZoneInfo

from starlette.requests import Request

from ...node import Node
from ...protocol.answers import Done, GameId, NoteId
from ...protocol.book import Created, Heir, MemberChanges
from ...protocol.requests import NewDeal, NewName, NewNote, NewRoom, RoomChanges, Zone
from ...protocol.rooms import RoomDoor, RoomView
from ...rooms.views import RoomState
from ...runtime.zones import UTC
from ...sitting.people import Player
from ..callers import charge, expect_room_for_a_game, node_of, spend, spending_time
from ..endpoints import Endpoints
from ..limits import BOOK_ENTRIES, MEMBERS_IN_A_REQUEST, NEW_ROOMS, NOTES

routes = Endpoints()


@routes.add("POST", "/api/rooms", 201)
async def create_room(request: Request, node: Node, player: Player, body: NewRoom) -> GameId:
    """Makes a room, with you as its host."""
    spend(request, NEW_ROOMS, player.id)
    return {"id": await node.membership.create(player, body)}


@routes.add("GET", "/api/rooms/{id}")
async def room(request: Request, node: Node, viewer: str | None, id: str, zone: Zone = UTC) -> RoomView | RoomDoor:
    """The room; or if you are no member, only its name, its members' names and whether it is locked."""
    state = await _state(request, id, viewer)
    if viewer is None or viewer not in state.room.member_ids:
        return state.door(viewer)
    state = state._replace(record=state.record._replace(room=await node.rooms.visit(state.room, viewer)))
    return state.view(state.shared_view(), viewer, zone)


@routes.add("PATCH", "/api/rooms/{id}")
async def alter_room(
    request: Request, node: Node, player: Player, id: str, body: RoomChanges, zone: Zone = UTC
) -> RoomView:
    """Renames the room, changes its rules, locks it or hands it on."""
    await node.membership.alter(id, player.id, body)
    return await room_view(request, id, player.id, zone)


@routes.add("POST", "/api/rooms/{id}/join")
async def join_room(request: Request, node: Node, player: Player, id: str, zone: Zone = UTC) -> RoomView:
    """Makes you a member."""
    await node.membership.join(id, player)
    return await room_view(request, id, player.id, zone)


@routes.add("POST", "/api/rooms/{id}/games")
async def deal(request: Request, node: Node, player: Player, id: str, body: NewDeal) -> GameId:
    """Your unfinished game here; or the one that waits, with you seated; or a new one."""
    spend_on_it = partial(expect_room_for_a_game, request, player)
    if body.here:
        return {"id": await node.one_device.deal(id, player.id, body, spend_on_it)}
    return {"id": await node.dealer.deal(id, player.id, [each or "" for each in body.others or ()], spend_on_it)}


@routes.add("POST", "/api/rooms/{id}/members", 201)
async def add_guest(request: Request, node: Node, player: Player, id: str, body: NewName) -> Created:
    """Adds a guest: a member who has no device."""
    spend(request, BOOK_ENTRIES, player.id)
    return {"id": await node.membership.add_guest(id, player.id, body.name)}


@routes.add("PATCH", "/api/rooms/{id}/members/{member}")
async def alter_member(
    request: Request, node: Node, player: Player, id: str, member: str, body: MemberChanges, zone: Zone = UTC
) -> RoomView:
    """Makes a member a co-host or a plain member, sets their head start, or renames a guest."""
    await node.membership.alter_member(id, member, player.id, body)
    return await room_view(request, id, player.id, zone)


@routes.add("POST", "/api/rooms/{id}/members/{member}/merge")
async def merge(
    request: Request, node: Node, player: Player, id: str, member: str, body: Heir, zone: Zone = UTC
) -> RoomView:
    """Gives all that this member has played to another, who is the same person."""
    with spending_time(request, BOOK_ENTRIES, player.id):
        await node.merging.merge(id, member, body.into, player.id)
    return await room_view(request, id, player.id, zone)


@routes.add("DELETE", "/api/rooms/{id}/members/{member}")
async def remove_member(node: Node, player: Player, id: str, member: str) -> Done:
    """Removes a member. With your own id, you leave."""
    await node.membership.remove(id, member, player.id)
    return {}


@routes.add("DELETE", "/api/rooms/{id}/removed/{member}")
async def let_back(node: Node, player: Player, id: str, member: str) -> Done:
    """Lets someone who was removed join again."""
    await node.membership.let_back(id, member, player.id)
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


async def room_view(request: Request, room_id: str, player_id: str, zone: ZoneInfo) -> RoomView:
    state = await _state(request, room_id, player_id)
    return state.view(state.shared_view(), player_id, zone)


async def _state(request: Request, room_id: str, viewer: str | None) -> RoomState:
    reader = node_of(request).room_reader
    state = await reader.state(await reader.record(room_id, whole=viewer is not None))
    charge(request, (len(state.room.everyone) + len(state.games)) / MEMBERS_IN_A_REQUEST, viewer)
    return state
