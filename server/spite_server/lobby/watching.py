"""Finding games to watch."""

import asyncio
import itertools

from spite_engine import Rules

from ..protocol.views import Summary
from ..runtime.clock import MINUTE, SECOND, Clock
from ..sitting.outline import Outline
from ..sitting.people import Cpu, Person, players_among
from ..store import Store
from ..tables.outlines import Outlines, unfinished
from ..tables.tables import Tables
from .store import EXHIBITION

_WATCHABLE_FOR = 2 * MINUTE
_LIVELY_FOR = 20 * SECOND
MOST_TO_WATCH = 50
_EXHIBITORS = ("hard", "medium")


class Watching:
    def __init__(self, store: Store, tables: Tables, outlines: Outlines, clock: Clock) -> None:
        self._games = store.games
        self._presence = store.presence
        self._tables = tables
        self._outlines = outlines
        self._clock = clock

    async def summaries(self, player_id: str | None) -> list[Summary]:
        return await self._outlines.summaries([outline for outline, _ in await self._watchable()], player_id)

    async def featured(self, viewer: str | None) -> str:
        """People before CPUs, the liveliest first, and two before one. If nobody else is playing, two CPUs sit down."""
        games = [
            (game, changed_at)
            for game, changed_at in await self._watchable()
            if (people := players_among(game.seats)) and viewer not in people
        ]
        liveliness = await asyncio.gather(*itertools.starmap(self._liveliness, games))
        ranked = [
            (lively, len(players_among(game.seats)), at, game.id)
            for lively, (game, at) in zip(liveliness, games, strict=True)
            if lively
        ]
        if ranked:
            return max(ranked)[-1]
        last = await self._games.holder_of(EXHIBITION)
        if last and await self._outlines.is_unfinished(last):
            return last
        header = self._tables.header("cpu", tuple(map(Cpu.latest, _EXHIBITORS)), Rules())._replace(listed=True)
        return await self._tables.create(header, EXHIBITION._replace(replaces=last or ""))

    async def count_playing(self) -> int:
        return await self._games.count_listed(self._clock() - _WATCHABLE_FOR)

    async def latest_players(self) -> list[list[str]]:
        return [outline.people for outline, _ in await self._watchable(most=10)]

    async def _liveliness(self, game: Outline, changed_at: int) -> int:
        """Nothing unless its players are at the table, and more for a move just made."""
        now, seats = self._clock(), [seat for seat, who in enumerate(game.seats) if isinstance(who, Person)]
        there = await asyncio.gather(*(self._presence.still_there(game.id, seat, changed_at, now) for seat in seats))
        return all(there) * (1 + (now - changed_at < _LIVELY_FOR))

    async def _watchable(self, most: int = MOST_TO_WATCH) -> list[tuple[Outline, int]]:
        """Each with when it last changed."""
        listed = await self._games.listed(self._clock() - _WATCHABLE_FOR, most)
        return [(outline, listed[outline.id]) for outline in unfinished(await self._outlines.read(listed))]
