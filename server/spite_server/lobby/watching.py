"""Finding games to watch."""

import asyncio

from spite_engine import Rules

from ..protocol.messages import SiteMessage
from ..protocol.views import Summary
from ..runtime.clock import MINUTE, SECOND, Clock
from ..sitting.people import Cpu, Person
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.open_games import summaries_of
from ..tables.table import Table
from ..tables.tables import Tables
from .store import EXHIBITION

_WATCHABLE_FOR = 2 * MINUTE
_LIVELY_FOR = 20 * SECOND
_MOST_TO_WATCH = 50
_EXHIBITORS = ("hard", "medium")


class Watching:
    def __init__(self, store: Store, tables: Tables, clock: Clock) -> None:
        self._games = store.games
        self._presence = store.presence
        self._tables = tables
        self._clock = clock

    async def summaries(self, player_id: str | None) -> list[Summary]:
        return summaries_of(await self._watchable(), player_id)

    async def featured(self) -> str:
        """People before CPUs, the liveliest first, and two before one. If nobody is playing, two CPUs sit down."""
        sittings = [table.sitting for table in await self._watchable() if table.sitting.people]
        ranked = zip(await asyncio.gather(*map(self._liveliness, sittings)), sittings, strict=True)
        liveliness, best = max(ranked, key=lambda each: (each[0], len(each[1].people)), default=(0, None))
        if best and liveliness:
            return best.id
        last = await self._games.holder_of(EXHIBITION)
        if last and await self._tables.is_unfinished(last):
            return last
        header = self._tables.header("cpu", tuple(map(Cpu.latest, _EXHIBITORS)), Rules())._replace(listed=True)
        return await self._tables.create(header, EXHIBITION._replace(replaces=last or ""))

    async def count_playing(self) -> SiteMessage:
        return {"type": "site", "playing": await self._games.count_listed(self._clock() - _WATCHABLE_FOR)}

    async def _liveliness(self, sitting: Sitting) -> int:
        """Two if its players are at the table, and one for a move just made."""
        now, seats = self._clock(), [sitting.seats.index(Person(player)) for player in sitting.people]
        there = await asyncio.gather(*(self._presence.still_there(sitting.id, seat, 0, now) for seat in seats))
        return 2 * all(there) + (now - sitting.changed_at < _LIVELY_FOR)

    async def _watchable(self) -> list[Table]:
        game_ids = await self._games.listed(self._clock() - _WATCHABLE_FOR, _MOST_TO_WATCH)
        return [table for table in await self._tables.open_sound(game_ids) if table.sitting.status != "over"]
