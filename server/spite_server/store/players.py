"""Players and their tokens. Only a token's digest is stored, so a copy of the store lets nobody in."""

from collections.abc import AsyncIterator
from hashlib import sha256
from typing import NamedTuple

from ..runtime.clock import DAY
from . import keys
from .channel import NUDGE
from .link import Command, Link, Script
from .standings import PastGame, Standing

_RENAME = Script("rename")
_MOVE = Script("move_player")
_ADD_PLAYER = Script("add_player")
_USE_LINK = Script("use_link")
_ADD_TOKEN = Script("add_token")


class Player(NamedTuple):
    id: str
    name: str
    bot: bool = False


class Banned(Exception):
    pass


class PlayerStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(self, player: Player, browser: str | None) -> str:
        """Gives their id; or that of the player that this browser was given a moment ago."""
        script_keys = [keys.player(player.id), *([keys.newcomer(_digest(browser))] if browser else [])]
        args = player.id, player.name, int(player.bot), keys.PLAYER_KEPT, keys.NEWCOMER_KEPT, keys.player("%s")
        return str(await self._link.run(_ADD_PLAYER, script_keys, *args))

    async def add_token(self, player_id: str, token: str) -> Player | None:
        digest = _digest(token)
        script_keys = [keys.player(player_id), keys.token(digest)]
        await self._link.run(_ADD_TOKEN, script_keys, player_id, f"token:{digest}", keys.PLAYER_KEPT, keys.token("%s"))
        return (await self.look_up([player_id]))[player_id]

    async def holder_of(self, token: str) -> Player | None:
        """Counts as a visit."""
        token_key = keys.token(_digest(token))
        player_id, time_left = await self._link.calls(["GET", token_key], ["PTTL", token_key])
        if player_id is None:
            return None
        if not (player := (await self.look_up([player_id]))[player_id]):
            if await self.is_banned(player_id):
                raise Banned
            return None
        if time_left < keys.PLAYER_KEPT - DAY:  # once a day is enough, and spares most requests a write
            await self._link.calls(*(("PEXPIRE", key, keys.PLAYER_KEPT) for key in (token_key, keys.player(player_id))))
        return player

    async def rename(self, player_id: str, name: str) -> None:
        await self._link.run(_RENAME, [keys.player(player_id)], name)
        await self.nudge([player_id])

    async def look_up(self, player_ids: list[str]) -> dict[str, Player | None]:
        """`None` for one who is erased, banned or no longer kept."""
        found = await self._link.calls(*(("HMGET", keys.player(player_id), "name", "bot") for player_id in player_ids))
        return {
            player_id: Player(player_id, name, bot == "1") if name else None
            for player_id, (name, bot) in zip(player_ids, found, strict=True)
        }

    async def names(self, player_ids: list[str]) -> dict[str, str]:
        """Of those who are not gone."""
        return {player.id: player.name for player in (await self.look_up(player_ids)).values() if player}

    async def everyone(self) -> AsyncIterator[Player]:
        prefix, cursor = keys.player(""), "0"
        while True:
            cursor, found = await self._link.call("SCAN", cursor, "MATCH", f"{prefix}*", "TYPE", "hash", "COUNT", 1000)
            for player in (await self.look_up([key.removeprefix(prefix) for key in found])).values():
                if player:
                    yield player
            if cursor == "0":
                return

    async def standing(self, player_id: str) -> Standing:
        return Standing.decode(await self._link.call("HGET", keys.player(player_id), "standing") or "{}")

    async def results(self, player_id: str) -> tuple[Standing, list[PastGame]]:
        """Read together, so that both count the same games."""
        standing, past = await self._link.transaction(
            ["HGET", keys.player(player_id), "standing"], ["LRANGE", keys.past_games(player_id), 0, -1]
        )
        return Standing.decode(standing or "{}"), list(map(PastGame.decode, past))

    async def offer_link(self, player_id: str, code: str, expires: int) -> None:
        key = keys.device_link(_digest(code))
        await self._link.call("SET", key, f"{player_id} {expires}", "PX", keys.DEVICE_LINK_KEPT)

    async def linked_player(self, code: str, now: int, browser: str | None) -> Player | None:
        """`None` if the link is unknown, has expired, or was used by another browser."""
        stored = await self._link.call("GET", keys.device_link(_digest(code)))
        player_id, expires, *used_by = (stored or "nobody 0").split()
        if int(expires) <= now or used_by not in ([], [_digest(browser or "")]):
            return None
        return (await self.look_up([player_id]))[player_id]

    async def use_link(self, code: str, browser: str | None) -> bool:
        """From now on it works only for this browser, whose answer may get lost."""
        user = _digest(browser) if browser else ""
        return bool(await self._link.run(_USE_LINK, [keys.device_link(_digest(code))], user))

    async def nudge(self, player_ids: list[str], about: str = NUDGE) -> None:
        """Has their news read again: all of it, or that of one game."""
        await self._link.calls(*(("PUBLISH", keys.player(player_id), about) for player_id in player_ids))

    async def is_banned(self, player_id: str) -> bool:
        return bool(await self._link.call("EXISTS", keys.banned(player_id)))

    async def erase(self, player_id: str, days: list[str]) -> None:
        """Their games keep the bare id, which then names nobody."""
        fields = await self._link.call("HKEYS", keys.player(player_id))
        tokens = [keys.token(field.removeprefix("token:")) for field in fields if field.startswith("token:")]
        dailies = [keys.daily_game(day, player_id) for day in days]
        await self._link.transaction(
            ["DEL", keys.player(player_id), keys.past_games(player_id), keys.offers_to(player_id), *tokens, *dailies],
            ["PUBLISH", keys.DEPARTURES, player_id],
            *_off_the_boards(player_id, days),
        )

    async def ban(self, player_id: str, days: list[str]) -> None:
        await self._link.run(_MOVE, [keys.player(player_id), keys.banned(player_id)])
        await self._link.transaction(*_off_the_boards(player_id, days), ["PUBLISH", keys.DEPARTURES, player_id])

    async def unban(self, player_id: str) -> bool:
        return bool(await self._link.run(_MOVE, [keys.banned(player_id), keys.player(player_id)]))


def _off_the_boards(player_id: str, days: list[str]) -> list[Command]:
    boards = (keys.daily_board, keys.streaks, keys.racers, keys.racers_seen)
    return [
        ("ZREM", keys.RATINGS, player_id),
        *(("ZREM", board(day), player_id) for board in boards for day in days),
        *(("HDEL", keys.daily_runs(day), player_id) for day in days),
    ]


def _digest(token: str) -> str:
    # A token or a link has 100 random bits or more, so a plain hash is enough: there is nothing to guess.
    return sha256(token.encode()).hexdigest()
