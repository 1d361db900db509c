"""Changes to a room's results and seasons. They are the truth, and every other figure is worked out from them here.

Each function gives the room with its new totals, for the caller to save.
"""

import heapq
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

from ...database import Connection
from ..room import Member, Room
from ..store import rename_member
from . import periods, store
from .scoring import Brought, Match, Result, Season, matches_in, wins_in


def enter(db: Connection, room: Room, result: Result) -> Room:
    """At its time, which need not be the latest."""
    season = store.season_at(db, room.id, result.at)
    result = result._replace(season=season.number, number=room.entries + 1)
    return _count_around(db, replace(room, entries=result.number, played=room.played + 1), season, result, None)


def set_struck(db: Connection, room: Room, result: Result, struck: bool) -> Room:
    room = replace(room, played=room.played + result.struck - struck)
    return _count_around(
        db, room, store.find_season(db, room.id, result.season), result._replace(struck=struck), result
    )


def save_season(db: Connection, room: Room, season: Season) -> Room:
    """A new one, or one with another opening."""
    store.save_season(db, room.id, season)
    return _count_whole(db, replace(room, season=max(room.season, season.number)), season)


def recount(db: Connection, room: Room) -> Room:
    for season in store.seasons_of(db, room.id):
        room = _count_whole(db, room, season)
    return room


def have_met(db: Connection, room_id: str, first: str, second: str) -> bool:
    """A struck result counts too, since it can be restored."""
    return any({first, second} <= set(result.members) for result in store.results_naming(db, room_id, first))


def merge(db: Connection, room: Room, old: str, new: str) -> Room:
    """All that one member has played becomes another's, and the first is gone."""
    moved = [_renaming(result, old, new) for result in store.results_naming(db, room.id, old)]
    store.rewrite_results(db, room.id, moved)
    rename_member(db, room.id, old, new)
    everyone = tuple(each for each in room.everyone if each.id != old)
    room = replace(room, everyone=everyone, host=new if room.host == old else room.host)
    played_in = {result.season for result in moved}
    for season in store.seasons_of(db, room.id):
        brought = dict(season.opening.members)
        if extra := brought.pop(old, None):
            own = brought.get(new, Brought())
            brought[new] = Brought(**{name: getattr(own, name) + getattr(extra, name) for name in Brought.model_fields})
        if extra or season.number in played_in:
            room = save_season(db, room, season._replace(opening=season.opening.but(members=brought)))
    return room


def with_totals(room: Room, season: Season, match: Match, counted: list[Result]) -> Room:
    """Given the room's present season, all its results, and the match that they lead to."""
    return _with_totals(room, match, season.opening.members, wins_in(counted), matches_in(counted))


def _count_whole(db: Connection, room: Room, season: Season) -> Room:
    match, stored = Match.opening(season.opening), list(store.results_after(db, room.id, season.number))
    counted = [match.play(result, room.target_at(result.at)) for result in stored]
    store.rewrite_results(db, room.id, (now for now, was in zip(counted, stored, strict=True) if now != was))
    for period in periods.as_periods(season, counted):
        store.save_period(db, room.id, period)
    return with_totals(room, season, match, counted) if season.number == room.season else room


def _count_around(db: Connection, room: Room, season: Season, change: Result, was: Result | None) -> Room:
    """From the start of the changed result's match, to the first match that ends where it did before."""
    last = store.match_ended_before(db, room.id, change)
    match = Match(last.match + 1) if last else Match.opening(season.opening)
    others = (each for each in store.results_after(db, room.id, season.number, last) if each.id != change.id)
    before, after = {was.id: was} if was else {}, {}
    for result in heapq.merge(others, [change], key=attrgetter("order")):
        after[result.id] = counted = match.play(result, room.target_at(result.at))
        if result is not change:
            before[result.id] = result
            if result.order > change.order and result.ends_match and counted.ends_match:
                store.renumber_matches_after(db, room.id, result, more := counted.match - result.match)
                match = Match(
                    room.match + more, Counter({each.id: each.points for each in room.everyone}), room.running_to
                )
                break

    changed = [after[result.id] for result in before.values() if after[result.id] != result]
    store.rewrite_results(db, room.id, changed)
    store.insert_results(db, room.id, [] if was else [after[change.id]])
    if changed:
        periods.count_again(db, room.id, season, [change, *changed])
    elif not was:
        periods.add(db, room.id, season, after[change.id])
    if season.number != room.season:
        return room
    wins, matches = wins_in(after.values()), matches_in(after.values())
    wins.subtract(wins_in(before.values()))
    matches.subtract(matches_in(before.values()))
    return _with_totals(room, match, {each.id: each for each in room.everyone}, wins, matches)


def _with_totals(
    room: Room, match: Match, start: Mapping[str, Brought | Member], wins: Counter[str], matches: Counter[str]
) -> Room:
    everyone = tuple(
        each._replace(
            points=match.points[each.id],
            wins=start.get(each.id, Brought()).wins + wins[each.id],
            matches=start.get(each.id, Brought()).matches + matches[each.id],
        )
        for each in room.everyone
    )
    return replace(room, everyone=everyone, match=match.number, running_to=match.target)


def _renaming(result: Result, old: str, new: str) -> Result:
    seats = [seat.but(player=new) if seat.player == old else seat for seat in result.seats]
    result = result._replace(seats=seats, written_by=new if result.written_by == old else result.written_by)
    if not result.carried:
        return result
    points = Counter(result.carried.points)
    points[new] += points.pop(old, 0)
    return result._replace(carried=result.carried.but(points={each: n for each, n in points.items() if n}))
