"""What a client is told of a room."""

from typing import Literal, NamedTuple, NotRequired, TypeAlias

from typing_extensions import TypedDict

from .evenings import EveningView
from .house_rules import RulesInForce
from .paging import Paged
from .views import Name, Named, Op, Summary


class RoomDoor(TypedDict):
    """All that someone who is no member may know."""

    name: str
    locked: bool
    members: list[Name]
    waiting: NotRequired[Literal[True]]
    playing: NotRequired[Literal[True]]
    removed: NotRequired[Literal[True]]


class MemberId(Name):
    id: str


class MemberPoints(MemberId):
    points: int
    matches: int
    wins: int


class DailyResult(TypedDict):
    won: bool
    turns: int
    payoff_left: int


class DayResults(NamedTuple):
    par: int | None
    members: dict[str, DailyResult]


class MemberView(MemberPoints):
    here: bool
    playing: bool
    daily: DailyResult | None
    guest: NotRequired[Literal[True]]
    cohost: NotRequired[Literal[True]]
    to_play: NotRequired[int]
    head_start: NotRequired[int]


class NoteView(Name):
    id: int
    player: str
    text: str
    at: int


class ScoredSeat(Named):
    player: str | None
    won: bool
    total: int | None
    won_match: bool


class ScoredView(TypedDict):
    """One of a room's past games."""

    id: str
    at: int
    season: int
    match: int
    points: int
    replay: bool
    players: list[ScoredSeat]
    can: list[Literal["strike", "restore"]]
    by_hand: NotRequired[Literal[True]]
    on_device: NotRequired[Literal[True]]
    written_by: NotRequired[MemberId]
    struck: NotRequired[Literal[True]]


class RoomPast(Paged):
    past: list[ScoredView]


class RoomHeading(TypedDict):
    id: str
    name: str
    named: bool
    match_to: int
    match_target: int
    played: int


class RoomSummary(RoomHeading):
    """A room, as a list shows it."""

    size: int
    leaders: list[MemberPoints]
    waiting: Summary | None
    game_ids: list[str]
    last: ScoredView | None


RoomAbility: TypeAlias = Literal[
    "deal", "manage", "hand_over", "take_over", "name_cohosts", "start_evening", "run_evening"
]


class SeasonHeading(TypedDict):
    number: int
    name: str | None
    meetings: int | None


class RoomView(RoomHeading):
    can: list[RoomAbility]
    host: str
    host_away: bool
    locked: bool
    rules: RulesInForce
    turn_seconds: int | None
    hints: bool
    season: SeasonHeading
    edition: int
    match: int
    par: int | None
    members: list[MemberView]
    games: list[Summary]
    notes: list[NoteView]
    past: list[ScoredView]
    evenings: int
    evening: EveningView | None
    removed: NotRequired[list[MemberId]]


class RoomsMessage(TypedDict):
    type: Literal["rooms"]
    rooms: list[RoomSummary]


class RoomMessage(TypedDict):
    type: Literal["room"]
    room: RoomView


class RoomPatchMessage(TypedDict):
    type: Literal["room_patch"]
    id: str
    ops: list[Op]
