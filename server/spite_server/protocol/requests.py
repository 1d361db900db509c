"""What clients send, checked. Types are strict, so `"1"` and `true` are not numbers; unknown fields are ignored."""

import re
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from spite_engine import LEVELS, Move, Rules, preset
from spite_engine.house_rules import LARGEST_PAYOFF, MOST_SEATS
from spite_engine.moves import read_place

from ..runtime.zones import UTC, find_zone
from .codes import Code
from .house_rules import AskedRules
from .refusal import Refusal
from .views import Opponent, Phrase

LARGEST = 16 * 1024
"""Bytes in a body or a frame."""


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _level(name: str) -> str:
    if name not in LEVELS:
        raise ValueError(f"should be one of {', '.join(LEVELS)}")
    return name


def _zone(name: object) -> ZoneInfo:
    if name is None:
        return UTC
    if not (isinstance(name, str) and (zone := find_zone(name.strip() or "UTC"))):
        raise ValueError("should be a time zone's IANA name, such as Africa/Nairobi")
    return zone


def _page(text: str) -> int:
    if not re.fullmatch(r"\s*0*[1-9][0-9]{0,8}\s*", text):
        raise ValueError("should be a whole number, from 1")
    return int(text.strip().lstrip("0"))


Word = BeforeValidator(_word)
Zone: TypeAlias = Annotated[ZoneInfo, PlainValidator(_zone), WithJsonSchema({"type": "string"})]
Page: TypeAlias = Annotated[
    int, PlainValidator(_page), WithJsonSchema({"type": "integer", "minimum": 1, "maximum": 999_999_999})
]
Separator: TypeAlias = Annotated[Literal[",", ";"], Word]
LevelName: TypeAlias = Annotated[str, Word, AfterValidator(_level), Field(json_schema_extra={"enum": list(LEVELS)})]
TurnSeconds: TypeAlias = Annotated[int, Field(ge=5, le=14 * 24 * 3600)]
Minutes: TypeAlias = Annotated[int, Field(ge=1, le=180)]
SeatNumber: TypeAlias = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
HeadStart: TypeAlias = Annotated[int, Field(ge=0, lt=LARGEST_PAYOFF)]
Place: TypeAlias = Annotated[str, PlainValidator(read_place, json_schema_input_type=str)]
ActionId: TypeAlias = Annotated[str, Field(min_length=1, max_length=64)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class NewPlayer(Strict):
    name: str | None = None
    bot: bool = False


class NewName(Strict):
    name: str


STRANGERS_TURN = 60


LONGEST_SEED = 128


class NewGame(Strict):
    opponent: Annotated[Opponent, Word]
    level: LevelName | None = None
    rules: AskedRules | None = None
    seed: Annotated[str, Field(max_length=LONGEST_SEED)] | None = None
    listed: bool | None = None
    turn_seconds: TurnSeconds | None = None
    seat: SeatNumber = 0
    names: Annotated[list[str | None], Field(min_length=2, max_length=MOST_SEATS)] | None = None
    with_state: bool = False

    @model_validator(mode="after")
    def _for_its_opponent(self) -> Self:
        if (self.opponent == "here") != (self.names is not None):
            raise ValueError('names: a game "here" needs one for each seat, and no other game takes any')
        if self.names and not self.rules:
            self.rules = preset("classic", len(self.names))
        if self.names and self.rules and len(self.names) != self.rules.seats:
            raise ValueError(f"names: these rules have {self.rules.seats} seats, so give that many")
        if self.names and all(name is None for name in self.names):
            raise ValueError("names: at least one seat must be a person's")
        if self.seat and self.opponent != "cpu":
            raise ValueError('seat: it can be chosen only against "cpu"')
        seats = (self.rules or Rules()).seats
        if self.seat >= seats:
            raise ValueError(f"seat: this game has seats 0 to {seats - 1}")
        if self.opponent == "anyone" and seats != 2:
            raise ValueError('rules: a game for "anyone" has two seats')
        if self.opponent == "anyone" and self.seed is not None:
            raise ValueError('seed: a game for "anyone" cannot have one')
        if self.opponent == "anyone" and "turn_seconds" not in self.model_fields_set:
            self.turn_seconds = STRANGERS_TURN
        return self


class Whereabouts(Strict):
    zone: Zone = Field(default_factory=lambda: UTC)


class WhichSeat(Strict):
    seat: SeatNumber | None = None


class NewCpu(WhichSeat):
    level: LevelName | None = None


class TriedMove(Strict):
    source: Place = Field(alias="from")
    target: Place = Field(alias="to")


class Line(Strict):
    line: list[TriedMove]

    @property
    def moves(self) -> list[Move]:
        return [Move(move.source, move.target) for move in self.line]


class NewTry(Line):
    move: Annotated[int, Field(ge=0)]
    seat: SeatNumber | None = None
    practice: bool = False


LARGEST_RECORD = 256 * 1024


class NewRecord(Strict):
    record: dict[str, Any]
    seat: SeatNumber | None = None
    room: str | None = None
    members: Annotated[list[str | None], Field(max_length=MOST_SEATS)] | None = None
    at: Annotated[int, Field(ge=0)] | None = None

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if (self.room is None) != (self.members is None):
            raise ValueError("room and members go together: to count for a room, name a member for each seat")
        return self


LONGEST_REPORT = 1000


class NewReport(Strict):
    text: str
    game: str | None = None
    room: str | None = None


class NewRoom(Strict):
    name: str | None = None
    rules: AskedRules | None = None
    turn_seconds: TurnSeconds | None = None
    match_to: Annotated[int, Field(ge=1, le=10_000)] = 50
    hints: bool = False


class RoomChanges(NewRoom):
    """What is left out stays as it is."""

    locked: bool = False
    host: str = ""


class NewDeal(Strict):
    others: Annotated[list[str | None], Field(max_length=MOST_SEATS)] | None = Field(default=None, alias="with")
    here: bool = False
    sits_out: bool = False
    level: LevelName | None = None

    @model_validator(mode="after")
    def _is_for_one_device(self) -> Self:
        if not self.here and (self.sits_out or None in (self.others or ())):
            raise ValueError('with: only a game "here" takes null for a CPU, or goes without you')
        return self


class NextRound(Strict):
    players: Annotated[list[str], Field(max_length=100)] | None = None


class NewEvening(NextRound):
    rounds: Annotated[int, Field(ge=1, le=12)]
    minutes: Minutes


class MoreTime(Strict):
    minutes: Minutes


class NewNote(Strict):
    text: str


class PushKeys(Strict):
    p256dh: str
    auth: str


class PushEndpoint(Strict):
    endpoint: Annotated[str, Field(max_length=2048, pattern=r"\S")] | None = None


class NewPush(Strict):
    endpoint: Annotated[str, Field(max_length=2048)]
    keys: PushKeys
    language: Annotated[str, Field(max_length=35)] | None = None


class LinkCode(Strict):
    code: str


class Identified(Strict):
    id: ActionId


class MoveFrame(Identified):
    type: Literal["move"]
    v: int
    after: ActionId | None = None
    source: Place = Field(alias="from")
    target: Place = Field(alias="to")


class UndoFrame(Identified):
    type: Literal["undo"]
    v: int
    after: ActionId | None = None


class ResignFrame(Identified):
    type: Literal["resign"]


class ClaimFrame(Identified):
    type: Literal["claim"]


class SayFrame(Strict):
    type: Literal["say"]
    phrase: Phrase


class PingFrame(Strict):
    type: Literal["ping"]
    hidden: bool | None = None


class FollowFrame(Whereabouts):
    type: Literal["follow"]
    day: str | None = None
    site: bool = False
    search: bool = False
    room: str | None = None


GameFrame: TypeAlias = MoveFrame | UndoFrame | ResignFrame | ClaimFrame | SayFrame | PingFrame
GAME_FRAME: TypeAdapter[GameFrame] = TypeAdapter(Annotated[GameFrame, Field(discriminator="type")])
NEWS_FRAME: TypeAdapter[FollowFrame | PingFrame] = TypeAdapter(
    Annotated[FollowFrame | PingFrame, Field(discriminator="type")]
)

M = TypeVar("M", bound=Strict)
F = TypeVar("F")


def read_body(body: bytes, shape: type[M]) -> M:
    try:
        return shape.model_validate_json(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
    except ValidationError as error:
        raise Refusal(Code.BAD_REQUEST, cause_of(error)) from None


def read_parameter(name: str, text: str, shape: TypeAdapter[F]) -> F:
    try:
        return shape.validate_python(text)
    except ValidationError as error:
        raise Refusal(Code.BAD_REQUEST, f"{name}: {cause_of(error)}") from None


def read_number(text: str) -> int:
    """From a path, for things that count from 1. Anything else is 0, which names none of them."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


def read_frame(text: str | None, shape: TypeAdapter[F]) -> F:
    if text is None:
        raise Refusal(Code.BAD_MESSAGE, "Send JSON in a text frame, not a binary one.")
    try:
        return shape.validate_json(text.removeprefix("\ufeff"))
    except ValidationError as error:
        raise Refusal(Code.BAD_MESSAGE, cause_of(error)) from None


def id_in(text: str | None) -> str | None:
    """The id of a frame that may be wrong in other ways."""
    try:
        return Identified.model_validate_json((text or "").removeprefix("\ufeff")).id
    except ValidationError:
        return None


def cause_of(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    what = fault["msg"].removeprefix("Value error, ")[:200]
    return f"{'.'.join(map(str, fault['loc']))}: {what}" if fault["loc"] else what
