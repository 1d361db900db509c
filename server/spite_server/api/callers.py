"""Who is asking: a program by its Bearer token, or a browser by its cookie."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection
from starlette.responses import Response

from ..node import Node
from ..players.leaving import UNSEEN_KEPT
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import SECOND
from ..runtime.ids import digest
from ..runtime.languages import language_among
from ..sitting.people import Player
from ..tables.table import Table
from .limits import (
    CHANGES_IN_A_REQUEST,
    NEW_GAMES,
    OPEN_GAMES,
    REQUESTS,
    SECONDS_IN_AN_ENTRY,
    Limit,
    Limits,
    RateLimited,
)

COOKIE = "spite_token"
BROWSER_COOKIE = "spite_browser"
"""A random key that the page sets for a while. It shows that a second tab, or a second try, is the same browser."""
MEANT_PLAYER = "spite-player"
"""The header in which a page names the player that it shows, since another tab may have changed the cookie."""


def node_of(connection: HTTPConnection) -> Node:
    node: Node = connection.app.state.node
    return node


def limits_of(connection: HTTPConnection) -> Limits:
    limits: Limits = connection.app.state.limits
    return limits


def spend(connection: HTTPConnection, limit: Limit, player_id: str | None = None) -> None:
    limits_of(connection).spend(limit, address=connection.scope["address"], player=player_id)


def charge(connection: HTTPConnection, requests: float, player_id: str | None) -> None:
    limits_of(connection).charge(REQUESTS, requests, address=connection.scope["address"], player=player_id)


@contextmanager
def spending_time(connection: HTTPConnection, limit: Limit, player_id: str) -> Iterator[None]:
    """For a write that takes long in a few rooms, and meanwhile keeps all other writers waiting."""
    spend(connection, limit, player_id)
    began = time.monotonic()
    try:
        yield
    finally:
        more = (time.monotonic() - began) // SECONDS_IN_AN_ENTRY
        limits_of(connection).charge(limit, more, address=connection.scope["address"], player=player_id)


async def caller(connection: HTTPConnection) -> Player | None:
    """Counts the request: against the address before a store is asked, and then against the player."""
    limits = limits_of(connection)
    try:
        spend(connection, REQUESTS)
    except RateLimited:
        return await _from_reserve(connection)
    if player := await _token_holder(connection):
        try:
            limits.spend(REQUESTS, player=player.id)
        except RateLimited:
            charge(connection, -1, None)  # or one pupil shuts out the class
            limits.spend(REQUESTS, player=player.id, seated=await _is_about_own_game(connection, player))
    return player


async def spend_on_a_page(connection: HTTPConnection) -> None:
    """For a request that needs no player, though one who sits at its game is never kept out."""
    try:
        spend(connection, REQUESTS)
    except RateLimited:
        await _from_reserve(connection)


async def _from_reserve(connection: HTTPConnection) -> Player | None:
    player = await _token_holder(connection) if "id" in connection.path_params else None
    seated = player is not None and await _is_about_own_game(connection, player)
    limits_of(connection).spend(
        REQUESTS, address=connection.scope["address"], player=player.id if player else None, seated=seated
    )
    return player


async def _is_about_own_game(connection: HTTPConnection, player: Player) -> bool:
    game_id = connection.path_params.get("id")
    return game_id is not None and await node_of(connection).open_games.includes(player.id, game_id)


async def open_table(connection: HTTPConnection, player_id: str | None) -> Table:
    """The one that the path names. Whoever has it read from the store pays by its length."""
    tables, game_id = node_of(connection).tables, connection.path_params["id"]
    was_cached = tables.is_cached(game_id)
    table = await tables.open(game_id)
    if not was_cached:
        charge(connection, table.sitting.v / CHANGES_IN_A_REQUEST, player_id)
    return table


async def _token_holder(connection: HTTPConnection) -> Player | None:
    """A wrong Bearer token is a mistake to report; a cookie that has outlived its player is just no one."""
    if (token := bearer_of(connection)) is not None:
        if player := await node_of(connection).accounts.holder_of(token):
            return player
        raise Refusal(Code.UNAUTHORIZED, "The server does not know this token.")
    if connection.cookies.get(COOKIE):
        expect_own_origin(connection)
    return await cookie_holder(connection)


def bearer_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None  # any other scheme is for a proxy in front


def token_of(connection: HTTPConnection) -> str:
    return bearer_of(connection) or connection.cookies.get(COOKIE, "")


def language_of(request: HTTPConnection) -> str:
    return language_among(request.headers.get("accept-language"))


def device_of(connection: HTTPConnection) -> str:
    """A device is known by its token's digest."""
    return digest(token_of(connection))


async def caller_id(connection: HTTPConnection) -> str | None:
    player = await caller(connection)
    return player.id if player else None


async def known_caller(connection: HTTPConnection) -> Player:
    if not (player := await caller(connection)):
        raise Refusal(Code.UNAUTHORIZED, "This needs a token: get one from POST /api/players.")
    if MEANT_PLAYER in connection.headers:
        expect_meant(connection, player)
    return player


async def cookie_holder(connection: HTTPConnection) -> Player | None:
    cookie = connection.cookies.get(COOKIE)
    return await node_of(connection).accounts.holder_of(cookie) if cookie else None


def is_browser(connection: HTTPConnection) -> bool:
    """Of a POST: a program may keep cookies too, but it sends no Origin."""
    return "origin" in connection.headers


def browser_key(connection: HTTPConnection) -> str | None:
    """Its digest."""
    key = connection.cookies.get(BROWSER_COOKIE, "")
    return digest(key) if re.fullmatch("[0-9a-f]{32}", key) else None


def expect_meant(connection: HTTPConnection, player: Player) -> None:
    if connection.headers.get(MEANT_PLAYER, "").strip() != player.id:
        raise Refusal(Code.OTHER_PLAYER, "This browser is another player than the one that Spite-Player names.")


async def expect_room_for_a_game(connection: HTTPConnection, player: Player) -> None:
    spend(connection, NEW_GAMES, player.id)
    most = limits_of(connection).scaled(OPEN_GAMES)
    if most < math.inf and await node_of(connection).open_games.count(player.id) >= most:
        raise RateLimited(f"You have {most:.0f} unfinished games. Finish or resign one first.", 60)


def expect_own_origin(connection: HTTPConnection) -> None:
    """SameSite does not cover another port or subdomain of the same site. Programs send no Origin."""
    origin = connection.headers.get("origin")
    if origin is not None and origin.partition("://")[2].lower() != connection.headers.get("host", "").lower():
        raise Refusal(Code.FORBIDDEN, "This request comes from another site: its Origin is not this server's Host.")


def set_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    secure = connection.scope["scheme"] == "https"
    response.set_cookie(COOKIE, token, max_age=UNSEEN_KEPT // SECOND, secure=secure, httponly=True, samesite="lax")


def renew_cookie(connection: HTTPConnection, response: Response) -> None:
    """Only that of a living player: a slow answer must not put a dead cookie over one that another tab has just got."""
    token = connection.cookies.get(COOKIE, "")
    if token and token.isascii():
        set_cookie(connection, response, token)
