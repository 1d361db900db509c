"""Reading the book. Each function is for `Rooms.look`."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

from ...database import Connection
from ...protocol.book import OpeningView, Seasons, SeasonView, Stats
from ...protocol.codes import Code
from ...protocol.paging import PAGE_SIZE, paging
from ...protocol.refusal import Refusal
from ...protocol.rooms import RoomPast, ScoredView
from ...runtime.clock import SECOND
from ...runtime.languages import text
from ...runtime.spreadsheets import spreadsheet
from ...runtime.zones import day_at, starts
from ...sitting.people import People
from ...sitting.views import as_text, name_of
from ...store import archive
from ..abilities import may_strike
from ..room import Room
from . import periods, store, views
from .scoring import Result, ResultSeat
from .store import Span
from .tally import Tally

COLUMNS = "date", "season", "match", "winner", "others", "points", "written_by", "struck"


def span_of(year: int | None, season: int | None, zone: ZoneInfo) -> Span:
    return Span(season, *(starts(f"{each}-01-01", zone) for each in (year, year + 1))) if year else Span(season)


def stats(db: Connection, room: Room, reader: str, span: Span, zone: ZoneInfo) -> Stats:
    _expect_season(room, span.season)
    is_a_year = span != Span(span.season)
    seasons = [] if is_a_year else store.seasons_of(db, room.id)
    openings = [each.opening for each in seasons if span.season in (None, each.number)]
    years = sorted({int(day_at(moment, zone)[:4]) for moment in store.times_of_periods(db, room.id)})
    return views.stats_view(room, periods.tally_of(db, room.id, span), openings, years, reader)


def opening(db: Connection, room: Room) -> OpeningView:
    return {"members": views.brought_in([store.find_season(db, room.id, 1).opening])}


def seasons(db: Connection, room: Room) -> Seasons:
    tallies = defaultdict[int, Tally](Tally)
    for period in store.periods_in(db, room.id, Span()):
        tallies[period.season].extend(period.tally)
    return {
        "seasons": [
            views.season_summary(room, each, following and following.began, tallies[each.number])
            for each, following in pairwise([*store.seasons_of(db, room.id), None])
            if each
        ]
    }


def season(db: Connection, room: Room, number: int) -> SeasonView:
    _expect_season(room, number)
    found, tally = store.find_season(db, room.id, number), periods.tally_of(db, room.id, Span(number))
    ended = store.find_season(db, room.id, number + 1).began if number < room.season else None
    return {**views.season_summary(room, found, ended, tally), "fixtures": views.fixtures(room, found, tally)}


def past(db: Connection, room: Room, reader: str, span: Span, page: int) -> RoomPast:
    _expect_season(room, span.season)
    pages = paging(page, room.entries if span == Span() else store.count_results(db, room.id, span))
    results = latest(db, room, PAGE_SIZE, (page - 1) * PAGE_SIZE, None if span == Span() else span)
    return {**pages, "past": with_abilities(room, reader, results)}


def latest(db: Connection, room: Room, most: int, skip: int = 0, span: Span | None = None) -> list[ScoredView]:
    results = store.latest_results(db, room.id, most, skip, span) if room.entries else []
    with_replay = archive.games_among(db, [result.id for result in results])
    return [_result_view(room.people, result, with_replay) for result in results]


def with_abilities(room: Room, reader: str, results: Sequence[ScoredView]) -> list[ScoredView]:
    return [
        {**each, "can": ["restore" if "struck" in each else "strike"]}
        if may_strike(room, reader, each["written_by"]["id"] if "written_by" in each else None)
        else each
        for each in results
    ]


def as_csv(db: Connection, room: Room, language: str, separator: str, zone: ZoneInfo) -> bytes:
    def label(seat: ResultSeat) -> str:
        if not (player := room.people.get(seat.player or "")):
            return text(language, "former") if seat.player else "CPU"
        return as_text(name_of(player))

    def rows() -> Iterator[Sequence[object]]:
        yield [text(language, f"spreadsheet.{column}") for column in COLUMNS]
        for each in store.seasons_of(db, room.id):
            for result in store.results_after(db, room.id, each.number):
                yield (
                    datetime.fromtimestamp(result.at // SECOND, zone).replace(tzinfo=None),
                    each.name or each.number,
                    result.match,
                    *(" & ".join(label(seat) for seat in result.seats if seat.won is won) for won in (True, False)),
                    result.points,
                    label(ResultSeat(player=result.written_by)) if result.written_by else "",
                    text(language, "spreadsheet.struck") * result.struck,
                )

    return spreadsheet(rows(), separator)


def _expect_season(room: Room, number: int | None) -> None:
    if number is not None and not 1 <= number <= room.season:
        raise Refusal(Code.NOT_FOUND, f"This room has no such season. Its latest is number {room.season}.")


def _result_view(people: People, result: Result, with_replay: Container[str]) -> ScoredView:
    view: ScoredView = {
        "id": result.id,
        "at": result.at,
        "season": result.season,
        "match": result.match,
        "points": result.points,
        "replay": result.id in with_replay,
        "players": [
            {
                **seat.named(people),
                "player": seat.player if seat.player and people[seat.player] else None,
                "won": seat.won,
                "total": seat.total,
                "won_match": seat.won_match,
            }
            for seat in result.seats
        ],
        "can": [],
    }
    if result.written_by:
        view["written_by"] = {"id": result.written_by, **name_of(people[result.written_by])}
        view["on_device" if result.on_device else "by_hand"] = True
    if result.struck:
        view["struck"] = True
    return view
