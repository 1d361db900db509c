"""What a room's members, and others, are told of it. It is read once, however many are told."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

from ..players.names import told_apart
from ..protocol.evenings import EveningView
from ..protocol.faults import Corrupt
from ..protocol.paging import PAGE_SIZE, paging
from ..protocol.refusal import NoSuchEvening, NoSuchRoom
from ..protocol.rooms import (
    DailyResult,
    MemberId,
    MemberView,
    RoomDoor,
    RoomHeading,
    RoomPast,
    RoomSummary,
    RoomView,
    ScoredView,
)
from ..protocol.views import Summary
from ..runtime.clock import HOUR, Clock
from ..sitting.days import day_at, latest_day
from ..sitting.outline import Outline
from ..sitting.people import Cpu, People, Person, players_among
from ..sitting.sitting import Sitting
from ..sitting.views import name_of, named
from ..store import Store
from ..tables.outlines import Outlines, unfinished
from ..tables.presence import HOST_GONE_AFTER, HOST_IDLE_AFTER
from .evening import Evening
from .room import Room, Scored
from .standings import best_first, evening_view
from .store import RoomStore

DayResults: TypeAlias = tuple[int | None, dict[str, DailyResult]]
ResultsOf: TypeAlias = Callable[[str, list[str]], Awaitable[DayResults]]
"""Given a day and players, gives its par and how those who have finished its deal did."""

_LEADERS = 4
_LATEST_PAST = 3


class Glance(NamedTuple):
    """Enough for a list."""

    id: str
    room: Room
    people: People
    games: list[Outline]
    past: list[Scored]

    @property
    def heading(self) -> RoomHeading:
        room = self.room
        first = [player.name for member in room.members[:2] if (player := self.people[member.id])]
        by_members = " & ".join(first) if len(room.members) <= 2 else f"{first[0]} +{len(room.members) - 1}"
        return {
            "id": self.id,
            "name": room.name or by_members,
            "named": room.name is not None,
            "match_to": room.match_to,
            "match_target": room.match_target,
            "played": room.played,
        }

    def door(self, player_id: str | None) -> RoomDoor:
        door: RoomDoor = {
            "name": self.heading["name"],
            "locked": self.room.locked,
            "members": [name_of(self.people[each]) for each in self.room.member_ids],
        }
        if any(_waits_for(game, "") for game in self.games):
            door["waiting"] = True
        if any(game.status == "playing" for game in self.games):
            door["playing"] = True
        if player_id in self.room.removed:
            door["removed"] = True
        return door

    def summary(self, player_id: str) -> RoomSummary:
        """Its `leaders` are the reader, and then the others with the most points."""
        leaders = sorted(self.room.members, key=lambda member: (member.id != player_id, -member.points))[:_LEADERS]
        waiting = next((game for game in self.games if _waits_for(game, player_id)), None)
        return {
            **self.heading,
            "size": len(self.room.members),
            "leaders": [
                {"id": each.id, **name_of(who), "points": each.points, "matches": each.matches, "wins": each.wins}
                for each in leaders
                if (who := self.people[each.id])
            ],
            "waiting": waiting.summary(player_id, self.people) if waiting else None,
            "game_ids": [game.id for game in self.games],
            "last": _scored_view(self.past[0], self.people) if self.past else None,
        }


class Picture(NamedTuple):
    """All of it."""

    glance: Glance
    shared: RoomView
    removed: list[MemberId]
    now: int
    days: dict[str, DayResults]
    """Each date that it is somewhere."""

    def view(self, player_id: str, zone: ZoneInfo) -> RoomView:
        _, room, people, outlines, _ = self.glance
        par, daily = self.days[day_at(self.now, zone)]
        games: list[Summary] = [
            {**shared, **outline.summary(player_id, people)} if Person(player_id) in outline.seats else shared
            for outline, shared in zip(outlines, self.shared["games"], strict=True)
        ]
        members: list[MemberView] = [{**each, "daily": daily.get(each["id"])} for each in self.shared["members"]]
        view: RoomView = {**self.shared, "games": games, "par": par, "members": members}
        if player_id == room.host:
            view["removed"] = self.removed
        return view


class RoomViews:
    def __init__(self, store: Store, rooms: RoomStore, outlines: Outlines, results_of: ResultsOf, clock: Clock) -> None:
        self._players = store.players
        self._presence = store.presence
        self._store = rooms
        self._outlines = outlines
        self._results_of = results_of
        self._clock = clock

    async def glance(self, room_id: str) -> Glance | None:
        """`None` if it is gone."""
        if not (found := await self._store.read(room_id)):
            return None
        outlines = await self._outlines.read(game_ids := await self._store.games(room_id))
        if lost := set(game_ids) - outlines.keys():
            await self._store.forget_games(room_id, list(lost))
        games = unfinished(outlines)
        seated = (player for game in games for player in players_among(game.seats))
        past = await self._store.past(room_id, _LATEST_PAST)
        people = await self._people(found.room, {*seated, *_players_of(past)})
        room = found.room.with_only({player for player in people if people[player]})
        return Glance(room_id, room, people, games, past) if room.members else None

    async def summaries(self, player_id: str) -> list[RoomSummary]:
        """Newest first."""
        summaries = []
        for room_id in await self._store.rooms_of(player_id):
            try:
                glance = await self.glance(room_id)
            except Corrupt:
                continue
            if glance:
                summaries.append(glance.summary(player_id))
            else:
                await self._store.forget(player_id, room_id)
        return summaries

    async def picture(self, glance: Glance) -> Picture:
        room_id, room, people, games, past = glance
        now = self._clock()
        dates = list({day_at(now - 12 * HOUR), day_at(now), latest_day(now)})
        notes, here, evening, days = await asyncio.gather(
            self._store.notes(room_id),
            self._store.here(room_id),
            self._store.evening(room_id, room.evenings),
            asyncio.gather(*(self._results_of(day, room.member_ids) for day in dates)),
        )
        members = set(room.member_ids)
        people = await self._people(room, {*people, *room.removed, *(evening.scores() if evening else ())})
        playing = {player for game in games if game.status == "playing" for player in players_among(game.seats)}
        shared: RoomView = {
            **glance.heading,  # type: ignore[typeddict-item]  # mypy asks for the optional key too
            "host": room.host,
            "host_away": room.is_host_away(now),
            "locked": room.locked,
            "rules": room.rules,
            "turn_seconds": room.turn_seconds,
            "match": room.match,
            "par": None,
            "members": [
                {
                    "id": each.id,
                    **name_of(people[each.id]),
                    "points": each.points,
                    "matches": each.matches,
                    "wins": each.wins,
                    "here": each.id in here,
                    "playing": each.id in playing,
                    "daily": None,
                }
                for each in room.members
            ],
            "games": [await self._summary(game, people, here) for game in games],
            "notes": [
                {"id": note.id, "player": note.player, **name_of(people[note.player]), "text": note.text, "at": note.at}
                for note in notes
                if note.player in members
            ],
            "past": [_scored_view(scored, people) for scored in past],
            "evenings": room.evenings,
            "evening": self._evening_view(evening, room, people, here) if evening else None,
        }
        removed: list[MemberId] = [{"id": each, **name_of(people[each])} for each in room.removed if people[each]]
        return Picture(glance, shared, removed, now, dict(zip(dates, days, strict=True)))

    async def _summary(self, game: Outline, people: People, here: set[str]) -> Summary:
        summary = game.summary(None, people)
        return {**summary, "host_away": True} if await self._is_host_away(game, here) else summary

    async def is_host_away(self, sitting: Sitting, room_id: str) -> bool:
        return await self._is_host_away(Outline.of(sitting), await self._store.here(room_id))

    async def _is_host_away(self, game: Outline, here: set[str]) -> bool:
        """The host of a room's table is there while they have either the room or the table open."""
        seat, now = next((seat for seat, marks in enumerate(game.marks) if "host" in marks), None), self._clock()
        if game.status != "waiting" or seat is None or now < game.changed_at + HOST_GONE_AFTER:
            return False
        there = game.seats[seat] in set(map(Person, here)) or await self._presence.still_there(game.id, seat, 0, now)
        return not there or now >= game.changed_at + HOST_IDLE_AFTER

    async def whole(self, room_id: str) -> RoomView:
        """For an operator."""
        if not (glance := await self.glance(room_id)):
            raise NoSuchRoom
        return (await self.picture(glance)).shared

    async def evening(self, room_id: str, room: Room, number: int) -> EveningView:
        if not (evening := await self._store.evening(room_id, number)):
            raise NoSuchEvening
        people = await self._people(room, evening.scores())
        return best_first(self._evening_view(evening, room, people, await self._store.here(room_id)))

    def _evening_view(self, evening: Evening, room: Room, people: People, here: set[str]) -> EveningView:
        host_away = evening.number == room.evenings and evening.waits_for_host(
            self._clock(), host_here=room.host in here
        )
        return evening_view(evening, people, room.member_ids, host_away)

    async def _people(self, room: Room, others: Iterable[str]) -> People:
        return told_apart(await self._players.look_up(list(dict.fromkeys([*room.member_ids, *sorted(others)]))))

    async def awaited(self, sitting: Sitting) -> tuple[list[str], bool]:
        """The members who could take a free seat and are not here; and whether the game needs them all."""
        if not (sitting.kind.room and (glance := await self.glance(sitting.kind.room))):
            return [], False
        busy = {player for game in glance.games for player in players_among(game.seats)}
        members = glance.room.member_ids
        kept = set(filter(None, sitting.kept_seats))
        away = (kept or set(members) - busy) - await self._store.here(glance.id)
        return list(away), bool(kept) or len(members) <= len(sitting.seats)

    async def past(self, room_id: str, room: Room, page: int) -> RoomPast:
        past = await self._store.past(room_id)
        shown = past[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]
        people = await self._people(room, _players_of(shown))
        return {**paging(page, len(past)), "past": [_scored_view(scored, people) for scored in shown]}


def _waits_for(game: Outline, player_id: str) -> bool:
    """Whether they sit at it, or could."""
    is_open = sum(map(bool, game.kept_seats)) < list(game.seats).count(None)
    return game.status == "waiting" and (is_open or player_id in game.kept_seats or Person(player_id) in game.seats)


def _players_of(past: Sequence[Scored]) -> set[str]:
    return {seat.player for scored in past for seat in scored.seats if seat.player}


def _scored_view(scored: Scored, people: People) -> ScoredView:
    return {
        "id": scored.id,
        "at": scored.at,
        "match": scored.match,
        "points": scored.points,
        "players": [
            {
                **named(Person(who.player) if who.player else Cpu.latest(who.level), people),
                "player": who.player if who.player and people[who.player] else None,
                "won": seat in scored.winners,
                "total": scored.totals.get(who.player or ""),
                "won_match": who.player in scored.champions,
            }
            for seat, who in enumerate(scored.seats)
        ],
    }
