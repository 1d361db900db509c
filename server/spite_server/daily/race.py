"""The live race: a few rivals beside each daily table, and a day's counts for those who watch its board.

What is read for one racer is bounded, so it costs the same however many are racing.
"""

import asyncio
from collections import defaultdict
from typing import NamedTuple

from ..protocol.messages import DayMessage, Progress, Rival
from ..runtime.clock import SECOND, Clock
from ..sitting.days import day_at
from ..store import Store
from ..tables.table import Table
from ..tables.tables import Tables
from .runs import RACER
from .store import DayStore, Run

TICK = 1
"""Seconds between two messages, at least."""

_MOST_LIVE = 4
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


class Race:
    def __init__(self, store: Store, days: DayStore, tables: Tables, clock: Clock) -> None:
        self._store = store
        self._days = days
        self._tables = tables
        self._clock = clock

    async def tick(self) -> None:
        by_day = defaultdict(list)
        for table in self._tables.watched:
            if day := table.sitting.header.day:
                by_day[day].append(table)
        for day, tables in by_day.items():
            await asyncio.gather(*(self._mark(day, table) for table in tables))
            field = await self._field(day)
            await asyncio.gather(*(self._show(day, table, field) for table in tables))

    async def _mark(self, day: str, table: Table) -> None:
        sitting = table.sitting
        if sitting.status == "playing" and table.audience.counts[RACER]:
            seen_at = self._clock() // _SEEN_EVERY * _SEEN_EVERY  # rounded, so that most marks write nothing
            await self._days.mark_racer(day, sitting.people[0], len(sitting.game.players[RACER].payoff), seen_at)

    async def _field(self, day: str) -> _Field:
        days = self._days
        racing, deal, finished = await asyncio.gather(
            racing_now(self._days, day, self._clock()), days.deal(day), days.finished(day)
        )
        players = await days.players_at(day, [int(share * finished) for share in _GHOST_PLACES])
        ghosts = {player: run for player, run in (await days.runs(day, players)).items() if run.played_out}
        return _Field(racing, deal.par if deal else [], ghosts)

    async def _show(self, day: str, table: Table, field: _Field) -> None:
        game, (racer,) = table.sitting.game, table.sitting.people
        left, turns = len(game.players[RACER].payoff), table.sitting.own_turns(RACER)
        turns_done = turns - (game.turn == RACER and not game.result)

        near = await self._days.racers_near(day, left, _MOST_LIVE + 1)
        live = sorted(near.keys() - {racer} - field.ghosts.keys(), key=lambda p: (abs(near[p] - left), p))[:_MOST_LIVE]
        ghosts = [player for player in field.ghosts if player != racer][: _MOST_RIVALS - len(live)]
        names = await self._store.players.names([*live, *ghosts])

        def ghost(track: list[int], won: bool) -> Progress:
            won_in = len(track) if won and turns_done >= len(track) else None
            return {"payoff_left": [game.rules.payoff, *track][min(turns_done, len(track))], "won_in": won_in}

        rivals: list[Rival] = [
            {"kind": "live", "name": names[p], "payoff_left": near[p], "won_in": None} for p in live if p in names
        ]
        for player in filter(names.__contains__, ghosts):
            rivals.append(
                {"kind": "ghost", "name": names[player], **ghost(field.ghosts[player].track, field.ghosts[player].won)}
            )
        rivals.append({"kind": "par", "name": None, **ghost(field.par, won=True)})
        table.audience.post(
            {"type": "race", "racing": field.racing, "par": len(field.par), "turns": turns, "rivals": rivals}
        )

    async def counts(self, day: str) -> DayMessage:
        now = self._clock()
        racing, finished = await asyncio.gather(racing_now(self._days, day, now), self._days.finished(day))
        return {"type": "day", "date": day, "today": day_at(now), "racing": racing, "finished": finished}
