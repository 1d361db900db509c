"""An old room's running totals and latest results, as a ledger that gives the same figures."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, zip_longest
from typing import Any

import orjson

from ..database import Connection
from ..database.schema import add_new
from ..players.store import people
from ..rooms import store
from ..rooms.book import ledger
from ..rooms.book import store as book
from ..rooms.book.scoring import Brought, Carried, Match, Opening, Result, ResultSeat, Season, matches_in, wins_in
from ..rooms.evening import Evening, Outcome, Plan
from ..rooms.room import Member, Room
from .store import OldStore


async def copy_room(old: OldStore, db: Connection, key: str, room_id: str) -> None:
    if store.find_room(db, room_id) or not (text := await old.call("HGET", key, "room")):
        return
    stored, past = orjson.loads(text), (await old.values(f"{key}:past"))[::-1]
    evenings = [
        Evening(
            number,
            Plan.model_validate_json(fields.pop("plan")),
            {game: Outcome.model_validate_json(each) for game, each in fields.items()},
        )
        for number in range(max(1, stored.get("evenings", 0) - 60), stored.get("evenings", 0) + 1)
        if "plan" in (fields := await old.fields(f"{key}:evening:{number}"))
    ]
    seen = {member["id"]: member["seen"] for member in stored["members"]}
    former = [seat["player"] for game in past for seat in game["seats"] if "player" in seat]
    everyone = dict.fromkeys(
        [*seen, *stored.get("removed", ()), *former, *(who for each in evenings for who in each.scores())]
    )
    players = people(db, everyone)

    def member(place: int, member_id: str) -> Member:
        is_in, is_removed = member_id in seen and players[member_id], member_id in stored.get("removed", ())
        return Member(member_id, place, seen.get(member_id, 0), "in" if is_in else "removed" if is_removed else "left")

    room = Room(
        id=room_id,
        targets=[(0, stored["match_to"])],
        entries=len(past),
        everyone=tuple(member(*each) for each in enumerate(everyone, 1)),
        players=players,
        **{
            name: stored[name]
            for name in ("host", "rules", "turn_seconds", "name", "locked", "played", "notes", "evenings")
            if name in stored
        },
    ).without("")
    if not room.members:
        return
    store.save_room(db, None, room)
    for each in room.members:
        joined = await old.call("ZSCORE", f"spite:player:{each.id}:rooms", room_id)
        store.set_joined(db, room_id, each.id, int(float(joined or each.seen)))
    notes = await old.values(f"{key}:notes")
    add_new(db, store.notes, [{"room": room_id, **note} for note in notes if note["player"] in room.member_ids])
    for evening in evenings:
        store.save_evening(db, room_id, evening)
    for season, results in as_ledger(stored, past):
        book.save_season(db, room_id, season)
        book.insert_results(db, room_id, results)
    store.save_room(db, room, ledger.recount(db, replace(room, season=season.number)))


def as_ledger(room: dict[str, Any], past: list[dict[str, Any]]) -> list[tuple[Season, list[Result]]]:
    """`past` is oldest first. Each time that the host started afresh becomes a season."""
    now = {"match": room.get("match", 1), "totals": {each["id"]: each.get("points", 0) for each in room["members"]}}
    # Two games that ended together may have been booked in the other order, and it is that order which counted.
    times = list(accumulate((game["at"] for game in past), max))
    parts: list[list[dict[str, Any]]] = [[]]
    for number, (game, at) in enumerate(zip(past, times, strict=True), 1):
        if parts[-1] and _started_afresh(parts[-1][-1], game):
            parts.append([])
        parts[-1].append(game | {"number": number, "at": at})
    is_blank = not any(each.get(name) for each in room["members"] for name in ("points", "matches", "wins"))
    if parts[-1] and is_blank and _started_afresh(parts[-1][-1], now):
        parts.append([])

    seasons = []
    for number, games in enumerate(parts, 1):
        is_last = number == len(parts)
        opening, results = _season(number, games, now if is_last else None, room["match_to"])
        if is_last:
            wins, matches, brought = wins_in(results), matches_in(results), dict(opening.members)
            for each in room["members"]:
                brought[each["id"]] = brought.get(each["id"], Brought()).but(
                    wins=each.get("wins", 0) - wins[each["id"]], matches=each.get("matches", 0) - matches[each["id"]]
                )
            opening = opening.but(members={member: each for member, each in brought.items() if each != Brought()})
        began = games[0]["at"] if games else times[-1] + 1 if times else min(each["seen"] for each in room["members"])
        seasons.append((Season(number, began, opening), results))
    return seasons


def _season(
    number: int, games: list[dict[str, Any]], now: dict[str, Any] | None, match_to: int
) -> tuple[Opening, list[Result]]:
    """Wherever today's rule would not give an old figure, the difference is carried with the result before it."""
    first, *later = [*games, *filter(None, [now])]
    brought = {member: Brought(points=points) for member, points in _points_before(first).items() if points}
    opening = Opening(members=brought, match=first["match"], target=match_to if brought else None)
    match, results = Match.opening(opening), []
    for game, following in zip_longest(games, later):
        seats = [ResultSeat(**who, won=seat in game.get("winners", ())) for seat, who in enumerate(game["seats"])]
        result = Result(game["id"], game["at"], seats, game.get("points", 0), number, game["number"])
        totals = {seat.player: match.points[seat.player] + result.points for seat in seats if seat.won and seat.player}
        champions = set(game.get("champions", ()))
        if champions != {member for member, total in totals.items() if total >= match_to}:
            target = min(totals[member] for member in champions) if champions else max(totals.values()) + 1
            result = result._replace(carried=Carried(target=target))
        result = match.play(result, match_to)
        amends = {member: points - match.points[member] for member, points in _points_before(following or {}).items()}
        if amends := {member: points for member, points in amends.items() if points}:
            match.points.update(amends)
            result = result._replace(carried=(result.carried or Carried()).but(points=amends))
        results.append(result)
    return opening, results


def _points_before(game: dict[str, Any]) -> dict[str, int]:
    """Of the members who played it."""
    gains = Counter({game["seats"][seat].get("player"): game.get("points", 0) for seat in game.get("winners", ())})
    return {member: total - gains[member] for member, total in game.get("totals", {}).items()}


def _started_afresh(last: dict[str, Any], game: dict[str, Any]) -> bool:
    if last["match"] > 1 or last.get("champions"):
        return bool(game["match"] < last["match"] + bool(last.get("champions")))
    points = _points_before(game)
    return any(last["totals"].get(member) for member in points) and not any(points.values())
