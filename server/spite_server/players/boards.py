"""The leaderboards, a page at a time, each with the reader's own place."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from ..protocol.paging import PAGE_SIZE, paging
from ..runtime.clock import Clock
from ..sitting.days import day_at
from ..store import Store, keys
from ..store.boards import Place

PRUNE_EVERY = 600
_PRUNE_SAMPLE = 500

_Details: TypeAlias = Callable[[list[Place]], Awaitable[list[dict[str, Any]]]]


class Boards:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def daily(self, day: str, page: int, player_id: str | None) -> dict[str, Any]:
        async def details(places: list[Place]) -> list[dict[str, Any]]:
            runs = await self._store.days.runs(day, [place.player for place in places])
            return [
                run.model_dump(include={"game", "won", "payoff_left", "seconds"}) | {"turns": len(run.track)}
                if (run := runs.get(place.player))
                else {}
                for place in places
            ]

        return await self._page(keys.daily_board(day), page, player_id, details)

    async def streaks(self, page: int, player_id: str | None) -> dict[str, Any]:
        return await self._page(keys.streaks(day_at(self._clock())), page, player_id, _values)

    async def ratings(self, page: int, player_id: str | None) -> dict[str, Any]:
        return await self._page(keys.RATINGS, page, player_id, _values)

    async def prune(self) -> None:
        """The one board that does not expire loses its expired players here, a sample at a time."""
        sample = await self._store.boards.some_of(keys.RATINGS, _PRUNE_SAMPLE)
        if gone := set(sample) - (await self._store.players.names(sample)).keys():
            await self._store.boards.remove(keys.RATINGS, list(gone))

    async def _page(self, key: str, page: int, player_id: str | None, details: _Details) -> dict[str, Any]:
        while True:
            board = await self._store.boards.page(key, (page - 1) * PAGE_SIZE, PAGE_SIZE, player_id)
            places = [*board.places, board.own] if board.own else board.places
            names, more = await asyncio.gather(self._store.players.names([p.player for p in places]), details(places))
            if not (gone := [place.player for place in places if place.player not in names]):
                break
            await self._store.boards.remove(key, gone)

        entries = [
            {"rank": place.rank, "name": names[place.player], "you": place.player == player_id, **own}
            for place, own in zip(places, more, strict=True)
        ]
        return paging(page, board.total) | {
            "entries": entries[: len(board.places)],
            "you": entries[-1] if board.own else None,
        }


async def _values(places: list[Place]) -> list[dict[str, Any]]:
    return [{"value": -place.score} for place in places]
