"""What the server sends on its sockets."""

from collections.abc import Callable, Sequence
from typing import Literal, NotRequired, TypeAlias

import orjson
from typing_extensions import TypedDict

from .answers import Cause, Identity, Rematch
from .rooms import RoomMessage, RoomPatchMessage, RoomsMessage
from .views import GameEvent, GameView, Op, Summary, Withdrawal


class SnapshotMessage(TypedDict):
    type: Literal["snapshot"]
    v: int
    state: GameView
    build: str
    now: NotRequired[int]


class PatchMessage(TypedDict):
    type: Literal["patch"]
    v: int
    ops: list[Op]
    events: Sequence[GameEvent]
    ack: NotRequired[str]


class AckMessage(TypedDict):
    type: Literal["ack"]
    ack: str
    v: int


class ErrorMessage(Cause):
    type: Literal["error"]
    id: str | None


class PongMessage(TypedDict):
    type: Literal["pong"]
    v: NotRequired[int]
    now: NotRequired[int]


class RematchMessage(Rematch):
    type: Literal["rematch"]


class PresenceMessage(TypedDict):
    type: Literal["presence"]
    online: list[bool]
    absent: list[bool]
    absent_at: list[int | None]
    changed_at: int | None
    claim_at: int | None
    host_away: bool
    spectators: int


class BookedMessage(TypedDict):
    type: Literal["booked"]
    booked: bool


class StakesMessage(TypedDict):
    type: Literal["stakes"]
    cpu_rating: bool


class SaidMessage(TypedDict):
    type: Literal["said"]
    seat: int
    phrase: str


class Progress(TypedDict):
    payoff_left: int
    won_in: int | None


class Rival(Progress):
    kind: Literal["live", "ghost", "par"]
    name: str | None


class RaceMessage(TypedDict):
    type: Literal["race"]
    racing: int
    par: int
    turns: int
    rivals: list[Rival]


class DayMessage(TypedDict):
    type: Literal["day"]
    date: str
    today: str
    racing: int
    finished: int


class SiteMessage(TypedDict):
    type: Literal["site"]
    playing: int
    waiting: int


class SearchMessage(TypedDict):
    type: Literal["search"]
    id: str
    state: Literal["waiting", "asking", "asked", "found", "ended"]
    until: NotRequired[int]
    game: NotRequired[str]
    cause: NotRequired[Withdrawal]


class MeMessage(TypedDict):
    type: Literal["me"]
    player: Identity | None
    games: list[Summary]
    now: int


class GameMessage(TypedDict):
    type: Literal["game"]
    game: Summary


TableNews: TypeAlias = RematchMessage | PresenceMessage | BookedMessage | StakesMessage | RaceMessage
ServerMessage: TypeAlias = (
    SnapshotMessage
    | PatchMessage
    | AckMessage
    | ErrorMessage
    | PongMessage
    | SaidMessage
    | TableNews
    | DayMessage
    | SiteMessage
    | SearchMessage
    | MeMessage
    | GameMessage
    | RoomsMessage
    | RoomMessage
    | RoomPatchMessage
)


encode: Callable[[ServerMessage], bytes] = orjson.dumps
