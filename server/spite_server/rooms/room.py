"""A room, and what may be done to it by whom. Each function gives a new room, or refuses."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from spite_engine import Malformed, Rules
from spite_engine.house_rules import MOST_PACKS, RulesJson

from ..players.names import told_apart
from ..protocol.codes import Code
from ..protocol.faults import TooNew
from ..protocol.refusal import Refusal
from ..runtime.clock import DAY
from ..sitting.people import People, Player

MOST_MEMBERS = 100
MOST_GUESTS = 300
MOST_EVER = 3000
"""Present and former members. Past this, no guest can be added."""
NO_HOST = ""
"""The host of a room that is still being imported."""
HOST_AWAY_AFTER = 30 * DAY
"""Then any member may take over, or a host's lost phone would freeze the room's rules for good."""


class Member(NamedTuple):
    """Someone who is in a room, or has been. A former member keeps their place and score."""

    id: str
    place: int
    """In the order that they first came."""
    seen: int
    """Their last visit, to within a day."""
    status: Literal["in", "left", "removed"] = "in"
    """The link does not let in someone who is removed."""
    guest: bool = False
    """They have no device, and are a player only in this room."""
    cohost: bool = False
    points: int = 0
    matches: int = 0
    wins: int = 0
    """These three are this season's totals, which the ledger keeps."""


@dataclass(frozen=True, kw_only=True)
class Room:
    id: str
    host: str
    rules: RulesJson
    turn_seconds: int | None
    targets: list[tuple[int, int]]
    """Each value that `match_to` has had, after the time from which it had it."""
    name: str | None = None
    locked: bool = False
    hints: bool = False
    head_starts: Mapping[int, int] = field(default_factory=dict)
    """By a member's place, so that house rules can give one to whoever comes second before they have come."""
    season: int = 1
    match: int = 1
    running_to: int | None = None
    """The running match's target, once it has points."""
    played: int = 0
    entries: int = 0
    notes: int = 0
    evenings: int = 0
    """These three are how many results, notes and evenings it has ever had, and so number the next."""
    edition: int = 0
    """Rises with each change to its score book, so that a page knows when to read that again."""
    everyone: tuple[Member, ...]
    players: People
    """Of all those."""

    @cached_property
    def present(self) -> list[Member]:
        """Its members and its guests."""
        return [member for member in self.everyone if member.status == "in" and self.players.get(member.id)]

    @cached_property
    def members(self) -> list[Member]:
        """Those who have a device, and so can come to the room and sit down."""
        return [member for member in self.present if not member.guest]

    @cached_property
    def member_ids(self) -> list[str]:
        return [member.id for member in self.members]

    @cached_property
    def people(self) -> People:
        """With those who have one name told apart. Present members come first, so that they need no number."""
        return told_apart({each.id: self.players.get(each.id) for each in (*self.present, *self.everyone)})

    @property
    def house_rules(self) -> Rules:
        try:
            return Rules.from_json(self.rules)
        except Malformed as error:
            raise TooNew(str(error)) from None

    def rules_for(self, seats: int) -> Rules:
        """At a table of another size, it has no partners, and more packs or smaller piles if it needs them."""
        if seats == (rules := self.house_rules).seats:
            return rules
        packs = rules.packs if "packs" in rules.to_json() else min(seats, MOST_PACKS)
        table = replace(rules, seats=seats, partners=False, packs=packs, payoff=5)
        while table.largest_payoff < rules.payoff and table.packs < MOST_PACKS:
            table = replace(table, packs=table.packs + 1)
        return replace(table, payoff=min(rules.payoff, table.largest_payoff))

    def head_start_of(self, member: Member) -> int:
        return self.head_starts.get(member.place, 0)

    def with_head_start(self, member: Member, cards: int) -> "Room":
        return replace(self, head_starts={at: n for at, n in {**self.head_starts, member.place: cards}.items() if n})

    @property
    def match_to(self) -> int:
        return self.targets[-1][1]

    def target_at(self, moment: int) -> int:
        return next((target for since, target in reversed(self.targets) if since <= moment), self.targets[0][1])

    def find(self, member_id: str | None) -> Member | None:
        return next((member for member in self.everyone if member.id == member_id), None)

    def is_host_away(self, now: int) -> bool:
        return all(now - member.seen > HOST_AWAY_AFTER for member in self.members if member.id == self.host)

    def is_run_by(self, player_id: str) -> bool:
        return player_id == self.host or any(each.cohost and each.id == player_id for each in self.members)

    def is_run_from(self, here: Container[str]) -> bool:
        return any(each.id in here for each in self.members if each.cohost or each.id == self.host)

    def named(self, member_id: str) -> Member:
        """A present or former member."""
        if not (member := self.find(member_id)):
            raise Refusal(Code.NOT_FOUND, "No member has that id.")
        return member

    def expect_member(self, player_id: str | None) -> None:
        if player_id not in self.member_ids:
            raise Refusal(Code.FORBIDDEN, "This is for the room's members. Join it first.")

    def expect_host(self, player_id: str) -> None:
        if not self.is_run_by(player_id):
            raise Refusal(Code.FORBIDDEN, "Only the room's host, or a co-host, can do that.")

    def with_member(self, member: Member) -> "Room":
        others = (each for each in self.everyone if each.id != member.id)
        return replace(self, everyone=tuple(sorted((*others, member), key=lambda each: each.place)))

    def with_target(self, match_to: int, now: int, last_result_at: int | None) -> "Room":
        """A value that no result was played under is forgotten."""
        *earlier, (since, before) = self.targets
        if match_to == before:
            return self
        was_used = last_result_at is not None and last_result_at >= since
        return replace(self, targets=[*self.targets, (now, match_to)] if was_used else [*earlier, (since, match_to)])

    def joined_by(self, player: Player, now: int) -> "Room":
        """A lock keeps out only those who have never been in."""
        if player.id in self.member_ids:
            return self.visited_by(player.id, now)
        known = self.find(player.id)
        if known and known.status == "removed":
            raise Refusal(Code.FORBIDDEN, "The host has removed you.")
        if self.locked and not known:
            raise Refusal(Code.FORBIDDEN, "This room is locked.")
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal(Code.FULL, f"A room has at most {MOST_MEMBERS} members.")
        return self._admitting(player, now)

    def with_guest(self, guest: Player, now: int) -> "Room":
        """A new one, or one who was removed."""
        if len(self.present) - len(self.members) >= MOST_GUESTS:
            raise Refusal(Code.FULL, f"A room has at most {MOST_GUESTS} guests.")
        if len(self.everyone) >= MOST_EVER and not self.find(guest.id):
            raise Refusal(Code.FULL, f"This room has had {MOST_EVER:,} members, so no guest can be added.")
        return self._admitting(guest, now, guest=True)

    def remembering(self, player_id: str) -> "Room":
        """With a place for them, as a former member if they had none."""
        place = max((each.place for each in self.everyone), default=0) + 1
        return self if self.find(player_id) else self.with_member(Member(player_id, place, 0, "left"))

    def _admitting(self, player: Player, now: int, *, guest: bool = False) -> "Room":
        member = self.remembering(player.id).named(player.id)._replace(status="in", seen=now, guest=guest)
        return replace(self, players={**self.players, player.id: player}).with_member(member)

    def visited_by(self, player_id: str, now: int) -> "Room":
        self.expect_member(player_id)
        member = self.find(player_id)
        return self.with_member(member._replace(seen=now)) if member and now // DAY > member.seen // DAY else self

    def without(self, member_id: str, status: Literal["left", "removed"] = "left") -> "Room":
        """If the host goes, a co-host takes over, or else whoever was here last. Of equals, the first to come does."""
        member = self.find(member_id)
        room = self.with_member(member._replace(status=status, cohost=False)) if member else self
        heir = max(room.members, key=lambda member: (member.cohost, member.seen // DAY), default=None)
        return room.handed_to(heir.id) if heir and room.host not in room.member_ids else room

    def handed_to(self, heir: str) -> "Room":
        if heir not in self.member_ids:
            raise Refusal(Code.BAD_REQUEST, "host: no member who has a device has that id")
        return replace(self, host=heir).with_member(self.named(heir)._replace(cohost=False))
