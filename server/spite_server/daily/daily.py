"""The daily deal: settling it, each player's one ranked game of it, and what is told of a day."""

import asyncio
from typing import Any

from spite_engine import Rules

from ..lobby.lobby import Lobby
from ..runtime.clock import DAY, Clock
from ..runtime.workers import WorkerPool
from ..sitting.changes import Person
from ..sitting.days import closes, day_after, day_at, starts
from ..store import Store
from ..store.standings import DailyDeal, Standing
from ..tables.cpu import cpu_sitter
from ..tables.secrecy import Secrecy, daily_claim
from ..tables.tables import Tables
from . import runs
from .race import racing_now
from .streaks import streak_on, streak_up_to

SETTLE_EVERY = 30


class Daily:
    def __init__(
        self, store: Store, tables: Tables, lobby: Lobby, secrecy: Secrecy, clock: Clock, workers: WorkerPool
    ) -> None:
        self._store = store
        self._tables = tables
        self._lobby = lobby
        self._secrecy = secrecy
        self._clock = clock
        self._workers = workers
        self._settling = asyncio.Lock()

    async def settle_ahead(self) -> None:
        """Tomorrow's too, so that nobody waits at midnight."""
        today = day_at(self._clock())
        for day in (today, day_after(today)):
            await self._settled(day)

    async def enter(self, player_id: str) -> tuple[str, str]:
        """The player's game of today, and the date."""
        day = day_at(self._clock())
        deal = await self._settled(day)
        header = self._lobby.header("cpu", (Person(player_id), cpu_sitter(deal.level)), Rules())
        return await self._lobby.create(header._replace(seed=deal.seed, day=day), daily_claim(day, player_id)), day

    async def describe(self, day: str, player_id: str | None) -> dict[str, Any]:
        now = self._clock()
        today = day_at(now)
        deal = await (self._settled(day) if day == today else self._store.days.deal(day))
        own = player_id and await self._store.games.holder_of(daily_claim(day, player_id))
        tables = await self._tables.open_sound([own] if own else [])
        standing = await self._store.players.standing(player_id) if player_id else Standing()
        run = (await self._store.days.runs(day, [player_id])).get(player_id) if player_id else None
        return {
            "date": day,
            "today": today,
            "now": now,
            "next_deal_at": starts(today) + DAY,
            "closes_at": closes(day),
            "par": len(deal.par) if deal else None,
            "level": deal.level if deal else None,
            "seed": deal.seed if deal and self._secrecy.is_closed(day) else None,
            "racing": await racing_now(self._store, day, now),
            "game": {"id": own, "status": tables[0].match.status} if tables else None,
            "streak": streak_on(standing, today),
            "streak_then": (run and run.streak) or streak_up_to(standing, day),
        }

    async def _settled(self, day: str) -> DailyDeal:
        if deal := await self._store.days.deal(day):
            return deal
        async with self._settling:  # or a crowd at a new server would each look for a deal
            if deal := await self._store.days.deal(day):
                return deal
            seed, par = await self._workers.run(runs.winnable_deal)
            return await self._store.days.settle(day, DailyDeal(seed=seed, level=runs.CPU_LEVEL, par=par))
