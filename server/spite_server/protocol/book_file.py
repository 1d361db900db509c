"""A score book as a file, which one server exports and another imports. Every later release must read each format.

Members go by their place in its list, from 0, so that it holds no player's id.
"""

import json
from typing import Annotated, Self, TypeAlias

from pydantic import Field, ValidationError, model_validator

from spite_engine import Rules
from spite_engine.errors import whole

from .book import Meetings, Moment, Points
from .codes import Code
from .house_rules import AskedRules
from .refusal import Refusal
from .requests import HeadStart, LevelName, Strict, TurnSeconds, cause_of

FORMAT = 1
LARGEST_FILE = 8 * 2**20

_Index: TypeAlias = Annotated[int, Field(ge=0)]
_Target: TypeAlias = Annotated[int, Field(ge=1, le=20_000)]
_Total: TypeAlias = Annotated[int, Field(ge=-20_000_000, le=20_000_000)]


class FiledMember(Strict):
    name: str | None
    """`None` for someone who has erased themselves."""
    left: bool = False
    head_start: HeadStart = 0


class FiledScore(Strict):
    member: _Index
    wins: _Total = 0
    matches: _Total = 0
    points: _Total = 0


class FiledOpening(Strict):
    scores: list[FiledScore] = []
    match: Annotated[int, Field(ge=1, le=2**30)] = 1
    target: _Target | None = None
    in_match: bool = True


class FiledAmends(Strict):
    member: _Index
    points: Annotated[int, Field(ge=-20_000, le=20_000)]


class FiledCarried(Strict):
    target: _Target | None = None
    amends: list[FiledAmends] = []


class FiledResult(Strict):
    at: Moment
    players: Annotated[list[_Index | LevelName], Field(min_length=2, max_length=6)]
    """By seat, a member or a CPU's level."""
    won: list[_Index] = []
    """Seats."""
    points: Points = 0
    by: _Index | None = None
    on_device: bool = False
    struck: bool = False
    carried: FiledCarried | None = None

    @model_validator(mode="after")
    def _is_a_game(self) -> Self:
        members = [each for each in self.players if isinstance(each, int)]
        if len(set(members)) < len(members):
            raise ValueError("one of its players is named twice")
        if not set(self.won) < set(range(len(self.players))):
            raise ValueError("the seats that won must be some of its seats, and not all")
        return self


class FiledSeason(Strict):
    began: Moment
    name: str | None = None
    meetings: Meetings | None = None
    opening: FiledOpening = FiledOpening()
    results: list[FiledResult]


class BookFile(Strict):
    format: int
    name: str | None = None
    rules: AskedRules = Field(default_factory=Rules)
    turn_seconds: TurnSeconds | None = None
    hints: bool = False
    targets: Annotated[list[tuple[Moment, _Target]], Field(min_length=1, max_length=1000)]
    unlisted: Annotated[int, Field(ge=0, le=2**30)] = 0
    """Games that were scored before the book kept every result."""
    members: list[FiledMember]
    seasons: Annotated[list[FiledSeason], Field(min_length=1)]

    @model_validator(mode="after")
    def _gives_no_seat_a_head_start(self) -> Self:
        if self.rules.head_start:
            raise ValueError("rules: a head start belongs to a member")
        return self


def read_book_file(body: bytes) -> BookFile:
    try:
        found = json.loads(body, parse_float=lambda number: whole(float(number)))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        raise _refusal(f"It is cut short, or is not JSON in Unicode: {cause}") from None
    if not isinstance(found, dict) or type(found.get("format")) is not int or found["format"] < 1:
        raise _refusal('It has no "format" number, so it is not a score book')
    if found["format"] > FORMAT:
        raise Refusal(
            Code.LATER_FORMAT,
            f"This file is of format {found['format']}, and this server reads up to {FORMAT}. It must be upgraded.",
        )
    try:
        return BookFile.model_validate_json(json.dumps(found))
    except ValidationError as error:
        raise _refusal(cause_of(error)) from None


def _refusal(cause: str) -> Refusal:
    return Refusal(Code.BAD_REQUEST, f"This file cannot be imported. {cause}.")
