"""The live race: a few rivals beside each daily table, and a day's counts for those who watch its board.

All of a day's racers share one reading of the field, and a table is looked at only if it or the field has changed.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from spite_engine import Rules

from ..protocol.faults import Unavailable
from ..protocol.messages import DayMessage, Progress, Rival
from ..runtime.clock import SECOND, Clock
from ..runtime.pacing import Pacer
from ..sitting.days import day_at
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.table import Table
from ..tables.tables import Tables
from .runs import RACER
from .store import DayStore, Run

TICK = 1
"""Seconds between two messages, at least."""

_MOST_LIVE = 4
_MOST_JUST_FINISHED = 2
_MOST_RIVALS = 5
"""Besides par."""
_GHOST_PLACES = (0, 0.5, 0.25, 0.75, 0.1, 0.9)
"""Where on the board to look for ghosts, in the order that they are wanted."""
_SEEN_EVERY = 5 * SECOND
_LEFT_AFTER = 12 * SECOND


async def racing_now(days: DayStore, day: str, now: int) -> int:
    return await days.racing(day, now - _LEFT_AFTER)


class _Field(NamedTuple):
    """What all the racers of one day share."""

    racing: int
    par: list[int]
    ghosts: dict[str, Run]
    latest: dict[str, Run]
    """The last to finish, best first."""
    live: dict[str, int]
    """Some of those who are racing, with their pay-off cards."""
    names: dict[str, str]


@dataclass
class _Day:
    """As it stood at the last tick."""

    told: dict[Table, Sitting]
    field: _Field | None = None
    seen_at: int = 0


class Race:
    def __init__(self, store: Store, days: DayStore, tables: Tables, clock: Clock, pacer: Pacer) -> None:
        self._store = store
        self._days = days
        self._tables = tables
        self._clock = clock
        self._pacer = pacer
        self._before: dict[str, _Day] = {}

    async def tick(self) -> None:
        by_day: dict[str, dict[Table, Sitting]] = defaultdict(dict)
        for table in self._tables.watched:
            if day := table.sitting.header.day:
                by_day[day][table] = table.sitting
        self._before = {day: self._before.get(day) or _Day({}) for day in by_day}
        for day, tables in by_day.items():
            before = self._before[day]
            changed = [
                table
                for table, now in tables.items()
                if before.told.get(table) is not now or not table.audience.has("race")
            ]
            await self._mark(day, before, changed, tables)
            field = await self._field(day)
            nearest = cache(partial(_nearest, field))
            to_tell = changed if field == before.field else tables
            await self._pacer.collect(map(partial(_tell, field, nearest), to_tell))
            before.field, before.told = field, tables

    async def _mark(self, day: str, before: _Day, changed: Iterable[Table], tables: Iterable[Table]) -> None:
        now = self._clock()
        if abs(now - before.seen_at) >= _SEEN_EVERY:
            before.seen_at, changed = now, tables
        left = {
            table.sitting.people[0]: len(table.sitting.game.players[RACER].payoff)
            for table in changed
            if table.sitting.status == "playing" and table.audience.counts[RACER]
        }
        with suppress(Unavailable):  # a full Redis can still be read
            await self._days.mark_racers(day, left, now)

    async def _field(self, day: str) -> _Field:
        racing, deal, finished, live = await asyncio.gather(
            racing_now(self._days, day, self._clock()),
            self._days.deal(day),
            self._days.finished(day),
            self._days.some_racers(day, Rules().payoff, _MOST_LIVE + 1),
        )
        players = await self._days.players_at(day, [int(share * finished) for share in _GHOST_PLACES])
        ghosts = {player: run for player, run in (await self._days.runs(day, players)).items() if run.played_out}
        latest = await self._days.runs(day, await self._days.latest_finishers(day))
        names = await self._store.players.names([*live, *ghosts, *latest])
        return _Field(
            racing,
            deal.par if deal else [],
            {player: run for player, run in ghosts.items() if player in names},
            {
                player: latest[player]
                for player in sorted(latest.keys() & names.keys(), key=lambda who: _order(latest[who]))
            },
            {player: left for player, left in live.items() if player in names and player not in ghosts | latest},
            names,
        )

    async def counts(self, day: str, zone: ZoneInfo) -> DayMessage:
        now = self._clock()
        racing, finished = await asyncio.gather(racing_now(self._days, day, now), self._days.finished(day))
        return {"type": "day", "date": day, "today": day_at(now, zone), "racing": racing, "finished": finished}


def _order(run: Run) -> tuple[int, int, int]:
    return run.payoff_left, len(run.track), run.at


def _nearest(field: _Field, left: int) -> list[str]:
    """One more than are shown, since the racer may be among them."""
    return sorted(field.live, key=lambda player: (abs(field.live[player] - left), player))[: _MOST_LIVE + 1]


def _tell(field: _Field, nearest: Callable[[int], list[str]], table: Table) -> None:
    sitting = table.sitting
    game, (racer,), turns = sitting.game, sitting.people, sitting.own_turns(RACER)
    turns_done = turns - (game.turn == RACER and not game.result)

    def ghost(track: list[int], won: bool) -> Progress:
        won_in = len(track) if won and turns_done >= len(track) else None
        return {"payoff_left": [game.rules.payoff, *track][min(turns_done, len(track))], "won_in": won_in}

    # Someone who finished beside this racer stays as they ended: as a ghost, their count would jump back.
    beside = {player: run for player, run in (field.latest | field.ghosts).items() if run.at > sitting.header.at}
    rivals: list[Rival] = [
        {
            "kind": "live",
            "name": field.names[player],
            "payoff_left": run.payoff_left,
            "won_in": len(run.track) if run.won else None,
        }
        for player, run in beside.items()
        if player != racer and run.played_out
    ]
    del rivals[_MOST_JUST_FINISHED:]
    live = [player for player in nearest(len(game.players[RACER].payoff)) if player != racer]
    for player in live[: _MOST_LIVE - len(rivals)]:
        rivals.append({"kind": "live", "name": field.names[player], "payoff_left": field.live[player], "won_in": None})
    for player in [player for player in field.ghosts if player not in (racer, *beside)][: _MOST_RIVALS - len(rivals)]:
        run = field.ghosts[player]
        rivals.append({"kind": "ghost", "name": field.names[player], **ghost(run.track, run.won)})
    rivals.append({"kind": "par", "name": None, **ghost(field.par, won=True)})
    table.audience.post(
        {"type": "race", "racing": field.racing, "par": len(field.par), "turns": turns, "rivals": rivals}
    )
