"""What is done now and then, so that neither store keeps more than it should."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ..database.schema import setting
from ..players.leaving import Leaving
from ..protocol.faults import TooNew
from ..runtime.clock import HOUR, Clock
from ..store import Store, archive
from ..tables.duties import GameDuties
from ..tables.outlines import Outlines
from .store import ID, RedisUpkeep

LOST = "Redis was empty, so the games that were in play are lost. All that had ended is in the database."

_AT_A_TIME = 500

log = logging.getLogger(__name__)


class Expiry:
    def __init__(
        self,
        stores: Store,
        leaving: Leaving,
        outlines: Outlines,
        duties: GameDuties,
        games_kept: int | None,
        clock: Clock,
    ) -> None:
        self._stores = stores
        self._leaving = leaving
        self._outlines = outlines
        self._duties = duties
        self._games_kept = games_kept
        self._clock = clock
        self._hour = 0

    async def expire_if_due(self) -> None:
        if (hour := self._clock() // HOUR) != self._hour:
            await self._expire()
            self._hour = hour

    async def compact(self) -> str:
        """All of it now. Gives what was done, in words."""
        moved = 0
        async for game_ids in self._stores.games.all_ids():
            for game_id, outline in (await self._outlines.read(await self._stores.duties.among(game_ids))).items():
                if outline and outline.status == "over":
                    with suppress(TooNew):
                        await self._duties.attend(game_id)
            moved += await self._stores.games.drop_booked(game_ids)
        players, games = await self._expire()
        return f"Finished games taken out of Redis: {moved:,}. Expired: {players:,} players, {games:,} games."

    async def rebind_if_empty(self, then: Callable[[], Awaitable[None]]) -> None:
        """Redis may come back empty while the server runs."""
        redis = RedisUpkeep(self._stores.link)
        if (await redis.bond())[1] is None and (database_id := await self._stores.database.read(setting, ID)):
            log.error(LOST)
            await then()
            await redis.bind(database_id)

    async def _expire(self) -> tuple[int, int]:
        games, write = 0, self._stores.database.write
        while self._games_kept and (
            some := await write(archive.drop_games, self._clock() - self._games_kept, _AT_A_TIME)
        ):
            games += some
        return await self._leaving.forget_unseen(), games
