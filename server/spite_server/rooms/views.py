"""What a room's members, and others, are told of it. Pure."""

from collections import Counter
from collections.abc import Container, Mapping
from itertools import zip_longest
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..protocol.evenings import EveningView
from ..protocol.rooms import (
    DayResults,
    MemberPoints,
    MemberView,
    RoomDoor,
    RoomHeading,
    RoomSummary,
    RoomView,
    ScoredView,
)
from ..protocol.views import Summary
from ..runtime.zones import day_at
from ..sitting.outline import Outline
from ..sitting.people import Person
from ..sitting.views import name_of
from .abilities import abilities
from .book.reading import with_abilities
from .book.scoring import Season
from .evening import Evening
from .room import Member, Room
from .standings import evening_view
from .store import Note

_LEADERS = 4


class Panels(NamedTuple):
    """What only the room's own screen shows."""

    notes: list[Note]
    evening: Evening | None
    days: Mapping[str, DayResults]
    """Of the daily deal, for each date that it is somewhere."""
    season: Season
    met: Counter[frozenset[str]]
    """How often each pair has, if that season is a league."""


class RoomRecord(NamedTuple):
    """What the database says of a room."""

    room: Room
    past: list[ScoredView]
    panels: Panels | None


class RoomState(NamedTuple):
    """A room as it stands, read once however many are told of it."""

    record: RoomRecord
    games: list[Outline]
    hostless: set[str]
    """Those of its games that wait for a host who has gone."""
    here: set[str]
    now: int

    @property
    def room(self) -> Room:
        return self.record.room

    def door(self, player_id: str | None) -> RoomDoor:
        room, known = self.room, self.room.find(player_id)
        door: RoomDoor = {
            "name": self._heading["name"],
            "locked": room.locked and not known,
            "members": [name_of(room.people[each.id]) for each in room.present],
        }
        if any(_waits_for(game, "") for game in self.games):
            door["waiting"] = True
        if any(game.status == "playing" for game in self.games):
            door["playing"] = True
        if known and known.status == "removed":
            door["removed"] = True
        return door

    def summary(self, player_id: str) -> RoomSummary:
        """Its `leaders` are the reader, and then the others with the most points."""
        room = self.room
        leaders = sorted(room.present, key=lambda member: (member.id != player_id, -member.points))[:_LEADERS]
        waiting = next((game for game in self.games if _waits_for(game, player_id)), None)
        return {
            **self._heading,
            "size": len(room.present),
            "leaders": list(map(self._score_of, leaders)),
            "waiting": self._game(waiting, player_id) if waiting else None,
            "game_ids": [game.id for game in self.games],
            "last": next((each for each in self.record.past[:1] if "struck" not in each), None),
        }

    def shared_view(self) -> RoomView:
        """What is the same for every member."""
        room, past, panels = self.record
        assert panels
        playing = {player for game in self.games if game.status == "playing" for player in game.people}
        return {
            **self._heading,  # type: ignore[typeddict-item]  # mypy asks for the optional key too
            "can": [],
            "host": room.host,
            "host_away": room.is_host_away(self.now),
            "locked": room.locked,
            "rules": room.rules,
            "turn_seconds": room.turn_seconds,
            "hints": room.hints,
            "season": {"number": room.season, "name": panels.season.name, "meetings": panels.season.meetings},
            "edition": room.edition,
            "match": room.match,
            "par": None,
            "members": [self._member(each, each.id in playing) for each in room.present],
            "games": [self._game(game, None) for game in self.games],
            "notes": [
                {
                    "id": note.id,
                    "player": note.player,
                    **name_of(room.people[note.player]),
                    "text": note.text,
                    "at": note.at,
                }
                for note in panels.notes
            ],
            "past": past,
            "evenings": room.evenings,
            "evening": panels.evening and view_of_evening(room, panels.evening, self.here, self.now),
        }

    def view(self, shared: RoomView, player_id: str, zone: ZoneInfo) -> RoomView:
        room, _, panels = self.record
        assert panels
        par, daily = panels.days.get(day_at(self.now, zone), (None, {}))
        members: list[MemberView] = [
            {**each, "daily": daily[each["id"]]} if each["id"] in daily else each for each in shared["members"]
        ]
        if meetings := panels.season.meetings:
            members = [
                {**each, "to_play": max(0, meetings - panels.met[frozenset((player_id, each["id"]))])}
                if each["id"] != player_id
                else each
                for each in members
            ]
        games = [
            self._game(outline, player_id) if player_id in outline.named else summary
            for outline, summary in zip(self.games, shared["games"], strict=True)
        ]
        can = abilities(room, player_id, self.now, panels.evening, self.here)
        past = with_abilities(room, player_id, shared["past"])
        view: RoomView = {**shared, "can": can, "games": games, "par": par, "members": members, "past": past}
        if "manage" in can:
            removed = (each.id for each in room.everyone if each.status == "removed" and room.people[each.id])
            view["removed"] = [{"id": each, **name_of(room.people[each])} for each in removed]
        return view

    @property
    def _heading(self) -> RoomHeading:
        room = self.room
        return {
            "id": room.id,
            "name": title_of(room),
            "named": room.name is not None,
            "match_to": room.match_to,
            "match_target": room.running_to or room.match_to,
            "played": room.played,
        }

    def _score_of(self, member: Member) -> MemberPoints:
        name = name_of(self.room.people[member.id])
        return {"id": member.id, **name, "points": member.points, "matches": member.matches, "wins": member.wins}

    def _member(self, member: Member, playing: bool) -> MemberView:
        view: MemberView = {**self._score_of(member), "here": member.id in self.here, "playing": playing, "daily": None}  # type: ignore[typeddict-item]
        if member.guest:
            view["guest"] = True
        if member.cohost:
            view["cohost"] = True
        if cards := min(self.room.head_start_of(member), self.room.rules["payoff"] - 1):
            view["head_start"] = cards
        return view

    def _game(self, game: Outline, player_id: str | None) -> Summary:
        summary = game.summary(player_id, {each: self.room.people.get(each) for each in game.named})
        for shown, who, kept_for in zip_longest(summary["players"], game.seats, game.kept_seats):
            if member := who.player if isinstance(who, Person) else kept_for:
                shown["member"] = member
        return {**summary, "host_away": True} if game.id in self.hostless else summary


def title_of(room: Room) -> str:
    first = [name_of(room.people[each.id])["name"] for each in room.present[:2]]
    return room.name or (" & ".join(first) if len(room.present) <= 2 else f"{first[0]} +{len(room.present) - 1}")


def view_of_evening(room: Room, evening: Evening, here: Container[str], now: int) -> EveningView:
    host_away = evening.number == room.evenings and evening.waits_for_host(now, host_here=room.is_run_from(here))
    return evening_view(evening, room.people, room.member_ids, host_away)


def _waits_for(game: Outline, player_id: str) -> bool:
    """Whether they sit at it, or could."""
    is_open = sum(map(bool, game.kept_seats)) < list(game.seats).count(None)
    return game.status == "waiting" and (is_open or player_id in game.named)
