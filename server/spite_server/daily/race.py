"""The live race: a few rivals beside each daily table, and a day's counts for those who watch its board.

All of a day's racers on a node share one reading of the field.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Row

from spite_engine import Rules

from ..database import Connection
from ..players.store import people
from ..protocol.faults import DatabaseDown, Unavailable
from ..protocol.messages import DayMessage, Progress, Rival
from ..runtime.clock import SECOND, Clock
from ..runtime.zones import day_at
from ..sitting.sitting import Sitting
from ..store import Store
from ..store.topics import Topic, TopicContext
from ..tables.directory import Directory
from ..tables.table import Table
from . import store
from .contest import DailyRun
from .runs import RACER
from .store import Racers, Run

_MOST_LIVE = 4
_MOST_JUST_FINISHED = 2
_MOST_RIVALS = 5
"""Besides par."""
_GHOST_PLACES = (0, 0.5, 0.25, 0.75, 0.1, 0.9)
"""Where on the board to look for ghosts, in the order that they are wanted."""
_SEEN_EVERY = 5 * SECOND
_LEFT_AFTER = 12 * SECOND
_BOARD_READ_EVERY = 30 * SECOND
"""Even if nobody has finished, since a name on it may have changed."""


class _Finisher(NamedTuple):
    player: str
    name: str
    at: int
    run: Run


class _Finished(NamedTuple):
    """What the database says of a day."""

    stamp: tuple[int, int] = 0, 0
    total: int = 0
    par: list[int] = []
    ghosts: list[_Finisher] = []
    latest: list[_Finisher] = []
    """Best first."""


class _Field(NamedTuple):
    finished: _Finished
    racing: int
    nearest: list[list[tuple[str, Rival]]]
    """For each count of pay-off cards, the nearest of those who are racing: one more than are shown."""
    moves: int
    """Of all this node's racers together, so that the field differs when one of them has moved."""


class Race:
    def __init__(self, stores: Store, directory: Directory, around: TopicContext, clock: Clock) -> None:
        self._database = stores.database
        self._racers = Racers(stores)
        self._directory = directory
        self._clock = clock
        self._fields = Topic(around, self._read_field, again=lambda _: 0.1, rest=1)
        self.counts = Topic(around, self._read_counts, again=lambda _: 0.1, rest=1)
        """By day and zone."""
        self._marked: dict[str, dict[Table, tuple[int, int]]] = defaultdict(dict)
        """By day and table: its racer's pay-off cards, and the period, as Redis was last told."""
        self._finished: dict[str, _Finished] = {}

    @contextmanager
    def watching(self, table: Table) -> Iterator[None]:
        day = _entry(table.sitting).day
        self._marked[day][table] = 0, 0
        try:
            with self._fields.following(day, partial(_tell, table)):
                yield
        finally:
            del self._marked[day][table]
            if not self._marked[day]:
                del self._marked[day]

    async def racing(self, day: str) -> int:
        return await self._racers.count(day, self._clock() - _LEFT_AFTER)

    async def tidy(self, sitting: Sitting) -> None:
        if isinstance(entry := sitting.header.contest, DailyRun):
            await self._racers.finish(entry.day, sitting.people[RACER])

    async def _read_field(self, day: str, *_: object) -> _Field:
        await self._mark(day)
        finished, racing, live = await asyncio.gather(
            self._finishers(day), self.racing(day), self._racers.some(day, Rules().payoff, _MOST_LIVE + 1)
        )
        names, done = await self._directory.people(live), {each.player for each in finished.latest}
        rivals: list[tuple[str, Rival]] = [
            (player_id, {"kind": "live", "name": player.name, "payoff_left": live[player_id], "won_in": None})
            for player_id, player in sorted(names.items())
            if player and player_id not in done
        ]

        def nearest(left: int) -> list[tuple[str, Rival]]:
            return sorted(rivals, key=lambda each: abs(each[1]["payoff_left"] - left))[: _MOST_LIVE + 1]

        moves = sum(table.sitting.v for table in self._marked.get(day, ()))
        return _Field(finished, racing, list(map(nearest, range(Rules().payoff + 1))), moves)

    async def _read_counts(self, key: tuple[str, ZoneInfo], *_: object) -> DayMessage:
        day, zone = key
        racing, finished = await asyncio.gather(self.racing(day), self._finishers(day))
        return {
            "type": "day",
            "date": day,
            "today": day_at(self._clock(), zone),
            "racing": racing,
            "finished": finished.total,
        }

    async def _mark(self, day: str) -> None:
        now, marked, changed = self._clock(), self._marked.get(day, {}), {}
        for table, before in marked.items():
            mark = len(table.sitting.game.players[RACER].payoff), now // _SEEN_EVERY
            if mark != before and table.sitting.status == "playing" and table.audience.counts[RACER]:
                marked[table], changed[table.sitting.people[RACER]] = mark, mark[0]
        with suppress(Unavailable):  # a full Redis can still be read
            await self._racers.mark(day, changed, now)

    async def _finishers(self, day: str) -> _Finished:
        stamp = await self._racers.finishes(day), self._clock() // _BOARD_READ_EVERY
        known = self._finished.get(day, _Finished())
        if known.stamp != stamp:
            with suppress(DatabaseDown):
                known = (await self._database.read(_read_finished, day))._replace(stamp=stamp)
            self._finished = {each: it for each, it in self._finished.items() if it.stamp[1] == stamp[1]} | {day: known}
        return known


def _read_finished(db: Connection, day: str) -> _Finished:
    board, deal = store.day_board(day), store.deal_of(db, day)
    total = board.count(db)
    ghosts = [
        row
        for place in dict.fromkeys(int(share * total) for share in _GHOST_PLACES)
        for row in board.rows(db, place, 1)
    ]
    latest = sorted(store.latest_runs(db, day, 20), key=lambda row: row.place)
    names = people(db, [row.player for row in ghosts + latest])

    def finishers(rows: list[Row[Any]]) -> list[_Finisher]:
        return [_Finisher(who.id, who.name, row.finished_at, row.run) for row in rows if (who := names[row.player])]

    return _Finished(total=total, par=deal.par if deal else [], ghosts=finishers(ghosts), latest=finishers(latest))


def _entry(sitting: Sitting) -> DailyRun:
    assert isinstance(sitting.header.contest, DailyRun)
    return sitting.header.contest


def _tell(table: Table, field: _Field) -> None:
    sitting, finished = table.sitting, field.finished
    game, (racer,), turns, began = sitting.game, sitting.people, sitting.own_turns(RACER), _entry(sitting).began
    turns_done = turns - (game.turn == RACER and not game.result)

    def ghost(track: list[int], won: bool, turns_done: int = turns_done) -> Progress:
        won_in = len(track) if won and turns_done >= len(track) else None
        return {"payoff_left": [game.rules.payoff, *track][min(turns_done, len(track))], "won_in": won_in}

    # Someone who finished beside this racer stays as they ended: as a ghost, their count would jump back.
    beside = [each for each in finished.latest if each.at > began and each.run.played_out and each.player != racer]
    rivals: list[Rival] = [
        {"kind": "live", "name": name, **ghost(run.track, run.won, len(run.track))}
        for _, name, _, run in beside[:_MOST_JUST_FINISHED]
    ]
    live = [rival for player_id, rival in field.nearest[len(game.players[RACER].payoff)] if player_id != racer]
    rivals += live[: _MOST_LIVE - len(rivals)]
    earlier = [each for each in finished.ghosts if each.at <= began and each.run.played_out]
    for _, name, _, run in earlier[: _MOST_RIVALS - len(rivals)]:
        rivals.append({"kind": "ghost", "name": name, **ghost(run.track, run.won)})
    rivals.append({"kind": "par", "name": None, **ghost(finished.par, won=True)})
    table.audience.post(
        {"type": "race", "racing": field.racing, "par": len(finished.par), "turns": turns, "rivals": rivals}
    )
