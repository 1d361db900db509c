"""What clients send to a room's score book, and are told of it."""

from typing import Annotated, Literal, NotRequired, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator
from typing_extensions import TypedDict

from .requests import HeadStart, Strict
from .views import Name

MemberRef: TypeAlias = Annotated[str, AfterValidator(str.strip)]
Points: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Meetings: TypeAlias = Annotated[int, Field(ge=1, le=100)]
Moment: TypeAlias = Annotated[int, Field(ge=0, le=2**44)]
Year: TypeAlias = Annotated[int, Field(ge=1969, le=9000)]
SeasonNumber: TypeAlias = Annotated[int, Field(ge=1, le=999_999)]


class MemberChanges(Strict):
    """What is left out stays as it is."""

    cohost: bool | None = None
    head_start: HeadStart | None = None
    name: str | None = None


class Heir(Strict):
    into: MemberRef


class NewResult(Strict):
    players: Annotated[list[MemberRef], Field(min_length=2, max_length=6)]
    winners: Annotated[list[MemberRef], Field(max_length=6)]
    points: Points = 5
    at: Moment | None = None
    key: Annotated[str, Field(min_length=1, max_length=128)] | None = None
    unless_written: bool = False

    @model_validator(mode="after")
    def _is_a_game(self) -> Self:
        if len(set(self.players)) < len(self.players):
            raise ValueError("players: one of them is named twice")
        if not set(self.winners) < set(self.players):
            raise ValueError("winners: they must be some of the players, and not all. A draw has none.")
        return self


class BroughtScore(Strict):
    wins: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    matches: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    points: Annotated[int, Field(ge=0, le=10_000_000)] = 0


class NewOpening(Strict):
    members: dict[MemberRef, BroughtScore]


class NewSeason(Strict):
    name: str | None = None
    meetings: Meetings | None = None


class Created(TypedDict):
    id: str


class SeasonStarted(TypedDict):
    number: int


class Score(TypedDict):
    wins: int
    matches: int
    points: int


class OpeningView(TypedDict):
    members: dict[str, Score]


class BookRow(Name, Score):
    id: str
    played: int
    guest: NotRequired[Literal[True]]
    left: NotRequired[Literal[True]]


class MemberStats(BookRow):
    best_run: int
    brought: NotRequired[Score]


class PairStats(TypedDict):
    players: list[str]
    played: int
    wins: list[int]


class Lead(TypedDict):
    """The leaders' wins so far, at each of some times."""

    at: list[int]
    wins: dict[str, list[int]]


class Stats(TypedDict):
    members: list[MemberStats]
    pairs: list[PairStats]
    years: list[int]
    lead: Lead


class Standing(BookRow):
    place: int


class SeasonSummary(TypedDict):
    number: int
    name: str | None
    began: int
    ended: int | None
    meetings: int | None
    standings: list[Standing]


class Fixture(TypedDict):
    players: list[str]
    played: int
    to_play: int


class SeasonView(SeasonSummary):
    fixtures: list[Fixture]


class Seasons(TypedDict):
    seasons: list[SeasonSummary]
