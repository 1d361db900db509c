"""A room's whole book, as a file."""

from typing import Any

import orjson

from ...database import Connection
from ...protocol.book_file import FORMAT
from ..room import Room
from . import store
from .scoring import Opening, Result


def export(db: Connection, room: Room) -> bytes:
    """With a result on each line, so that a person can read it too."""
    index = {member.id: number for number, member in enumerate(room.everyone)}
    seasons, counted = [], 0
    for season in store.seasons_of(db, room.id):
        lines = []
        for result in store.results_after(db, room.id, season.number):
            lines.append(b"\n" + orjson.dumps(_result(result, index)))
            counted += not result.struck
        heading = {"began": season.began, "name": season.name, "meetings": season.meetings}
        results = orjson.Fragment(b"[%b]" % b",".join(lines))
        seasons.append(heading | {"opening": _opening(season.opening, index), "results": results})
    members = [
        {"name": player.name if (player := room.players[each.id]) else None, "left": each.status != "in"}
        | ({"head_start": cards} if (cards := room.head_start_of(each)) else {})
        for each in room.everyone
    ]
    return orjson.dumps(
        {
            "format": FORMAT,
            "name": room.name,
            "rules": room.rules,
            "turn_seconds": room.turn_seconds,
            "hints": room.hints,
            "targets": room.targets,
            "unlisted": max(0, room.played - counted),
            "members": members,
            "seasons": seasons,
        },
        option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE,
    )


def _opening(opening: Opening, index: dict[str, int]) -> dict[str, Any]:
    scores = [{"member": index[member], **dict(brought)} for member, brought in opening.members.items()]
    return {"scores": scores, **opening.model_dump(exclude={"members"}, exclude_defaults=True)}


def _result(result: Result, index: dict[str, int]) -> dict[str, Any]:
    filed: dict[str, Any] = {
        "at": result.at,
        "players": [index[seat.player] if seat.player else seat.level for seat in result.seats],
        "won": [number for number, seat in enumerate(result.seats) if seat.won],
        "points": result.points,
    }
    if result.written_by:
        filed["by"] = index[result.written_by]
    if result.on_device:
        filed["on_device"] = True
    if result.struck:
        filed["struck"] = True
    if result.carried:
        amends = [{"member": index[member], "points": points} for member, points in result.carried.points.items()]
        filed["carried"] = {"target": result.carried.target, "amends": amends}
    return filed
