"""What members are told of the book's figures. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate, combinations

from ...protocol.book import BookRow, Fixture, Lead, MemberStats, PairStats, Score, SeasonSummary, Standing, Stats
from ...sitting.views import name_of
from ..room import Member, Room
from .scoring import Opening, Season
from .tally import Figures, Tally

_CHARTED = 5
_STEPS_CHARTED = 64


def stats_view(room: Room, tally: Tally, openings: Iterable[Opening], years: list[int], reader: str) -> Stats:
    brought = brought_in(openings)
    members: list[MemberStats] = []
    for member in _having_rows(room, tally, brought, is_current=True):
        figures = tally.members.get(member.id, Figures())
        members.append({**_row(room, member, figures, brought), "best_run": figures.best_run})  # type: ignore[typeddict-item]
        if member.id in brought:
            members[-1]["brought"] = brought[member.id]
    leaders = [each["id"] for each in sorted(members, key=lambda each: (each["id"] != reader, -each["wins"]))]
    lead = _lead(tally, leaders[:_CHARTED], brought)
    return {"members": members, "pairs": _pairs(room, tally), "years": years, "lead": lead}


def season_summary(room: Room, season: Season, ended: int | None, tally: Tally) -> SeasonSummary:
    figures = _league_table(tally, season.meetings) if season.meetings else tally.members
    brought = brought_in([season.opening])
    members = _having_rows(room, tally, brought, is_current=ended is None)
    rows = [_row(room, each, figures.get(each.id, Figures()), brought) for each in members]
    rows.sort(key=_rank)
    places = {_rank(row): place for place, row in reversed(list(enumerate(rows, 1)))}
    standings: list[Standing] = [{**row, "place": places[_rank(row)]} for row in rows]
    return {
        "number": season.number,
        "name": season.name,
        "began": season.began,
        "ended": ended,
        "meetings": season.meetings,
        "standings": standings,
    }


def fixtures(room: Room, season: Season, tally: Tally) -> list[Fixture]:
    """Someone who has left a league keeps the games that they played, and has no more to play."""
    if not season.meetings:
        return []
    met, is_current = meetings_in(tally), season.number == room.season
    playing = {each.id for each in room.present} if is_current else set()
    found: list[Fixture] = []
    for pair in combinations((each.id for each in _having_rows(room, tally, {}, is_current=is_current)), 2):
        played, is_due = met[frozenset(pair)], playing.issuperset(pair)
        if played or is_due or not is_current:
            found.append(
                {"players": list(pair), "played": played, "to_play": is_due * max(0, season.meetings - played)}
            )
    return found


def meetings_in(tally: Tally) -> Counter[frozenset[str]]:
    return Counter(frozenset((first, second)) for first, second, _, _ in tally.meetings)


def brought_in(openings: Iterable[Opening]) -> dict[str, Score]:
    whole: dict[str, Score] = {}
    for opening in openings:
        for member, brought in opening.members.items():
            score = whole.setdefault(member, {"wins": 0, "matches": 0, "points": 0})
            score["wins"] += brought.wins
            score["matches"] += brought.matches
            score["points"] += brought.points
    return whole


def _having_rows(room: Room, tally: Tally, brought: Mapping[str, Score], *, is_current: bool) -> list[Member]:
    present = {each.id for each in room.present} if is_current else ()
    return [each for each in room.everyone if each.id in present or each.id in tally.members or each.id in brought]


def _row(room: Room, member: Member, figures: Figures, brought: Mapping[str, Score]) -> BookRow:
    more = brought.get(member.id, {"wins": 0, "matches": 0, "points": 0})
    row: BookRow = {
        "id": member.id,
        **name_of(room.people[member.id]),  # type: ignore[typeddict-item]  # mypy asks for the optional keys too
        "played": figures.played,
        "wins": figures.wins + more["wins"],
        "matches": figures.matches + more["matches"],
        "points": figures.points + more["points"],
    }
    if member.guest:
        row["guest"] = True
    if member.status != "in":
        row["left"] = True
    return row


def _rank(row: BookRow) -> tuple[int, int]:
    return -row["wins"], -row["points"]


def _league_table(tally: Tally, most: int) -> dict[str, Figures]:
    """Only each pair's first meetings count."""
    met: Counter[tuple[str, str]] = Counter()
    table = defaultdict(Figures, {member: Figures(matches=each.matches) for member, each in tally.members.items()})
    for first, second, winner, points in tally.meetings:
        met[first, second] += 1
        for member in (first, second) if met[first, second] <= most else ():
            table[member] = table[member].then(Figures(1, 1, 0, points) if member == winner else Figures(1))
    return table


def _pairs(room: Room, tally: Tally) -> list[PairStats]:
    places = {each.id: each.place for each in room.everyone}
    pairs: list[PairStats] = []
    for key, (played, *wins) in tally.pairs.items():
        players = key.split()
        order = 1 if places[players[0]] < places[players[1]] else -1
        pairs.append({"players": players[::order], "played": played, "wins": wins[::order]})
    return sorted(pairs, key=lambda pair: [places[each] for each in pair["players"]])


def _lead(tally: Tally, members: Iterable[str], brought: Mapping[str, Score]) -> Lead:
    tally.thin_out(_STEPS_CHARTED)
    wins = {}
    for member in members:
        start = brought[member]["wins"] if member in brought else 0
        wins[member] = [start + won for won in accumulate(step[2].get(member, 0) for step in tally.steps)]
    return {"at": [at for _, at, _ in tally.steps], "wins": wins}
