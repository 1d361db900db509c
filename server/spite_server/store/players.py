"""Players and their tokens. Only a token's digest is stored, so a copy of the store lets nobody in."""

from hashlib import sha256
from typing import NamedTuple

from ..clock import DAY
from . import keys
from .link import Link, Script

_RENAME = Script("rename")


class Player(NamedTuple):
    id: str
    name: str


class PlayerStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(self, player: Player, token: str) -> None:
        digest = _digest(token)
        await self._link.transaction(
            ["HSET", keys.player(player.id), "name", player.name, f"token:{digest}", ""],
            ["PEXPIRE", keys.player(player.id), keys.PLAYER_KEPT],
            ["SET", keys.token(digest), player.id, "PX", keys.PLAYER_KEPT],
        )

    async def holder_of(self, token: str) -> Player | None:
        """Counts as a visit."""
        token_key = keys.token(_digest(token))
        player_id, time_left = await self._link.calls(["GET", token_key], ["PTTL", token_key])
        name = player_id and await self._link.call("HGET", keys.player(player_id), "name")
        if name is None:
            return None
        if time_left < keys.PLAYER_KEPT - DAY:  # once a day is enough, and spares most requests a write
            await self._link.calls(*(("PEXPIRE", key, keys.PLAYER_KEPT) for key in (token_key, keys.player(player_id))))
        return Player(player_id, name)

    async def rename(self, player_id: str, name: str) -> None:
        await self._link.run(_RENAME, [keys.player(player_id)], name)

    async def names(self, player_ids: list[str]) -> dict[str, str | None]:
        """`None` for a player who is no longer kept."""
        names = await self._link.calls(*(["HGET", keys.player(player_id), "name"] for player_id in player_ids))
        return dict(zip(player_ids, names, strict=True))


def _digest(token: str) -> str:
    # A token is 256 random bits, so a plain hash is enough: there is nothing to guess.
    return sha256(token.encode()).hexdigest()
