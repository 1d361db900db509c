"""A room's results and seasons. They are the truth, and the totals beside its members are worked out from them."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Executable,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    insert,
    select,
    tuple_,
    update,
)

from ..database import Connection
from ..database.schema import Json, Moment, flag, metadata, put
from .room import Room
from .scoring import Brought, Carried, Match, Opening, Result, ResultSeat, matches_in, wins_in
from .store import rename_member, room_column

seasons = Table(
    "seasons",
    metadata,
    room_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("began", Moment, nullable=False),
    Column("opening", Json(Opening), nullable=False),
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
    UniqueConstraint("room", "id"),
    sqlite_with_rowid=False,
)

_ORDER = results.c["season", "at", "number"]
_OLDEST_FIRST = select(*results.c[Result._fields]).where(results.c.room == bindparam("of")).order_by(*_ORDER)
_NEWEST_FIRST = _OLDEST_FIRST.order_by(None).order_by(*(column.desc() for column in _ORDER))
_REWRITE = update(results).where(results.c.room == bindparam("of"), results.c.id == bindparam("which"))


class Season(NamedTuple):
    number: int
    began: int
    opening: Opening = Opening()


def latest_results(db: Connection, room_id: str, most: int, skip: int = 0) -> list[Result]:
    return _read(db, room_id, _NEWEST_FIRST.offset(skip).limit(most))


def all_results(db: Connection, room_id: str) -> list[Result]:
    """Oldest first."""
    return _read(db, room_id, _OLDEST_FIRST)


def seasons_of(db: Connection, room_id: str) -> list[Season]:
    query = select(*seasons.c[Season._fields]).where(seasons.c.room == room_id).order_by(seasons.c.number)
    return [Season(*row) for row in db.execute(query)]


def save_season(db: Connection, room_id: str, season: Season) -> None:
    put(db, seasons, room=room_id, **season._asdict())


def enter(db: Connection, room: Room, result: Result) -> Room:
    """At its time, which need not be the latest. Gives the room with its new totals, to be saved."""
    query = select(*seasons.c[Season._fields]).where(
        seasons.c.room == room.id, (seasons.c.began <= result.at) | (seasons.c.number == 1)
    )
    season = Season(*db.execute(query.order_by(seasons.c.number.desc()).limit(1)).one())
    result = result._replace(season=season.number, number=room.entries + 1)
    return _recount(db, replace(room, entries=result.number, played=room.played + 1), season, result.at, new=result)


def insert_results(db: Connection, room_id: str, new: list[Result]) -> None:
    if new:
        db.execute(insert(results), [{"room": room_id, **each._asdict()} for each in new])


def recount(db: Connection, room: Room) -> Room:
    """Every season, from its start."""
    for season in seasons_of(db, room.id):
        room = _recount(db, room, season)
    return room


def new_season(db: Connection, room: Room, now: int) -> Room:
    save_season(db, room.id, season := Season(room.season + 1, now))
    return _recount(db, replace(room, season=season.number), season)


def have_met(db: Connection, room_id: str, first: str, second: str) -> bool:
    return any({first, second} <= set(result.members) for result in all_results(db, room_id))


def merge(db: Connection, room: Room, old: str, new: str) -> Room:
    """All that one member has played becomes another's, and the first is gone."""
    moved = [result for result in all_results(db, room.id) if old in result.members or result.carried]
    _rewrite(db, room.id, [_renaming(result, old, new) for result in moved])
    for season in seasons_of(db, room.id):
        brought = dict(season.opening.members)
        if extra := brought.pop(old, None):
            own = brought.get(new, Brought())
            brought[new] = Brought(**{name: getattr(own, name) + getattr(extra, name) for name in Brought.model_fields})
            save_season(db, room.id, season._replace(opening=season.opening.but(members=brought)))
    rename_member(db, room.id, old, new)
    everyone = tuple(each for each in room.everyone if each.id != old)
    return recount(db, replace(room, everyone=everyone, host=new if room.host == old else room.host))


def _recount(db: Connection, room: Room, season: Season, since: int = -(2**62), new: Result | None = None) -> Room:
    """From the last match that ended before that time, since nothing earlier can bear on what follows it."""
    of_season = results.c.season == season.number
    ended = _NEWEST_FIRST.where(of_season, results.c.ends_match, results.c.carried.is_(None), results.c.at < since)
    if last := next(iter(_read(db, room.id, ended.limit(1))), None):
        match, later = (
            Match(last.match + 1),
            _OLDEST_FIRST.where(of_season, tuple_(*_ORDER) > (last.season, last.at, last.number)),
        )
    else:
        match, later = Match.opening(season.opening), _OLDEST_FIRST.where(of_season)
    before = _read(db, room.id, later)
    in_order = sorted([*before, *filter(None, [new])], key=lambda result: (result.at, result.number))
    after = {result.id: match.play(result, room.target_at(result.at)) for result in in_order}
    _rewrite(db, room.id, [after[result.id] for result in before if after[result.id] != result])
    insert_results(db, room.id, [after[new.id]] if new else [])
    if season.number != room.season:
        return room

    wins, matches = wins_in(after.values()), matches_in(after.values())
    if last:
        wins.subtract(wins_in(before))
        matches.subtract(matches_in(before))
    start = {each.id: each for each in room.everyone} if last else season.opening.members
    everyone = tuple(
        each._replace(
            points=match.points[each.id],
            wins=start.get(each.id, Brought()).wins + wins[each.id],
            matches=start.get(each.id, Brought()).matches + matches[each.id],
        )
        for each in room.everyone
    )
    return replace(room, everyone=everyone, match=match.number, running_to=match.target)


def _read(db: Connection, room_id: str, query: Executable) -> list[Result]:
    return [Result(*row) for row in db.execute(query, {"of": room_id})]


def _rewrite(db: Connection, room_id: str, changed: list[Result]) -> None:
    if changed:
        names = "seats", "match", "ends_match", "struck", "carried"
        db.execute(
            _REWRITE,
            [{"of": room_id, "which": each.id} | {name: getattr(each, name) for name in names} for each in changed],
        )


def _renaming(result: Result, old: str, new: str) -> Result:
    seats = [seat.but(player=new) if seat.player == old else seat for seat in result.seats]
    if not result.carried:
        return result._replace(seats=seats)
    points = Counter(result.carried.points)
    points[new] += points.pop(old, 0)
    return result._replace(seats=seats, carried=result.carried.but(points={each: n for each, n in points.items() if n}))
