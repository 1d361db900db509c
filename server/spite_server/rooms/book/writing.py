"""What members write into the book themselves: real-card games, corrections, the opening score and new seasons."""

from collections.abc import Sequence

from ...database import Connection
from ...players.names import tidy_title
from ...protocol.book import NewOpening, NewResult, NewSeason
from ...protocol.codes import Code
from ...protocol.refusal import Refusal
from ...runtime.clock import HOUR, MINUTE, Clock
from ...runtime.ids import digest, is_id, new_id
from ..abilities import may_strike
from ..room import Room
from ..rooms import Rooms
from ..store import strike_in_evenings
from . import ledger, store
from .scoring import MOST_RESULTS, MOST_SEASONS, Brought, Opening, Result, ResultSeat, Season
from .store import Span

_SAME_GAME_WITHIN = 24 * HOUR
"""Two people may give the same game's time as last night and as this morning."""
_CLOCKS_DIFFER_BY = MINUTE


class BookWriter:
    def __init__(self, rooms: Rooms, clock: Clock) -> None:
        self._rooms = rooms
        self._clock = clock

    async def write_in(self, room_id: str, by: str, asked: NewResult) -> str:
        """Gives the result's id, which follows from its key if it has one."""
        result_id = digest(f"{room_id} {by} {asked.key}")[:16] if asked.key else new_id()

        def edit(db: Connection, room: Room) -> Room:
            room = room.visited_by(by, now := self._clock())
            if store.find_result(db, room_id, result_id):
                return room
            if asked.at is not None and asked.at > now + _CLOCKS_DIFFER_BY:
                raise Refusal(Code.BAD_REQUEST, "at: that time is in the future")
            if room.entries >= MOST_RESULTS:
                raise Refusal(Code.FULL, f"This book has {MOST_RESULTS:,} results, so no more can be written in.")
            _expect_among("players", asked.players, [each.id for each in room.present])
            seats = [ResultSeat(player=member, won=member in asked.winners) for member in asked.players]
            at, points = now if asked.at is None else min(asked.at, now), asked.points if asked.winners else 0
            result = Result(result_id, at, seats, points, written_by=by)
            if asked.unless_written and _is_written(db, room, result):
                raise Refusal(Code.ALREADY_WRITTEN, "Another member has written in such a game for that day.")
            return ledger.enter(db, room, result)

        await self._rooms.change(room_id, edit)
        return result_id

    async def strike(self, room_id: str, result_id: str, by: str, *, struck: bool) -> None:
        def edit(db: Connection, room: Room) -> Room:
            room.expect_member(by)
            if not (is_id(result_id) and (result := store.find_result(db, room_id, result_id))):
                raise Refusal(Code.NOT_FOUND, "This room has no such result.")
            if not may_strike(room, by, result.written_by):
                raise Refusal(Code.FORBIDDEN, "Only a host, or whoever wrote this result in, can strike or restore it.")
            strike_in_evenings(db, room_id, result_id, struck)
            return ledger.set_struck(db, room, result, struck)

        await self._rooms.change(room_id, edit)

    async def set_opening(self, room_id: str, by: str, asked: NewOpening) -> None:
        def edit(db: Connection, room: Room) -> Room:
            room.expect_host(by)
            _expect_among("members", list(asked.members), [each.id for each in room.everyone])
            brought = {
                member: Brought(**dict(each)) for member, each in asked.members.items() if any(dict(each).values())
            }
            first = next(store.results_after(db, room_id, 1), None)
            target = room.target_at(first.at) if first else room.match_to
            opening = Opening(
                members=brought,
                match=1 + sum(each.matches for each in brought.values()),
                target=target,
                # Or the next game would win a match that nobody has played.
                in_match=all(each.points < target for each in brought.values()),
            )
            return ledger.set_opening(db, room, opening)

        await self._rooms.change(room_id, edit)

    async def start_season(self, room_id: str, by: str, asked: NewSeason) -> int:
        def edit(db: Connection, room: Room) -> Room:
            room.expect_host(by)
            if room.season >= MOST_SEASONS:
                raise Refusal(Code.FULL, f"A room has at most {MOST_SEASONS:,} seasons.")
            season = Season(room.season + 1, self._clock(), name=tidy_title(asked.name), meetings=asked.meetings)
            return ledger.start_season(db, room, season)

        return (await self._rooms.change(room_id, edit)).season


def _expect_among(field: str, asked: Sequence[str], known: Sequence[str]) -> None:
    if set(asked) - set(known):
        raise Refusal(Code.BAD_REQUEST, f"{field}: each must be a member's id")


def _is_written(db: Connection, room: Room, new: Result) -> bool:
    """Whether others have written in more games like this one than its writer has."""
    near = Span(store.season_at(db, room.id, new.at).number, new.at - _SAME_GAME_WITHIN, new.at + _SAME_GAME_WITHIN)
    writers = [
        each.written_by
        for each in store.results_in(db, room.id, near)
        if each.written_by
        and not each.struck
        and (set(each.members), set(each.winners)) == (set(new.members), set(new.winners))
    ]
    return len(writers) > 2 * writers.count(new.written_by or "")
