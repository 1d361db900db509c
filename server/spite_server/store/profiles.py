"""Copies of what the database says of those who have games in play, so that those games need only Redis."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import orjson

from ..runtime.clock import DAY
from ..sitting.people import Player
from . import keys
from .channel import CHANGED
from .link import Link
from .scripts import Script

_KEPT = 45 * DAY
"""Longer than a game can stand still. The booking of a player's last game deletes theirs sooner."""
_KEEP = Script("profiles", "keep_profile", when_full=True)


class Profile(NamedTuple):
    player: Player | None = None
    """`None` for one who is erased, banned or no longer kept."""
    devices: Mapping[str, int] = {}
    """When each was last used, by its token's digest."""
    reachable: bool = False
    """Whether they can be told that a game waits for them."""


class ProfileStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def read(self, player_ids: Sequence[str]) -> dict[str, Profile]:
        """Those that are here."""
        texts = await self._link.call("MGET", *map(keys.profile, player_ids)) if player_ids else []
        return {player_id: _decode(text) for player_id, text in zip(player_ids, texts, strict=True) if text}

    async def holder_of(self, device: str) -> Profile | None:
        player_id = await self._link.call("GET", keys.device(device))
        profile = (await self.read([player_id])).get(player_id) if player_id else None
        return profile if profile and device in profile.devices else None

    async def keep(self, profiles: Mapping[str, Profile], *, changed: bool) -> None:
        """Unless they have `changed`, a copy that is here stays, since it may be newer than these."""
        words = (
            word
            for player_id, each in profiles.items()
            for word in (keys.open_games(player_id), keys.profile(player_id), player_id, _encode(each))
        )
        await self._link.run(_KEEP, [], keys.device("%s"), _KEPT, int(changed), *words)

    async def forget(self, player_ids: Iterable[str]) -> None:
        await self._link.call("DEL", *map(keys.profile, player_ids))

    async def announce(self, player_ids: Iterable[str], about: str = CHANGED) -> None:
        """Has their news read again: all of it, or that of one game."""
        await self._link.calls(*(("PUBLISH", keys.player(player_id), about) for player_id in player_ids))


def _encode(profile: Profile) -> bytes:
    return orjson.dumps(profile._asdict() | {"player": profile.player and tuple(profile.player)})


def _decode(text: str) -> Profile:
    stored = orjson.loads(text)
    return Profile(stored["player"] and Player(*stored["player"]), stored["devices"], stored["reachable"])
