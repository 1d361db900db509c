"""The daily deal: settling it, each player's one ranked game of it, and what is told of a day."""

import asyncio
from collections.abc import Collection
from contextlib import AbstractContextManager
from zoneinfo import ZoneInfo

from spite_engine import Rules

from ..database import Connection
from ..players.accounts import expect_person
from ..players.boards import Ranked
from ..protocol.answers import DailyGame, Day, OwnGame, RunEntry, ValueBoard
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.rooms import DayResults
from ..runtime.clock import HOUR, Clock
from ..runtime.ids import new_id
from ..runtime.workers import Priority, WorkerPool
from ..runtime.zones import UTC, day_at, starts
from ..sitting.people import Cpu, Person, Player
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.organisers import Organiser
from ..tables.table import Table
from ..tables.tables import Tables
from . import store
from .contest import DailyRun
from .days import closes, day_after, days_in_progress, latest_day, read_day
from .race import Race
from .runs import CPU_LEVEL, try_a_deal
from .store import DailyDeal

SETTLE_EVERY = 30


class Daily(Organiser):
    def __init__(self, stores: Store, tables: Tables, race: Race, clock: Clock, workers: WorkerPool) -> None:
        self._database = stores.database
        self._tables = tables
        self._race = race
        self._clock = clock
        self._workers = workers
        self._settling = asyncio.Lock()
        self._settled_up_to = ""

    async def settle_ahead(self) -> None:
        """Each an hour before it opens, so that nobody waits at midnight."""
        if (coming := latest_day(self._clock() + HOUR)) != self._settled_up_to:
            for day in day_at(self._clock()), coming:
                await self._settled(day)
            self._settled_up_to = coming

    async def enter(self, player: Player, zone: ZoneInfo) -> DailyGame:
        """The player's game of the date that it is in that zone."""
        expect_person(player)
        zone = await self._open_zone(zone, now := self._clock())
        deal = await self._settled(day := day_at(now, zone))
        # The id is stored first, so a game that was never made, or that Redis has lost, is made at the next asking.
        reserved = await self._database.read(store.game_of, day, player.id)
        game_id, is_booked = reserved or await self._database.write(store.reserve, day, player.id, new_id())
        if not is_booked:
            header = self._tables.header("cpu", (Person(player.id), Cpu.latest(deal.level)), Rules())
            entry = DailyRun(day=day, began=now, zone=zone.key)
            await self._tables.create(header._replace(seed=deal.seed, contest=entry), game_id=game_id)
        return {"id": game_id, "date": day}

    async def describe(self, date: str, page: int, player_id: str | None, zone: ZoneInfo) -> Day:
        now = self._clock()
        zone = await self._open_zone(zone, now)
        day, today = read_day(date, now, zone), day_at(now, zone)
        deal = await (self._settled(day) if day in days_in_progress(now) else self._database.read(store.deal_of, day))
        (paged, ranked, own), streaks = await self._database.read(
            lambda db: (store.day_board(day).page(db, page, player_id), store.streaks_of(db, player_id))
        )
        return {
            **paged,
            "date": day,
            "today": today,
            "now": now,
            "next_deal_at": starts(day_after(today), zone),
            "closes_at": closes(day),
            "par": len(deal.par) if deal else None,
            "level": deal.level if deal else None,
            "seed": deal.seed if deal and (deal.closed or now >= closes(day)) else None,
            "racing": await self._race.racing(day),
            "game": await self._own_game(day, player_id) if player_id else None,
            "streak": streaks.at(now, zone),
            "streak_then": (own and own.row.run.streak) or streaks.up_to(day),
            "entries": list(map(_entry, ranked)),
            "you": own and _entry(own),
        }

    async def streak_board(self, page: int, player_id: str | None) -> ValueBoard:
        return await self._database.read(store.streak_board(self._clock()).values, page, player_id)

    async def strike(self, day: str, player_id: str) -> None:
        if not await self._database.write(store.strike, day, player_id):
            raise Refusal(Code.NOT_FOUND, f"The board of {day} has no player with the id {player_id!r}.")

    async def secrecy(self, sitting: Sitting) -> Refusal | None:
        if sitting.is_closed(self._clock()):
            return None
        return Refusal(
            Code.DAY_OPEN,
            "The daily deal is secret until its day closes. Finish your own game of it to see others'.",
        )

    async def may_see(self, sitting: Sitting, player_id: str | None) -> bool:
        entry = sitting.header.contest
        assert isinstance(entry, DailyRun)
        own = await self._own_game(entry.day, player_id) if player_id else None
        return own is not None and own["status"] == "over"

    def watching(self, table: Table) -> AbstractContextManager[None]:
        return self._race.watching(table)

    async def _open_zone(self, zone: ZoneInfo, now: int) -> ZoneInfo:
        """Someone whose date was closed by an earlier release goes by UTC, as they did then, until their next date."""
        deal = await self._database.read(store.deal_of, day_at(now, zone))
        return UTC if deal and deal.closed else zone

    async def _own_game(self, day: str, player_id: str) -> OwnGame | None:
        reserved = await self._database.read(store.game_of, day, player_id)
        game_id, is_booked = reserved or ("", False)
        if is_booked:
            return {"id": game_id, "status": "over"}
        tables = await self._tables.open_sound([game_id] if game_id else [])
        return {"id": game_id, "status": tables[0].sitting.status} if tables else None

    async def _settled(self, day: str) -> DailyDeal:
        if deal := await self._database.read(store.deal_of, day):
            return deal
        async with self._settling:  # or a crowd at a new server would each look for a deal
            if deal := await self._database.read(store.deal_of, day):
                return deal
            while not (found := await self._workers.run(try_a_deal, priority=Priority.AWAITED)):
                pass
            seed, par = found
            return await self._database.write(store.settle, day, DailyDeal(seed, CPU_LEVEL, par))


def results_today(db: Connection, player_ids: Collection[str], now: int) -> dict[str, DayResults]:
    """For each date that it is somewhere: its par, and how those of these players who have finished did."""

    def results(day: str) -> DayResults:
        deal, runs = store.deal_of(db, day), store.runs_of(db, day, player_ids)
        return DayResults(
            len(deal.par) if deal else None,
            {
                player: {"won": run.won, "turns": len(run.track), "payoff_left": run.payoff_left}
                for player, run in runs.items()
            },
        )

    return {day: results(day) for day in days_in_progress(now)}


def _entry(ranked: Ranked) -> RunEntry:
    run = ranked.row.run
    return {
        **ranked.entry,
        "game": ranked.row.game,
        "won": run.won,
        "turns": len(run.track),
        "payoff_left": run.payoff_left,
        "seconds": run.seconds,
    }
