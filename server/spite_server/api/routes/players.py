"""Routes about the player."""

from contextlib import suppress
from urllib.parse import quote

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from ...database import Connection
from ...node import TELLERS, Node
from ...players.accounts import Arrival
from ...players.devices import device_name
from ...players.names import made_up_name
from ...players.own_data import own_data
from ...players.store import LINK_KEPT
from ...protocol.answers import CodeLink, DeviceLink, Devices, Done, Identity, Linked, Me, SignedIn, SignedOut
from ...protocol.book import Created
from ...protocol.refusal import Refusal
from ...protocol.requests import LinkCode, NewName, NewPlayer, NewReport
from ...reports import store as reports
from ...runtime.clock import SECOND
from ...sitting.people import Player
from ..callers import (
    COOKIE,
    browser_key,
    charge,
    cookie_holder,
    device_of,
    expect_meant,
    expect_own_origin,
    is_browser,
    language_of,
    limits_of,
    renew_cookie,
    set_cookie,
    spend,
    token_of,
)
from ..endpoints import JSON, Endpoints
from ..limits import DEVICE_LINKS, GAMES_IN_A_REQUEST, MEMBERS_IN_A_REQUEST, NEW_PLAYERS, OWN_DATA, REPORTS, WRONG_CODES
from ..links import qr_code, shared_origin

routes = Endpoints()


@routes.add("POST", "/api/players", 201, 200)
async def create_player(request: Request, response: Response, node: Node, body: NewPlayer) -> SignedIn:
    """Makes a player and a token."""
    expect_own_origin(request)  # or another site could replace a visitor's cookie, and so take their games away
    from_page = is_browser(request) and body == NewPlayer()
    present = await (cookie_holder(request) if from_page else _unless_banned(request))
    if present and from_page:  # a tab that has not heard of the player yet
        response.status_code = 200
        return {"id": present.id, "name": present.name}
    spend(request, NEW_PLAYERS)
    name = made_up_name(language_of(request)) if body.name is None else body.name
    player, token = await node.accounts.create(name, body.bot, _arrival(request, known_browser=from_page))
    if not present:
        set_cookie(request, response, token)
    return {**_identity(player), "token": token}


@routes.add("GET", "/api/me")
async def me(request: Request, response: Response, node: Node, player: Player) -> Me:
    """You, your unfinished games and your rooms."""
    renew_cookie(request, response)
    games = await node.open_games.summaries(player.id)
    rooms = await node.room_reader.summaries(player.id)
    members = sum(room["size"] for room in rooms)
    charge(request, (len(games) + len(rooms)) / GAMES_IN_A_REQUEST + members / MEMBERS_IN_A_REQUEST, player.id)
    has_a_score = any(
        room["played"] or any(each["wins"] or each["matches"] or each["points"] for each in room["leaders"])
        for room in rooms
    )
    return {
        **_identity(player),
        "games": games,
        "rooms": rooms,
        "recovery": await node.accounts.recovery_state(player.id, has_a_score),
    }


@routes.add("PATCH", "/api/me")
async def rename(node: Node, player: Player, body: NewName) -> Identity:
    """Changes your name."""
    return {"id": player.id, "name": await node.accounts.rename(player.id, body.name)}


@routes.add("DELETE", "/api/me")
async def erase(response: Response, node: Node, player: Player) -> Done:
    """Resigns your games, leaves your rooms, and removes your name, tokens, notes and results."""
    await node.leaving.erase(player.id)
    response.delete_cookie(COOKIE)
    return {}


@routes.add("GET", "/api/me/export")
async def export(request: Request, node: Node, player: Player) -> Response:
    """All that is stored about you, as a file."""
    spend(request, OWN_DATA, player.id)
    games = await node.open_games.summaries(player.id)

    def write(db: Connection) -> bytes:
        return to_json({**own_data(db, player.id, TELLERS), "unfinished_games": games}, indent=2)

    file = await node.database.at_length(node.database.reading, write)
    return Response(file, headers={"Content-Disposition": 'attachment; filename="your-data.json"'}, media_type=JSON)


@routes.add("POST", "/api/reports", 201)
async def report(request: Request, node: Node, player: Player, body: NewReport) -> Created:
    """Tells whoever runs this server of a name, a note or a fault."""
    spend(request, REPORTS, player.id)
    return {"id": await node.database.write(reports.add, player.id, body, node.clock())}


@routes.add("POST", "/api/me/links", 201)
async def offer_link(request: Request, node: Node, player: Player) -> DeviceLink:
    """Makes a link that lets one more device in."""
    spend(request, DEVICE_LINKS, player.id)
    code = await node.accounts.offer_link(player.id)
    return {**await _code_link(request, code), "seconds": LINK_KEPT // SECOND}


@routes.add("POST", "/api/me/recovery", 201)
async def make_recovery(request: Request, node: Node, player: Player) -> CodeLink:
    """Makes a code that brings you back on any device, in place of your last."""
    spend(request, DEVICE_LINKS, player.id)
    return await _code_link(request, await node.accounts.make_recovery(player.id, device_of(request)))


@routes.add("GET", "/api/me/devices")
async def devices(request: Request, node: Node, player: Player) -> Devices:
    """The devices that are signed in as you."""
    return {"devices": await node.accounts.devices(player.id, device_of(request))}


@routes.add("DELETE", "/api/me/devices")
async def sign_out_others(request: Request, node: Node, player: Player) -> SignedOut:
    """Signs out every device but this one, and ends whatever could let them in again."""
    return {"recovery_ended": True} if await node.accounts.sign_out_others(player.id, device_of(request)) else {}


@routes.add("POST", "/api/tokens/preview")
async def preview_link(request: Request, node: Node, body: LinkCode) -> Linked:
    """Whose link or recovery code this is."""
    expect_own_origin(request)
    spend(request, WRONG_CODES)
    player = await node.accounts.player_with(body.code, _arrival(request))
    limits_of(request).charge(WRONG_CODES, -1, address=request.scope["address"])
    linked: Linked = {"id": player.id, "name": player.name}
    if (
        is_browser(request)
        and (present := await _unless_banned(request))
        and await node.leaving.is_twin(present, player.id)
    ):
        linked["merges"] = True
    return linked


@routes.add("POST", "/api/tokens", 201)
async def redeem_link(request: Request, response: Response, node: Node, body: LinkCode) -> SignedIn:
    """Gives a further token of the player of a link or a recovery code."""
    linked = await preview_link(request, node, body)
    if is_browser(request) and (present := await _unless_banned(request)) and present.id != linked["id"]:
        expect_meant(request, present)
    player, token = await node.accounts.redeem(body.code, _arrival(request))
    with suppress(Refusal):
        if (replaced := await node.accounts.holder_of(token_of(request))) and replaced.id != player.id:
            await node.subscriptions.end(replaced.id, device_of(request), None)
            if "merges" in linked:
                await node.leaving.merge(replaced.id, player.id)
    set_cookie(request, response, token)
    return {**_identity(player), "token": token}


async def _unless_banned(request: Request) -> Player | None:
    with suppress(Refusal):
        return await cookie_holder(request)
    return None


async def _code_link(request: Request, code: str) -> CodeLink:
    url = f"{shared_origin(request)}/link#{code}"  # after the #, it reaches no log and no chat app's preview
    return {"code": code, "url": url, "qr": f"data:image/svg+xml,{quote(await qr_code(request, url))}"}


def _arrival(request: Request, *, known_browser: bool = True) -> Arrival:
    return Arrival(device_name(request.headers.get("user-agent", "")), browser_key(request) if known_browser else None)


def _identity(player: Player) -> Identity:
    return {"id": player.id, "name": player.name}
