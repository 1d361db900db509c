"""A new room from a book's file.

A worker reads the file and counts its results. They are then written a few at a time, so that no booking waits for
them. The room gets its host last, and until then nobody can reach it.
"""

import pickle
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from ...database import Connection
from ...players.names import tidy_name, tidy_title
from ...protocol.book_file import BookFile, FiledOpening, FiledResult, read_book_file
from ...protocol.codes import Code
from ...protocol.faults import Unavailable
from ...protocol.refusal import Refusal
from ...runtime.clock import DAY, HOUR, Clock
from ...runtime.ids import new_id
from ...runtime.workers import Priority, WorkerPool
from ...sitting.people import Player
from ...store import Store
from ..room import MOST_EVER, MOST_GUESTS, MOST_MEMBERS, NO_HOST, Member, Room
from ..rooms import Rooms
from ..store import delete_hostless, delete_room, expect_room_for_one_more, save_room
from . import ledger, periods, store
from .scoring import MOST_RESULTS, MOST_SEASONS, Brought, Carried, Match, Opening, Result, ResultSeat, Season

_AT_A_TIME = 500


class _Counted(NamedTuple):
    room: Room
    parts: list[bytes]
    """Each a function that writes some of it, pickled and deflated, since all at once would hold the loop."""


class Importer:
    def __init__(self, stores: Store, rooms: Rooms, workers: WorkerPool, clock: Clock) -> None:
        self._database = stores.database
        self._rooms = rooms
        self._workers = workers
        self._clock = clock

    async def make_room(self, host: Player, file: bytes) -> str:
        await self._database.read(expect_room_for_one_more, host.id)
        room, parts = await self._workers.run(_count, file, self._clock(), priority=Priority.BULK)

        def hand_over(db: Connection, hostless: Room) -> Room:
            expect_room_for_one_more(db, host.id)
            return hostless.joined_by(host, self._clock()).handed_to(host.id)

        try:
            await self._database.write(save_room, None, room)
            for part in parts:
                await self._database.write(_write, part)
            await self._rooms.change(room.id, hand_over)
        except (Refusal, Unavailable):
            with suppress(Unavailable):
                await self._database.write(delete_room, room.id)
            raise
        return room.id

    async def clear_away(self) -> None:
        """What a node that died while importing has left."""
        await self._database.write(delete_hostless, self._clock() - HOUR)


def _write(db: Connection, part: bytes) -> None:
    pickle.loads(zlib.decompress(part))(db)


def _count(body: bytes, now: int) -> _Counted:
    file = read_book_file(body)
    _expect_sound(file, now)
    room, numbers = _room_of(file, now), count(1)
    ids = [member.id for member in room.everyone]
    parts: list[Callable[[Connection], None]] = []
    for number, filed in enumerate(file.seasons, 1):
        season = Season(number, filed.began, _opening(filed.opening, ids), tidy_title(filed.name), filed.meetings)
        match, in_order = Match.opening(season.opening), sorted(filed.results, key=lambda each: each.at)
        results = [match.play(_result(each, number, next(numbers), ids), room.target_at(each.at)) for each in in_order]
        parts.append(partial(store.save_season, room_id=room.id, season=season))
        for start in range(0, len(results), _AT_A_TIME):
            parts.append(partial(store.insert_results, room_id=room.id, new=results[start : start + _AT_A_TIME]))
        parts += (
            partial(store.save_period, room_id=room.id, period=each) for each in periods.as_periods(season, results)
        )
    packed = [zlib.compress(pickle.dumps(part), 1) for part in parts]
    return _Counted(ledger.with_totals(room, season, match, results), packed)


def _expect_sound(file: BookFile, now: int) -> None:
    limits = {
        "results": (sum(len(season.results) for season in file.seasons), MOST_RESULTS),
        "seasons": (len(file.seasons), MOST_SEASONS),
        "members": (sum(not each.left for each in file.members), MOST_MEMBERS + MOST_GUESTS),
        "present and former members": (len(file.members), MOST_EVER),
    }
    for what, (found, most) in limits.items():
        if found > most:
            raise Refusal(Code.TOO_LARGE, f"A book has at most {most:,} {what}, and this file has {found:,}.")
    times = (each for season in file.seasons for each in (season.began, *(result.at for result in season.results)))
    if max(*times, *(since for since, _ in file.targets)) > now + DAY:
        raise Refusal(Code.BAD_REQUEST, "This file cannot be imported. It has a time that is in the future.")


def _room_of(file: BookFile, now: int) -> Room:
    players = {(guest := new_id()): each.name and Player(guest, tidy_name(each.name)) for each in file.members}
    everyone = tuple(
        Member(guest, place, now, "left" if each.left or not players[guest] else "in", guest=True)
        for place, (guest, each) in enumerate(zip(players, file.members, strict=True), 1)
    )
    results = [result for season in file.seasons for result in season.results]
    return Room(
        id=new_id(),
        host=NO_HOST,
        name=tidy_title(file.name),
        rules=file.rules.to_json(),
        hints=file.hints,
        head_starts={place: each.head_start for place, each in enumerate(file.members, 1) if each.head_start},
        turn_seconds=file.turn_seconds,
        targets=sorted(file.targets, key=lambda target: target[0]),
        season=len(file.seasons),
        entries=len(results),
        played=file.unlisted + sum(not result.struck for result in results),
        everyone=everyone,
        players={guest: player or None for guest, player in players.items()},
    )


def _opening(filed: FiledOpening, ids: Sequence[str]) -> Opening:
    members = {_id(each.member, ids): Brought(**each.model_dump(exclude={"member"})) for each in filed.scores}
    return Opening(members=members, **filed.model_dump(exclude={"scores"}))


def _result(filed: FiledResult, season: int, number: int, ids: Sequence[str]) -> Result:
    seats = [
        ResultSeat(level=who, won=seat in filed.won)
        if isinstance(who, str)
        else ResultSeat(player=_id(who, ids), won=seat in filed.won)
        for seat, who in enumerate(filed.players)
    ]
    result = Result(f"i{number}", filed.at, seats, filed.points, season, number, struck=filed.struck)
    if filed.carried:
        amends = {_id(each.member, ids): each.points for each in filed.carried.amends}
        result = result._replace(carried=Carried(target=filed.carried.target, points=amends))
    return result if filed.by is None else result._replace(written_by=_id(filed.by, ids), on_device=filed.on_device)


def _id(index: int, ids: Sequence[str]) -> str:
    if index >= len(ids):
        raise Refusal(
            Code.BAD_REQUEST, f"This file cannot be imported. It names member {index}, who is not in its list."
        )
    return ids[index]
