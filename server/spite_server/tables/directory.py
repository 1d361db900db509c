"""Who the players are. The database says so, and Redis keeps a copy for those who have games in play."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager, suppress

from ..database import Connection
from ..protocol.faults import DatabaseDown, Unavailable
from ..sitting.people import Player
from ..store import Store
from ..store.profiles import Profile

_UNKNOWN = "…"


class Directory:
    def __init__(self, store: Store, read: Callable[[Connection, Collection[str]], dict[str, Profile]]) -> None:
        self._database = store.database
        self._copies = store.profiles
        self._read = read

    async def profiles(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        wanted = list(dict.fromkeys(player_ids))
        found = await self._copies.read(wanted)
        if missing := [player_id for player_id in wanted if player_id not in found]:
            found |= (fresh := await self._database.read(self._read, missing))
            with suppress(Unavailable):
                await self._copies.keep(fresh, changed=False)
        return {player_id: found[player_id] for player_id in wanted}

    async def people(self, player_ids: Collection[str]) -> dict[str, Player | None]:
        """A game goes on without the database, even if that leaves someone who has left it without a name."""
        try:
            return {player_id: profile.player for player_id, profile in (await self.profiles(player_ids)).items()}
        except DatabaseDown:
            copies = await self._copies.read(list(player_ids))
            return {each: copies[each].player if each in copies else Player(each, _UNKNOWN) for each in player_ids}

    async def refresh(self, player_id: str) -> None:
        await self._copies.keep(await self._database.read(self._read, [player_id]), changed=True)

    @asynccontextmanager
    async def changing(self, player_id: str) -> AsyncIterator[None]:
        """Around a write to their rows. Their copy goes first, so that a crash cannot leave an old one behind."""
        before = await self._database.read(self._read, [player_id])  # while it is down, their copy is all that there is
        await self._copies.forget([player_id])
        try:
            yield
        finally:
            try:
                await self.refresh(player_id)
            except DatabaseDown:
                await self._copies.keep(before, changed=False)
                raise
        await self._copies.announce([player_id])
