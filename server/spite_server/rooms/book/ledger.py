"""Changes to a room's results and seasons. They are the truth, and every other figure is worked out from them here.

Each function gives the room with its new totals, for the caller to save.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from operator import attrgetter

from ...database import Connection
from ..room import Member, Room
from ..store import rename_member
from . import periods, store
from .scoring import Brought, Match, Opening, Result, Season, matches_in, wins_in


def enter(db: Connection, room: Room, result: Result) -> Room:
    """At its time, which need not be the latest."""
    season = store.season_at(db, room.id, result.at)
    result = result._replace(season=season.number, number=room.entries + 1)
    return _count_around(
        db, replace(room, entries=result.number, played=room.played + 1, edition=room.edition + 1), season, result, None
    )


def set_struck(db: Connection, room: Room, result: Result, struck: bool) -> Room:
    room = replace(room, played=room.played + result.struck - struck, edition=room.edition + 1)
    return _count_around(
        db, room, store.find_season(db, room.id, result.season), result._replace(struck=struck), result
    )


def start_season(db: Connection, room: Room, season: Season) -> Room:
    store.save_season(db, room.id, season)
    return with_totals(
        replace(room, season=season.number, edition=room.edition + 1), season, Match.opening(season.opening), []
    )


def set_opening(db: Connection, room: Room, opening: Opening) -> Room:
    before = store.find_season(db, room.id, 1)
    if room.season == 1:
        room = _adding(_adding(room, before.opening.members, -1), opening.members)
    return _reopen(db, replace(room, edition=room.edition + 1), before._replace(opening=opening))


def recount(db: Connection, room: Room) -> Room:
    """Of results that were stored in bulk."""
    for season in store.seasons_of(db, room.id):
        match, stored = Match.opening(season.opening), store.results_after(db, room.id, season.number)
        counted = [match.play(result, room.target_at(result.at)) for result in stored]
        store.rewrite_results(db, room.id, counted)
        for period in periods.as_periods(season, counted):
            store.save_period(db, room.id, period)
    return with_totals(room, season, match, counted)


def have_met(db: Connection, room_id: str, first: str, second: str) -> bool:
    """A struck result counts too, since it can be restored."""
    return any({first, second} <= set(each.members) for each in store.results_of_both(db, room_id, first, second))


def merge(db: Connection, room: Room, old: str, new: str) -> Room:
    """All that one member has played becomes another's, and the first is gone."""
    theirs, moved, gone = store.traces_of(db, room.id, new), store.traces_of(db, room.id, old), room.named(old)
    store.rename_in_results(db, room.id, old, new)
    carried = (store.find_result(db, room.id, each.id) for each in moved if each.is_carried)
    store.rewrite_results(db, room.id, [_carrying_over(result, old, new) for result in carried if result])
    rename_member(db, room.id, old, new)
    heir = room.named(new)
    room = room.with_head_start(heir, room.head_start_of(heir) or room.head_start_of(gone)).with_head_start(gone, 0)
    room = _adding(room.with_member(room.named(new)._replace(points=room.named(new).points + gone.points)), {new: gone})
    everyone = tuple(each for each in room.everyone if each.id != old)
    room = replace(room, everyone=everyone, host=new if room.host == old else room.host, edition=room.edition + 1)

    # A match changes only if both had points in it.
    shared = {(each.season, each.match) for each in theirs} & {(each.season, each.match) for each in moved}
    doubtful = [each for each in (*theirs, *moved) if each.is_carried or (each.season, each.match) in shared]
    for season in store.seasons_of(db, room.id):
        periods.merge(db, room.id, season, old, new)
        if season.opening.members.keys() & {old, new}:
            room = _reopen(db, room, season := season._replace(opening=season.opening.merging(old, new)))
        for each in sorted(each for each in doubtful if each.season == season.number):
            if result := store.find_result(db, room.id, each.id):
                room = _count_around(db, room, season, result, result)
    return room


def with_totals(room: Room, season: Season, match: Match, counted: list[Result]) -> Room:
    """Given the room's present season, all its results, and the match that they lead to."""
    blank = replace(room, everyone=tuple(each._replace(wins=0, matches=0) for each in room.everyone))
    return _in_match(_adding(_adding(blank, season.opening.members), _won_in(counted)), match)


def _reopen(db: Connection, room: Room, season: Season) -> Room:
    """For a season whose opening has changed."""
    store.save_season(db, room.id, season)
    if first := next(store.results_after(db, room.id, season.number), None):
        return _count_around(db, room, season, first, first)
    return _in_match(room, Match.opening(season.opening)) if season.number == room.season else room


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
    return _in_match(_adding(_adding(room, _won_in(before.values()), -1), _won_in(after.values())), match)


def _won_in(results: Collection[Result]) -> dict[str, Brought]:
    matches = matches_in(results)
    return {member: Brought(wins=wins, matches=matches[member]) for member, wins in wins_in(results).items()}


def _adding(room: Room, won: Mapping[str, Brought | Member], times: int = 1) -> Room:
    """To its members' wins and matches."""

    def after(member: Member) -> Member:
        if not (more := won.get(member.id)):
            return member
        return member._replace(wins=member.wins + times * more.wins, matches=member.matches + times * more.matches)

    return replace(room, everyone=tuple(map(after, room.everyone)))


def _in_match(room: Room, match: Match) -> Room:
    everyone = tuple(each._replace(points=match.points[each.id]) for each in room.everyone)
    return replace(room, everyone=everyone, match=match.number, running_to=match.target)


def _carrying_over(result: Result, old: str, new: str) -> Result:
    assert result.carried
    points = Counter(result.carried.points)
    points[new] += points.pop(old, 0)
    return result._replace(carried=result.carried.but(points={each: n for each, n in points.items() if n}))
