"""Who is asking: a program by its Bearer token, or a browser by its cookie."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from ..clock import SECOND
from ..play.node import Node
from ..play.refusal import Refusal
from ..store import keys
from ..store.players import Player
from .limits import NEW_GAMES, OPEN_GAMES, REQUESTS, Limit, Limits, RateLimited

COOKIE = "spite_token"


def node_of(connection: HTTPConnection) -> Node:
    node: Node = connection.app.state.node
    return node


def limits_of(connection: HTTPConnection) -> Limits:
    limits: Limits = connection.app.state.limits
    return limits


def spend(connection: HTTPConnection, limit: Limit, player_id: str | None = None) -> None:
    limits_of(connection).spend(limit, address=connection.scope["address"], player=player_id)


async def caller(connection: HTTPConnection) -> Player | None:
    """Counts the request: against the address before Redis is asked, and then against the player."""
    spend(connection, REQUESTS)
    if player := await _token_holder(connection):
        try:
            limits_of(connection).spend(REQUESTS, player=player.id)
        except RateLimited:
            limits_of(connection).adjust(REQUESTS, connection.scope["address"], -1)  # or one pupil shuts out the class
            raise
    return player


async def _token_holder(connection: HTTPConnection) -> Player | None:
    """A wrong Bearer token is a mistake to report; a cookie that has outlived its player is just no one."""
    players = node_of(connection).players
    scheme, _, token = connection.headers.get("authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer":  # any other scheme is for a proxy in front
        if player := await players.holder_of(token.strip()):
            return player
        raise Refusal("unauthorized", "The server does not know this token.")
    if cookie := connection.cookies.get(COOKIE):
        expect_own_origin(connection)
        return await players.holder_of(cookie)
    return None


async def caller_id(connection: HTTPConnection) -> str | None:
    player = await caller(connection)
    return player.id if player else None


async def known_caller(connection: HTTPConnection) -> Player:
    if player := await caller(connection):
        return player
    raise Refusal("unauthorized", "This needs a token: get one from POST /api/players.")


async def expect_room_for_a_game(connection: HTTPConnection, player: Player) -> None:
    spend(connection, NEW_GAMES, player.id)
    if limits_of(connection).enforced and await node_of(connection).store.games.count_open(player.id) >= OPEN_GAMES:
        raise RateLimited(f"You have {OPEN_GAMES} unfinished games. Finish or resign one first.", 60)


def expect_person(player: Player) -> None:
    if player.bot:
        raise Refusal("forbidden", "A bot may play friends and the CPU, but not strangers or the daily race.")


def expect_own_origin(connection: HTTPConnection) -> None:
    """SameSite does not cover another port or subdomain of the same site. Programs send no Origin."""
    origin = connection.headers.get("origin")
    if origin is not None and origin.partition("://")[2].lower() != connection.headers.get("host", "").lower():
        raise Refusal("forbidden", "This request comes from another site: its Origin is not this server's Host.")


def set_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    secure = connection.scope["scheme"] == "https"
    response.set_cookie(COOKIE, token, max_age=keys.PLAYER_KEPT // SECOND, secure=secure, httponly=True, samesite="lax")


def renew_cookie(connection: HTTPConnection, response: Response) -> None:
    token = connection.cookies.get(COOKIE, "")
    if token and token.isascii():
        set_cookie(connection, response, token)
