"""What clients send, checked. Types are strict, so `"1"` and `true` are not numbers; unknown fields are ignored."""

import re
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from starlette.requests import ClientDisconnect, Request

from spite_engine import LEVELS, Rules
from spite_engine.moves import read_place

from ..sitting.changes import Forfeits, Moves, Opponent, Undoes
from ..tables.presence import Phrase
from ..tables.seat import Action
from .refusal import Refusal

LARGEST = 16 * 1024
"""Bytes in a body or a frame."""


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _level(name: str) -> str:
    if name not in LEVELS:
        raise ValueError(f"should be one of {', '.join(LEVELS)}")
    return name


Word = BeforeValidator(_word)
Place: TypeAlias = Annotated[str, PlainValidator(read_place)]
ActionId: TypeAlias = Annotated[str, Field(min_length=1, max_length=64)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True)


class NewPlayer(Message):
    name: str | None = None
    bot: bool = False


class NewName(Message):
    name: str


class NewGame(Message):
    opponent: Annotated[Opponent, Word]
    level: Annotated[str, Word, AfterValidator(_level)] | None = None
    rules: Annotated[Rules, PlainValidator(Rules.from_json)] | None = None
    seed: Annotated[str, Field(max_length=128)] | None = None
    listed: bool | None = None
    turn_seconds: Annotated[int, Field(ge=5, le=600)] | None = None
    seat: Annotated[int, Field(ge=0, le=1)] = 0

    @model_validator(mode="after")
    def _for_its_opponent(self) -> Self:
        if self.seat and self.opponent != "cpu":
            raise ValueError('seat: it can be chosen only against "cpu"')
        if self.opponent == "anyone" and self.seed is not None:
            raise ValueError('seed: a game for "anyone" cannot have one')
        if self.opponent == "anyone" and "turn_seconds" not in self.model_fields_set:
            self.turn_seconds = 60
        return self


class DeviceLink(Message):
    code: str


class Identified(Message):
    id: ActionId


class MoveMessage(Identified):
    type: Literal["move"]
    v: int
    after: ActionId | None = None
    source: Place = Field(alias="from")
    target: Place = Field(alias="to")

    def action(self) -> Action:
        return Action(Moves(self.source, self.target), self.id, self.v, self.after)


class UndoMessage(Identified):
    type: Literal["undo"]
    v: int
    after: ActionId | None = None

    def action(self) -> Action:
        return Action(Undoes(), self.id, self.v, self.after)


class ResignMessage(Identified):
    type: Literal["resign"]

    def action(self) -> Action:
        return Action(Forfeits("resign"), self.id)


class ClaimMessage(Identified):
    type: Literal["claim"]


class SayMessage(Message):
    type: Literal["say"]
    phrase: Phrase


class Ping(Message):
    type: Literal["ping"]


class Follow(Message):
    type: Literal["follow"]
    day: str | None = None
    site: bool = False


Frame: TypeAlias = MoveMessage | UndoMessage | ResignMessage | ClaimMessage | SayMessage | Ping
GAME_FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])
NEWS_FRAME: TypeAdapter[Follow | Ping] = TypeAdapter(Annotated[Follow | Ping, Field(discriminator="type")])

M = TypeVar("M", bound=Message)
F = TypeVar("F")


async def read_body(request: Request, shape: type[M]) -> M:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST:
                raise Refusal("too_large", f"A body may have at most {LARGEST} bytes.")
        return shape.model_validate_json(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
    except ClientDisconnect:
        raise Refusal("bad_request", "The body was cut short.") from None
    except ValidationError as error:
        raise Refusal("bad_request", _cause(error)) from None


def read_page(request: Request) -> int:
    text = request.query_params.get("page", "1").strip()
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise Refusal("bad_request", "page: should be a whole number, from 1")
    return int(text.lstrip("0"))


def read_frame(text: str | None, shape: TypeAdapter[F]) -> F:
    if text is None:
        raise Refusal("bad_message", "Send JSON in a text frame, not a binary one.")
    try:
        return shape.validate_json(text.removeprefix("\ufeff"))
    except ValidationError as error:
        raise Refusal("bad_message", _cause(error)) from None


def id_in(text: str | None) -> str | None:
    """The id of a frame that may be wrong in other ways."""
    try:
        return Identified.model_validate_json((text or "").removeprefix("\ufeff")).id
    except ValidationError:
        return None


def _cause(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    what = fault["msg"].removeprefix("Value error, ")[:200]
    return f"{'.'.join(map(str, fault['loc']))}: {what}" if fault["loc"] else what
