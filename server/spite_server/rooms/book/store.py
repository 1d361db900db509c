"""A room's seasons and results, and the tallies that are kept of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Executable,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    func,
    insert,
    select,
    tuple_,
    type_coerce,
    update,
)

from ...database import Connection
from ...database.schema import Json, Moment, flag, metadata, put
from ..store import room_column
from .scoring import Carried, Opening, Result, ResultSeat, Season
from .tally import Tally

seasons = Table(
    "seasons",
    metadata,
    room_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("began", Moment, nullable=False),
    Column("opening", Json(Opening), nullable=False),
    Column("name", Text),
    Column("meetings", Integer),
)
results = Table(
    "results",
    metadata,
    room_column(),
    Column("season", Integer, primary_key=True),
    Column("at", Moment, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("seats", Json(list[ResultSeat]), nullable=False),
    Column("points", Integer, nullable=False),
    Column("match", Integer, nullable=False),
    flag("ends_match"),
    flag("struck"),
    Column("carried", Json(Carried)),
    Column("written_by", Text),
    flag("on_device"),
    UniqueConstraint("room", "id"),
    sqlite_with_rowid=False,
)
periods = Table(
    "periods",
    metadata,
    room_column(),
    Column("season", Integer, primary_key=True),
    Column("starts", Moment, primary_key=True),
    Column("first", Moment, nullable=False),
    Column("last", Moment, nullable=False),
    Column("tally", Json(Tally), nullable=False),
)

_PLACE = results.c["season", "at", "number"]
_OLDEST_FIRST = select(*results.c[Result._fields]).where(results.c.room == bindparam("of")).order_by(*_PLACE)
_NEWEST_FIRST = _OLDEST_FIRST.order_by(None).order_by(*(column.desc() for column in _PLACE))
_OF_SEASON = results.c.season == bindparam("in_season")
_ITS_PLACE = tuple_(bindparam("in_season", type_=Integer), bindparam("its_at", type_=Moment), bindparam("its_number"))
_FOLLOWING = _OLDEST_FIRST.where(_OF_SEASON, tuple_(*_PLACE) > _ITS_PLACE).limit(bindparam("most"))
_MATCH_ENDED = _NEWEST_FIRST.where(
    _OF_SEASON, tuple_(*_PLACE) < _ITS_PLACE, results.c.ends_match, results.c.carried.is_(None)
).limit(1)
_RENUMBER = (
    update(results)
    .where(results.c.room == bindparam("of"), _OF_SEASON, tuple_(*_PLACE) > _ITS_PLACE)
    .values(match=results.c.match + bindparam("by"))
)
_REWRITE = update(results).where(results.c.room == bindparam("of"), results.c.id == bindparam("which"))
_SEASONS = select(*seasons.c[Season._fields]).where(seasons.c.room == bindparam("of")).order_by(seasons.c.number)
_PERIODS = select(periods).where(periods.c.room == bindparam("of")).order_by(periods.c.season, periods.c.starts)
_SPANS = _PERIODS.with_only_columns(*periods.c["first", "last"])


class Period(NamedTuple):
    """A season's results in one stretch of time."""

    season: int
    starts: int
    first: int
    last: int
    """These two are the times of results, which may be struck."""
    tally: Tally


class Trace(NamedTuple):
    """Where a result stands. These sort as their results do."""

    season: int
    at: int
    number: int
    id: str
    match: int
    is_carried: bool


class Span(NamedTuple):
    """A part of the book."""

    season: int | None = None
    starts: int = -(2**62)
    ends: int = 2**62


def seasons_of(db: Connection, room_id: str) -> list[Season]:
    return [Season(*row) for row in db.execute(_SEASONS, {"of": room_id})]


def find_season(db: Connection, room_id: str, number: int) -> Season:
    return Season(*db.execute(_SEASONS.where(seasons.c.number == number), {"of": room_id}).one())


def season_at(db: Connection, room_id: str, moment: int) -> Season:
    """The first also holds whatever came before it."""
    began = _SEASONS.where((seasons.c.began <= moment) | (seasons.c.number == 1))
    return Season(*db.execute(began.order_by(None).order_by(seasons.c.number.desc()).limit(1), {"of": room_id}).one())


def save_season(db: Connection, room_id: str, season: Season) -> None:
    put(db, seasons, room=room_id, **season._asdict())


def find_result(db: Connection, room_id: str, result_id: str) -> Result | None:
    return next(iter(_read(db, _OLDEST_FIRST.where(results.c.id == result_id), of=room_id)), None)


def latest_results(db: Connection, room_id: str, most: int, skip: int = 0, span: Span | None = None) -> list[Result]:
    return _read(db, _NEWEST_FIRST.where(*_within(span)).offset(skip).limit(most), of=room_id)


def results_in(db: Connection, room_id: str, span: Span) -> list[Result]:
    """Oldest first, as are those below."""
    return _read(db, _OLDEST_FIRST.where(*_within(span)), of=room_id)


def count_results(db: Connection, room_id: str, span: Span) -> int:
    return db.execute(select(func.count()).where(results.c.room == room_id, *_within(span))).scalar_one()


def results_naming(db: Connection, room_id: str, member_id: str) -> list[Result]:
    """In any way. There may be a few others among them, since SQLite ignores the case of letters here."""
    return _read(db, _OLDEST_FIRST.where(_scores(member_id) | (results.c.written_by == member_id)), of=room_id)


def results_of_both(db: Connection, room_id: str, first: str, second: str) -> list[Result]:
    return _read(db, _OLDEST_FIRST.where(_scores(first), _scores(second)), of=room_id)


def traces_of(db: Connection, room_id: str, member_id: str) -> list[Trace]:
    """Of the results in which they score."""
    columns = *results.c["season", "at", "number", "id", "match"], results.c.carried.is_not(None)
    query = _OLDEST_FIRST.with_only_columns(*columns).where(_scores(member_id))
    return [Trace(*row) for row in db.execute(query, {"of": room_id})]


def rename_in_results(db: Connection, room_id: str, old: str, new: str) -> None:
    """In SQL, since one member may be in all of a long book. What is `carried` is left as it is."""
    of_room, seats = update(results).where(results.c.room == room_id), type_coerce(results.c.seats, Text)
    db.execute(of_room.where(seats.contains(old)).values(seats=func.replace(seats, f'"{old}"', f'"{new}"')))
    db.execute(of_room.where(results.c.written_by == old).values(written_by=new))


def results_after(db: Connection, room_id: str, season: int, last: Result | None = None) -> Iterator[Result]:
    """A season's, read only as far as they are drawn."""
    most = 32
    while True:
        some = _read(db, _FOLLOWING, of=room_id, most=most, **_place(season, last))
        yield from some
        if len(some) < most:
            return
        last, most = some[-1], min(2 * most, 1000)


def match_ended_before(db: Connection, room_id: str, result: Result) -> Result | None:
    """The latest result of its season that left everyone on 0 points."""
    return next(iter(_read(db, _MATCH_ENDED, of=room_id, **_place(result.season, result))), None)


def renumber_matches_after(db: Connection, room_id: str, result: Result, by: int) -> None:
    if by:
        db.execute(_RENUMBER, {"of": room_id, "by": by, **_place(result.season, result)})


def insert_results(db: Connection, room_id: str, new: Sequence[Result]) -> None:
    if new:
        db.execute(insert(results), [{"room": room_id, **each._asdict()} for each in new])


def rewrite_results(db: Connection, room_id: str, changed: Iterable[Result]) -> None:
    names = "seats", "match", "ends_match", "struck", "carried"
    if rows := [{"of": room_id, "which": each.id} | {name: getattr(each, name) for name in names} for each in changed]:
        db.execute(_REWRITE, rows)


def periods_in(db: Connection, room_id: str, span: Span) -> list[Period]:
    """Those that have results in it, and perhaps outside it too."""
    query = _PERIODS if span.season is None else _PERIODS.where(periods.c.season == span.season)
    if span[1:] != Span()[1:]:
        query = query.where(periods.c.last >= span.starts, periods.c.first < span.ends)
    return [Period(*row[1:]) for row in db.execute(query, {"of": room_id})]


def times_of_periods(db: Connection, room_id: str) -> list[int]:
    """The first and the last of each."""
    return [moment for first, last in db.execute(_SPANS, {"of": room_id}) for moment in (first, last)]


def save_period(db: Connection, room_id: str, period: Period) -> None:
    put(db, periods, room=room_id, **period._asdict())


def _scores(member_id: str) -> ColumnElement[bool]:
    seated, carried = (type_coerce(column, Text).contains(member_id) for column in results.c["seats", "carried"])
    return seated | carried


def _within(span: Span | None) -> list[ColumnElement[bool]]:
    if not span:
        return []
    in_season = [] if span.season is None else [results.c.season == span.season]
    return [*in_season, results.c.at >= span.starts, results.c.at < span.ends]


def _place(season: int, result: Result | None) -> dict[str, int]:
    at, number = result.order if result else (Span().starts, 0)
    return {"in_season": season, "its_at": at, "its_number": number}


def _read(db: Connection, query: Executable, **values: object) -> list[Result]:
    return [Result(*row) for row in db.execute(query, values)]
