"""Players' accounts. Only a token's digest is stored, so a copy of the store lets nobody in."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from ..runtime.clock import DAY, MINUTE
from ..runtime.ids import digest
from ..sitting.people import Player
from ..store import Store, Write, keys
from ..store.feed import Follower
from ..store.scripts import Script
from ..store.standings import PastGame, Standing

TOKEN_KEPT = keys.PLAYER_KEPT
LINK_KEPT = 10 * MINUTE
_NEWCOMER_KEPT = 10 * MINUTE
_RECOVERY_KEPT = 2 * keys.PLAYER_KEPT
"""It is renewed with the player, and must not lapse before them."""
_MOST_DEVICES = 50

_DEPARTURES = "spite:departures"
"""A channel: the id of each player who is erased or banned, or has signed a device out."""

_RENAME, _MOVE, _ADD_PLAYER, _ADD_TOKEN, _USE_LINK, _SET_RECOVERY = (
    Script(name, package=__package__)
    for name in ("rename", "move_player", "add_player", "add_token", "use_link", "set_recovery")
)


def _token(digest: str) -> str:
    """String: the player's id."""
    return f"spite:token:{digest}"


def _device_link(digest: str) -> str:
    """String: the player's id, when the link expires, and once it is used, the digest of that browser's key."""
    return f"spite:link:{digest}"


def _recovery(digest: str) -> str:
    """String: the player's id."""
    return f"spite:recovery:{digest}"


def _newcomer(digest: str) -> str:
    """String: the id of the player that was just made for the browser with this key."""
    return f"spite:newcomer:{digest}"


class StoredDevice(NamedTuple):
    digest: str
    name: str
    idle_for: int
    """To within a day."""


class Banned(Exception):
    pass


class AccountStore:
    def __init__(self, store: Store) -> None:
        self._link, self._feed, self._players = store.link, store.feed, store.players

    async def create(self, player: Player, browser: str | None) -> str:
        """Gives their id; or that of the player that this browser was given a moment ago."""
        script_keys = [keys.player(player.id), *([_newcomer(digest(browser))] if browser else [])]
        args = player.id, player.name, int(player.bot), keys.PLAYER_KEPT, _NEWCOMER_KEPT, keys.player("%s")
        return str(await self._link.run(_ADD_PLAYER, script_keys, *args))

    async def add_token(self, player_id: str, token: str, device_name: str) -> Player | None:
        args = player_id, f"token:{digest(token)}", device_name, TOKEN_KEPT, _token("%s"), _MOST_DEVICES
        await self._link.run(_ADD_TOKEN, [keys.player(player_id), _token(digest(token))], *args)
        return (await self._players.look_up([player_id]))[player_id]

    async def holder_of(self, token: str) -> Player | None:
        """Counts as a visit."""
        token_key = _token(digest(token))
        player_id, time_left = await self._link.calls(["GET", token_key], ["PTTL", token_key])
        if player_id is None:
            return None
        if not (player := (await self._players.look_up([player_id]))[player_id]):
            if await self.is_banned(player_id):
                raise Banned
            return None
        if time_left < keys.PLAYER_KEPT - DAY:  # once a day is enough, and spares most requests a write
            await self._link.calls(*(("PEXPIRE", key, keys.PLAYER_KEPT) for key in (token_key, keys.player(player_id))))
            if recovery := await self.recovery_of(player_id):
                await self._link.call("PEXPIRE", _recovery(recovery), _RECOVERY_KEPT)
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

    async def standing(self, player_id: str) -> Standing:
        return await self._players.standing(player_id)

    async def results(self, player_id: str) -> tuple[Standing, list[PastGame]]:
        """Read together, so that both count the same games."""
        standing, past = await self._link.transaction_when_full(
            ["HGET", keys.player(player_id), "standing"], ["LRANGE", keys.past_games(player_id), 0, -1]
        )
        return Standing.decode(standing or "{}"), list(map(PastGame.decode, past))

    async def offer_link(self, player_id: str, code: str, expires: int) -> None:
        key = _device_link(digest(code))
        await self._link.call("SET", key, f"{player_id} {expires}", "PX", LINK_KEPT)

    async def linked_player(self, code: str, now: int, browser: str | None) -> Player | None:
        """`None` if the link is unknown, has expired, or was used by another browser."""
        stored = await self._link.call("GET", _device_link(digest(code)))
        player_id, expires, *used_by = (stored or "nobody 0").split()
        if int(expires) <= now or used_by not in ([], [digest(browser or "")]):
            return None
        if int(expires) - LINK_KEPT <= int(await self._link.call("HGET", keys.player(player_id), "signed_out_at") or 0):
            return None
        return (await self._players.look_up([player_id]))[player_id]

    async def use_link(self, code: str, browser: str | None) -> bool:
        """From now on it works only for this browser, whose answer may get lost."""
        user = digest(browser) if browser else ""
        return bool(await self._link.run(_USE_LINK, [_device_link(digest(code))], user))

    async def set_recovery(self, player_id: str, code: str) -> None:
        await self._link.run(
            _SET_RECOVERY, [keys.player(player_id)], player_id, digest(code), _recovery("%s"), _RECOVERY_KEPT
        )

    async def note_holder(self, player_id: str, device: str, code: str) -> None:
        await self._link.call("HSET", keys.player(player_id), f"held:{device}", digest(code))

    async def recovery_of(self, player_id: str) -> str | None:
        """Its digest."""
        found: str | None = await self._link.call("HGET", keys.player(player_id), "recovery")
        return found

    async def recovered_player(self, code: str) -> Player | None:
        player_id = await self._link.call("GET", _recovery(digest(code)))
        return (await self._players.look_up([player_id]))[player_id] if player_id else None

    async def devices(self, player_id: str) -> list[StoredDevice]:
        fields = await self._link.call("HGETALL", keys.player(player_id))
        pairs = zip(fields[::2], fields[1::2], strict=True)
        names = {field.removeprefix("token:"): name for field, name in pairs if field.startswith("token:")}
        times_left = await self._link.calls(*(("PTTL", _token(each)) for each in names))
        found = zip(names.items(), times_left, strict=True)
        return [StoredDevice(each, name, TOKEN_KEPT - left) for (each, name), left in found if left > 0]

    async def sign_out(self, player_id: str, digests: list[str], now: int) -> bool:
        """Ends whatever could let them in again. True if the recovery code was among that."""
        key = keys.player(player_id)
        recovery, *held = await self._link.call("HMGET", key, "recovery", *(f"held:{each}" for each in digests))
        ended = recovery is not None and recovery in held
        await self._link.transaction_when_full(
            ["HDEL", key, *(f"{what}:{each}" for each in digests for what in ("token", "held")), *["recovery"] * ended],
            ["HSET", key, "signed_out_at", now],
            ["DEL", *map(_token, digests), *[_recovery(recovery)] * ended],
            ["PUBLISH", _DEPARTURES, player_id],
        )
        return ended

    async def is_banned(self, player_id: str) -> bool:
        return bool(await self._link.call("EXISTS", keys.banned(player_id)))

    def follow_departures(self, follower: Follower) -> None:
        self._feed.follow(_DEPARTURES, follower)

    async def erase(self, player_id: str, more: list[Write]) -> None:
        """Their games keep the bare id, which then names nobody."""
        tokens = [_token(device.digest) for device in await self.devices(player_id)]
        recovery = _recovery(await self.recovery_of(player_id) or "")
        own = keys.player(player_id), keys.past_games(player_id), recovery, *tokens
        await self._link.transaction_when_full(["DEL", *own], *more, ["PUBLISH", _DEPARTURES, player_id])

    async def ban(self, player_id: str, more: list[Write]) -> None:
        await self._link.run(_MOVE, [keys.player(player_id), keys.banned(player_id)])
        await self._link.transaction_when_full(*more, ["PUBLISH", _DEPARTURES, player_id])

    async def unban(self, player_id: str) -> bool:
        return bool(await self._link.run(_MOVE, [keys.banned(player_id), keys.player(player_id)]))
