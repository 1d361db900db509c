"""A room as it is stored, and what may be done to it by whom. Each function gives a new room, or refuses."""

from collections.abc import Container

from spite_engine import Malformed, Rules
from spite_engine.house_rules import RulesJson

from ..protocol.codes import Code
from ..protocol.faults import TooNew
from ..protocol.refusal import Refusal
from ..runtime.clock import DAY
from ..store.standings import Other, Stored

MOST_MEMBERS = 100
HOST_AWAY_AFTER = 30 * DAY
"""Then any member may take over, or a host's lost phone would freeze the room's rules for good."""


class Member(Stored):
    id: str
    seen: int
    """Their last visit, to within a day."""
    points: int = 0
    matches: int = 0
    wins: int = 0


class Note(Stored):
    id: int
    player: str
    text: str
    at: int


class Scored(Stored):
    """A past game."""

    id: str
    at: int
    match: int
    seats: list[Other]
    winners: tuple[int, ...] = ()
    points: int = 0
    totals: dict[str, int]
    """Its members' points in the match, with this game's."""
    champions: tuple[str, ...] = ()
    """Those who won the match with it."""


class Room(Stored):
    host: str
    members: list[Member]
    """In the order that they came."""
    rules: RulesJson
    turn_seconds: int | None
    match_to: int
    running_to: int | None = None
    """The running match's target, if `match_to` was changed after it had points."""
    name: str | None = None
    locked: bool = False
    removed: tuple[str, ...] = ()
    """The link no longer lets these in."""
    match: int = 1
    played: int = 0
    notes: int = 0
    """How many were ever written."""
    evenings: int = 0

    @property
    def member_ids(self) -> list[str]:
        return [member.id for member in self.members]

    @property
    def house_rules(self) -> Rules:
        try:
            return Rules.from_json(self.rules)
        except Malformed as error:
            raise TooNew(str(error)) from None

    @property
    def match_target(self) -> int:
        return self.running_to or self.match_to

    def with_target(self, match_to: int) -> "Room":
        has_points = any(member.points for member in self.members)
        return self.but(match_to=match_to, running_to=self.match_target if has_points else None)

    def merging(self, twin: str, heir: str) -> "Room":
        """The heir takes the twin's place, or adds the twin's score to their own."""
        both = [member for member in self.members if member.id in (twin, heir)]
        sums = {name: sum(getattr(each, name) for each in both) for name in ("points", "matches", "wins")}
        members = [
            each.but(id=heir, **sums) if each is both[0] else each for each in self.members if each not in both[1:]
        ]
        return self.but(members=members, host=heir if self.host == twin else self.host)

    def is_host_away(self, now: int) -> bool:
        return all(now - member.seen > HOST_AWAY_AFTER for member in self.members if member.id == self.host)

    def expect_member(self, player_id: str | None) -> None:
        if player_id not in self.member_ids:
            raise Refusal(Code.FORBIDDEN, "This is for the room's members. Join it first.")

    def expect_host(self, player_id: str) -> None:
        if player_id != self.host:
            raise Refusal(Code.FORBIDDEN, "Only the room's host can do that.")

    def with_only(self, staying: Container[str]) -> "Room":
        """If the host goes, whoever was here last takes over; of those of one day, the one who came first."""
        members = [member for member in self.members if member.id in staying]
        if len(members) == len(self.members):
            return self
        heir = max(members, key=lambda member: member.seen // DAY, default=None)
        return self.but(members=members, host=self.host if self.host in staying or not heir else heir.id)

    def without(self, player_id: str) -> "Room":
        return self.with_only(set(self.member_ids) - {player_id})

    def joined_by(self, player_id: str, now: int) -> "Room":
        if player_id in self.member_ids:
            return self.visited_by(player_id, now)
        if self.locked or player_id in self.removed:
            raise Refusal(Code.FORBIDDEN, "This room is locked." if self.locked else "The host has removed you.")
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal(Code.FULL, f"A room has at most {MOST_MEMBERS} members.")
        return self.but(members=[*self.members, Member(id=player_id, seen=now)])

    def visited_by(self, player_id: str, now: int) -> "Room":
        self.expect_member(player_id)
        stale = (member.id == player_id and now // DAY > member.seen // DAY for member in self.members)
        members = [
            member.but(seen=now) if is_stale else member for member, is_stale in zip(self.members, stale, strict=True)
        ]
        return self.but(members=members)

    def handed_to(self, heir: str, by: str, now: int) -> "Room":
        self.expect_member(by)
        if not (heir == by and self.is_host_away(now)):
            self.expect_host(by)
        if heir not in self.member_ids:
            raise Refusal(Code.BAD_REQUEST, "host: no member has that id")
        return self.but(host=heir)

    def afresh(self) -> "Room":
        return self.but(
            match=1, running_to=None, members=[member.but(points=0, matches=0, wins=0) for member in self.members]
        )
