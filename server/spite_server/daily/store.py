"""Each day's deal and runs, and each player's streaks. Who is racing just now is in Redis."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import BigInteger, Column, Index, Integer, Row, Table, Text, select, update

from ..database import Connection
from ..database.schema import Json, Moment, Stored, add_new, flag, metadata, put
from ..players.boards import Board
from ..players.store import player_column
from ..runtime.clock import DAY
from ..runtime.zones import starts
from ..store import Store
from ..store.link import Command
from ..store.scripts import Script
from .streaks import Streaks

_PRUNE = Script("prune_racers", package=__package__)


class Run(Stored):
    """How one go at a day's deal ended."""

    won: bool
    played_out: bool
    seconds: int
    payoff_left: int
    track: list[int]
    """The pay-off cards left after each of the player's own turns."""
    streak: int = 0
    """As it stood on that day, if that is known."""


class DailyDeal(NamedTuple):
    seed: str
    level: str
    par: list[int]
    """The track of the player who proved that it can be won."""
    closed: bool = False
    """Its seed was published under an earlier release, whose days closed sooner."""

    def __repr__(self) -> str:
        return "<DailyDeal>"  # keeps the seed out of logs


days = Table(
    "days",
    metadata,
    Column("day", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("level", Text, nullable=False),
    Column("par", Json(list[int]), nullable=False),
    flag("closed"),
)
runs = Table(
    "runs",
    metadata,
    player_column(primary_key=True),
    Column("day", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("run", Json(Run), doc="Once it is booked"),
    Column("finished_at", Moment),
    Column("place", BigInteger, doc="On the day's board, if it is on it"),
    Index(None, "day", "place", "player"),
    Index(None, "day", "finished_at"),
    sqlite_with_rowid=False,
)
streaks = Table(
    "streaks",
    metadata,
    player_column(primary_key=True),
    Column("streaks", Json(Streaks), nullable=False),
    Column("place", Integer, nullable=False),
    Column("lapses_at", Moment, nullable=False),
    Index(None, "lapses_at", "place", "player"),
)


def day_board(day: str) -> Board:
    return Board(runs, (runs.c.day == day) & runs.c.place.is_not(None))


def streak_board(now: int) -> Board:
    return Board(streaks, streaks.c.lapses_at > now)


def deal_of(db: Connection, day: str) -> DailyDeal | None:
    row = db.execute(select(*days.c[DailyDeal._fields]).where(days.c.day == day)).first()
    return DailyDeal(*row) if row else None


def settle(db: Connection, day: str, deal: DailyDeal) -> DailyDeal:
    """The first to be offered stands."""
    add_new(db, days, [{"day": day, **deal._asdict()}])
    return deal_of(db, day) or deal


def game_of(db: Connection, day: str, player_id: str) -> tuple[str, bool] | None:
    """Their ranked game, and whether it is booked."""
    row = db.execute(
        select(*runs.c["game", "finished_at"]).where(runs.c.player == player_id, runs.c.day == day)
    ).first()
    return (row.game, row.finished_at is not None) if row else None


def reserve(db: Connection, day: str, player_id: str, game_id: str) -> tuple[str, bool]:
    add_new(db, runs, [{"player": player_id, "day": day, "game": game_id}])
    return game_of(db, day, player_id) or (game_id, False)


def finish(db: Connection, day: str, player_id: str, game_id: str, run: Run, at: int, place: int) -> None:
    put(db, runs, player=player_id, day=day, game=game_id, run=run, finished_at=at, place=place)


def runs_of(db: Connection, day: str, player_ids: Collection[str]) -> dict[str, Run]:
    query = select(*runs.c["player", "run"]).where(runs.c.player.in_(player_ids), day_board(day).listed)
    return dict(db.execute(query).tuples().all())


def latest_runs(db: Connection, day: str, most: int) -> list[Row[Any]]:
    finished = select(runs).where(runs.c.day == day, runs.c.finished_at.is_not(None))
    return [
        row for row in db.execute(finished.order_by(runs.c.finished_at.desc()).limit(most)) if row.place is not None
    ]


def strike(db: Connection, day: str, player_id: str) -> bool:
    """The row stays, so they cannot run that day again."""
    return (
        db.execute(update(runs).where(runs.c.player == player_id, day_board(day).listed).values(place=None)).rowcount
        > 0
    )


def streaks_of(db: Connection, player_id: str | None) -> Streaks:
    return db.scalar(select(streaks.c.streaks).where(streaks.c.player == player_id)) or Streaks()


def set_streaks(db: Connection, player_id: str, own: Streaks) -> None:
    put(db, streaks, player=player_id, streaks=own, place=-own.latest, lapses_at=own.lapses_at)


def off_the_boards(db: Connection, player_id: str) -> None:
    db.execute(update(runs).where(runs.c.player == player_id).values(place=None))
    db.execute(update(streaks).where(streaks.c.player == player_id).values(lapses_at=0))


def merge(db: Connection, twin: str, heir: str) -> None:
    """The heir takes the finished runs of the days that they did not run themselves."""
    own_days = select(runs.c.day).where(runs.c.player == heir)
    moved = update(runs).where(runs.c.player == twin, runs.c.finished_at.is_not(None), runs.c.day.not_in(own_days))
    own, zone = streaks_of(db, heir), ZoneInfo(streaks_of(db, twin).zone)
    for day, run in sorted(
        db.execute(moved.values(player=heir).returning(runs.c.day, runs.c.run)).tuples(), key=lambda row: row[0]
    ):
        if run.played_out:
            set_streaks(db, heir, own := own.with_run(starts(day, zone), zone))


def _racers(day: str) -> str:
    """Sorted set: who is racing now, by their pay-off cards."""
    return f"spite:day:{day}:racers"


def _racers_seen(day: str) -> str:
    """Sorted set: the same players, by when they were last connected."""
    return f"spite:day:{day}:seen"


def _finishes(day: str) -> str:
    """String: a number that changes whenever the day's board does, so that nobody reads the database to find out."""
    return f"spite:day:{day}:finishes"


class Racers:
    def __init__(self, store: Store) -> None:
        self._link = store.link

    async def count(self, day: str, seen_since: int) -> int:
        return int(await self._link.run(_PRUNE, [_racers(day), _racers_seen(day)], seen_since))

    async def mark(self, day: str, payoff_left: Mapping[str, int], now: int) -> None:
        marks = {_racers(day): payoff_left, _racers_seen(day): dict.fromkeys(payoff_left, now)}
        commands: list[Command] = []
        for key, scores in marks.items():
            if scores:
                commands.append(("ZADD", key, *(word for player, score in scores.items() for word in (score, player))))
                commands.append(("PEXPIRE", key, 3 * DAY, "NX"))
        await self._link.calls(*commands)

    async def some(self, day: str, most_left: int, of_each: int) -> dict[str, int]:
        """A few with each count of pay-off cards, which holds the nearest to anyone."""
        counts = range(most_left + 1)
        found = await self._link.calls(
            *(("ZRANGE", _racers(day), left, left, "BYSCORE", "LIMIT", 0, of_each) for left in counts)
        )
        return {player: left for left, players in zip(counts, found, strict=True) for player in players}

    async def finish(self, day: str, player_id: str) -> None:
        await self._link.transaction_when_full(
            *(("ZREM", key(day), player_id) for key in (_racers, _racers_seen)),
            ("INCR", _finishes(day)),
            ("PEXPIRE", _finishes(day), DAY),
        )

    async def finishes(self, day: str) -> int:
        return int(await self._link.call("GET", _finishes(day)) or 0)
