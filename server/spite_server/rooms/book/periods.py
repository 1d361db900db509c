"""Tallies that are kept with the results, a year at a time, so that a long book opens as quickly as a short one."""

from collections.abc import Iterable, Iterator, Sequence

from ...database import Connection
from . import store
from .scoring import Result, Season
from .store import Period, Span
from .tally import Tally, period_of


def tally_of(db: Connection, room_id: str, span: Span) -> Tally:
    whole = Tally()
    for period in store.periods_in(db, room_id, span):
        if span.starts <= period.first and period.last < span.ends:
            whole.extend(period.tally)
        else:
            part = Span(period.season, max(span.starts, period.first), min(span.ends, period.last + 1))
            whole.extend(Tally.of(store.results_in(db, room_id, part)))
    return whole


def as_periods(season: Season, results: Iterable[Result]) -> Iterator[Period]:
    """Of results that are in order, and have been counted."""
    held: list[Result] = []
    ends = 0
    for result in results:
        if held and result.at >= ends:
            yield _period(season, held)
            held = []
        if not held:
            _, ends = period_of(result.at)
        held.append(result)
    if held:
        yield _period(season, held)


def add(db: Connection, room_id: str, season: Season, result: Result) -> None:
    """For a new result that has been stored, and has changed no other."""
    new, found = _period(season, [result]), store.periods_in(db, room_id, Span(season.number, *period_of(result.at)))
    if found and result.at < found[0].last:
        return count_again(db, room_id, season, [result])
    for period in found:
        period.tally.extend(new.tally)
        period.tally.thin_out()
        new = period._replace(last=result.at)
    return store.save_period(db, room_id, new)


def count_again(db: Connection, room_id: str, season: Season, changed: Iterable[Result]) -> None:
    """The periods that these stored results are in."""
    for times in {period_of(result.at) for result in changed}:
        store.save_period(db, room_id, _period(season, store.results_in(db, room_id, Span(season.number, *times))))


def merge(db: Connection, room_id: str, season: Season, old: str, new: str) -> None:
    """After the results have been renamed."""
    for period in store.periods_in(db, room_id, Span(season.number)):
        if period.tally.members.keys() >= {old, new}:  # their runs of wins interleave
            results = store.results_in(db, room_id, Span(season.number, period.first, period.last + 1))
            store.save_period(db, room_id, _period(season, results))
        elif old in period.tally.members:
            store.save_period(db, room_id, period._replace(tally=period.tally.renaming(old, new)))


def _period(season: Season, results: Sequence[Result]) -> Period:
    first, last, tally = results[0].at, results[-1].at, Tally.of(results, is_league=bool(season.meetings))
    return Period(season.number, period_of(first)[0], first, last, tally)
