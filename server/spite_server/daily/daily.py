"""The daily deal: settling it, each player's one ranked game of it, and what is told of a day."""

import asyncio
from zoneinfo import ZoneInfo

from spite_engine import Rules

from ..players.accounts import expect_person
from ..players.boards import Ranked, read_board, read_value_board
from ..protocol.answers import DailyGame, Day, OwnGame, RunEntry, ValueBoard
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.rooms import DailyResult
from ..runtime.clock import HOUR, Clock
from ..runtime.workers import Priority, WorkerPool
from ..sitting.days import closes, day_after, day_at, latest_day, starts
from ..sitting.people import Cpu, Person, Player
from ..store import Store
from ..store.standings import Standing
from ..tables.tables import Tables
from .race import racing_now
from .runs import CPU_LEVEL, try_a_deal
from .store import DailyDeal, DayStore, Run
from .streaks import streak_at, streak_up_to

SETTLE_EVERY = 30


class Daily:
    def __init__(self, store: Store, days: DayStore, tables: Tables, clock: Clock, workers: WorkerPool) -> None:
        self._store = store
        self._days = days
        self._tables = tables
        self._clock = clock
        self._workers = workers
        self._settling = asyncio.Lock()

    async def settle_ahead(self) -> None:
        """Each an hour before it opens, so that nobody waits at midnight."""
        for day in day_at(self._clock()), latest_day(self._clock() + HOUR):
            await self._settled(day)

    async def enter(self, player: Player, zone: ZoneInfo) -> DailyGame:
        """The player's game of the date that it is in that zone."""
        expect_person(player)
        day = day_at(now := self._clock(), zone)
        deal = await self._settled(day)
        header = self._tables.header("cpu", (Person(player.id), Cpu.latest(deal.level)), Rules())
        header = header._replace(
            at=max(now, min(header.at, starts(day_after(day), zone) - 1)), seed=deal.seed, day=day, zone=zone.key
        )
        return {"id": await self._tables.create(header, self._days.reservation(day, player.id)), "date": day}

    async def has_finished(self, day: str, player_id: str) -> bool:
        own = await self._own_game(day, player_id)
        return own is not None and own["status"] == "over"

    async def describe(self, day: str, page: int, player_id: str | None, zone: ZoneInfo) -> Day:
        now = self._clock()
        today = day_at(now, zone)
        paged, ranked, own = await read_board(self._store, self._days.board(day), page, player_id)
        runs = await self._days.runs(day, [each.placing.player for each in [*ranked, own] if each])
        deal = await (self._settled(day) if day >= day_at(now - 12 * HOUR) else self._days.deal(day))
        standing = await self._store.players.standing(player_id) if player_id else Standing()
        own_run = runs.get(player_id or "")
        return {
            **paged,
            "date": day,
            "today": today,
            "now": now,
            "next_deal_at": starts(day_after(today), zone),
            "closes_at": closes(day),
            "par": len(deal.par) if deal else None,
            "level": deal.level if deal else None,
            "seed": deal.seed if deal and now >= closes(day) else None,
            "racing": await racing_now(self._days, day, now),
            "game": await self._own_game(day, player_id) if player_id else None,
            "streak": streak_at(standing, now, zone),
            "streak_then": (own_run and own_run.streak) or streak_up_to(standing, day),
            "entries": [_entry(each, run) for each in ranked if (run := runs.get(each.placing.player))],
            "you": _entry(own, own_run) if own and own_run else None,
        }

    async def results_of(self, day: str, player_ids: list[str]) -> tuple[int | None, dict[str, DailyResult]]:
        """Par, and how those who have finished did."""
        deal, runs = await self._days.deal(day), await self._days.runs(day, player_ids)
        return len(deal.par) if deal else None, {
            player: {"won": run.won, "turns": len(run.track), "payoff_left": run.payoff_left}
            for player, run in runs.items()
        }

    async def streaks(self, page: int, player_id: str | None, zone: ZoneInfo) -> ValueBoard:
        return await read_value_board(
            self._store, self._days.streak_board(day_at(self._clock(), zone)), page, player_id
        )

    async def strike(self, day: str, player_id: str) -> None:
        """They cannot run again that day, since their game keeps its reservation."""
        if not await self._days.strike(day, player_id):
            raise Refusal(Code.NOT_FOUND, f"The board of {day} has no player with the id {player_id!r}.")

    async def _own_game(self, day: str, player_id: str) -> OwnGame | None:
        own = await self._store.games.holder_of(self._days.reservation(day, player_id))
        tables = await self._tables.open_sound([own] if own else [])
        return {"id": tables[0].sitting.id, "status": tables[0].sitting.status} if tables else None

    async def _settled(self, day: str) -> DailyDeal:
        if deal := await self._days.deal(day):
            return deal
        async with self._settling:  # or a crowd at a new server would each look for a deal
            if deal := await self._days.deal(day):
                return deal
            while not (found := await self._workers.run(try_a_deal, priority=Priority.AWAITED)):
                pass
            seed, par = found
            return await self._days.settle(day, DailyDeal(seed=seed, level=CPU_LEVEL, par=par))


def _entry(ranked: Ranked, run: Run) -> RunEntry:
    return {
        **ranked.entry,
        "game": run.game,
        "won": run.won,
        "turns": len(run.track),
        "payoff_left": run.payoff_left,
        "seconds": run.seconds,
    }
