"""Players' accounts. Only a token's digest is stored, so a copy of the store lets nobody in."""

from collections.abc import AsyncIterator
from hashlib import sha256

from ..runtime.clock import DAY, MINUTE
from ..sitting.people import Player
from ..store import Store, Write, keys
from ..store.feed import Follower
from ..store.scripts import Script
from ..store.standings import PastGame, Standing

TOKEN_KEPT = keys.PLAYER_KEPT
LINK_KEPT = 10 * MINUTE
_NEWCOMER_KEPT = 10 * MINUTE

_DEPARTURES = "spite:departures"
"""A channel: the id of each player who is erased or banned."""

_RENAME, _MOVE, _ADD_PLAYER, _ADD_TOKEN, _USE_LINK = (
    Script(name, package=__package__) for name in ("rename", "move_player", "add_player", "add_token", "use_link")
)


def _token(digest: str) -> str:
    """String: the player's id."""
    return f"spite:token:{digest}"


def _device_link(digest: str) -> str:
    """String: the player's id, when the link expires, and once it is used, the digest of that browser's key."""
    return f"spite:link:{digest}"


def _newcomer(digest: str) -> str:
    """String: the id of the player that was just made for the browser with this key."""
    return f"spite:newcomer:{digest}"


class Banned(Exception):
    pass


class AccountStore:
    def __init__(self, store: Store) -> None:
        self._link, self._feed, self._players = store.link, store.feed, store.players

    async def create(self, player: Player, browser: str | None) -> str:
        """Gives their id; or that of the player that this browser was given a moment ago."""
        script_keys = [keys.player(player.id), *([_newcomer(_digest(browser))] if browser else [])]
        args = player.id, player.name, int(player.bot), keys.PLAYER_KEPT, _NEWCOMER_KEPT, keys.player("%s")
        return str(await self._link.run(_ADD_PLAYER, script_keys, *args))

    async def add_token(self, player_id: str, token: str) -> Player | None:
        digest = _digest(token)
        script_keys = [keys.player(player_id), _token(digest)]
        await self._link.run(_ADD_TOKEN, script_keys, player_id, f"token:{digest}", keys.PLAYER_KEPT, _token("%s"))
        return (await self._players.look_up([player_id]))[player_id]

    async def holder_of(self, token: str) -> Player | None:
        """Counts as a visit."""
        token_key = _token(_digest(token))
        player_id, time_left = await self._link.calls(["GET", token_key], ["PTTL", token_key])
        if player_id is None:
            return None
        if not (player := (await self._players.look_up([player_id]))[player_id]):
            if await self.is_banned(player_id):
                raise Banned
            return None
        if time_left < keys.PLAYER_KEPT - DAY:  # once a day is enough, and spares most requests a write
            await self._link.calls(*(("PEXPIRE", key, keys.PLAYER_KEPT) for key in (token_key, keys.player(player_id))))
        return player

    async def rename(self, player_id: str, name: str) -> None:
        await self._link.run(_RENAME, [keys.player(player_id)], name)
        await self._players.nudge([player_id])

    async def everyone(self) -> AsyncIterator[Player]:
        prefix, cursor = keys.player(""), "0"
        while True:
            cursor, found = await self._link.call("SCAN", cursor, "MATCH", f"{prefix}*", "TYPE", "hash", "COUNT", 1000)
            for player in (await self._players.look_up([key.removeprefix(prefix) for key in found])).values():
                if player:
                    yield player
            if cursor == "0":
                return

    async def results(self, player_id: str) -> tuple[Standing, list[PastGame]]:
        """Read together, so that both count the same games."""
        standing, past = await self._link.transaction_when_full(
            ["HGET", keys.player(player_id), "standing"], ["LRANGE", keys.past_games(player_id), 0, -1]
        )
        return Standing.decode(standing or "{}"), list(map(PastGame.decode, past))

    async def offer_link(self, player_id: str, code: str, expires: int) -> None:
        key = _device_link(_digest(code))
        await self._link.call("SET", key, f"{player_id} {expires}", "PX", LINK_KEPT)

    async def linked_player(self, code: str, now: int, browser: str | None) -> Player | None:
        """`None` if the link is unknown, has expired, or was used by another browser."""
        stored = await self._link.call("GET", _device_link(_digest(code)))
        player_id, expires, *used_by = (stored or "nobody 0").split()
        if int(expires) <= now or used_by not in ([], [_digest(browser or "")]):
            return None
        return (await self._players.look_up([player_id]))[player_id]

    async def use_link(self, code: str, browser: str | None) -> bool:
        """From now on it works only for this browser, whose answer may get lost."""
        user = _digest(browser) if browser else ""
        return bool(await self._link.run(_USE_LINK, [_device_link(_digest(code))], user))

    async def is_banned(self, player_id: str) -> bool:
        return bool(await self._link.call("EXISTS", keys.banned(player_id)))

    def follow_departures(self, follower: Follower) -> None:
        self._feed.follow(_DEPARTURES, follower)

    async def erase(self, player_id: str, more: list[Write]) -> None:
        """Their games keep the bare id, which then names nobody."""
        fields = await self._link.call("HKEYS", keys.player(player_id))
        tokens = [_token(field.removeprefix("token:")) for field in fields if field.startswith("token:")]
        own = keys.player(player_id), keys.past_games(player_id), *tokens
        await self._link.transaction_when_full(["DEL", *own], *more, ["PUBLISH", _DEPARTURES, player_id])

    async def ban(self, player_id: str, more: list[Write]) -> None:
        await self._link.run(_MOVE, [keys.player(player_id), keys.banned(player_id)])
        await self._link.transaction_when_full(*more, ["PUBLISH", _DEPARTURES, player_id])

    async def unban(self, player_id: str) -> bool:
        return bool(await self._link.run(_MOVE, [keys.banned(player_id), keys.player(player_id)]))


def _digest(token: str) -> str:
    # A token or a link has 100 random bits or more, so a plain hash is enough: there is nothing to guess.
    return sha256(token.encode()).hexdigest()
