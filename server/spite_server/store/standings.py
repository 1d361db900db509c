"""What a player's finished games add up to, as it is stored."""

from typing import Self, TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError

from ..protocol.answers import Outcome
from ..protocol.faults import Corrupt


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")
    """What a later release has added is kept when this one writes the value back."""

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def encode(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @classmethod
    def decode(cls, text: str) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise Corrupt(f"a stored {cls.__name__} cannot be read") from None


class Skill(Stored):
    mu: float
    sigma: float
    games: int


class Elo(Stored):
    value: int
    games: int


Tallies: TypeAlias = dict[str, dict[Outcome, int]]


class Standing(Stored):
    tallies: Tallies = {}
    """By kind of game."""
    levels: Tallies = {}
    """The games against the CPU, by its level. Those that format 1 booked are missing."""
    skill: Skill | None = None
    cpu_rating: Elo | None = None
    streaks: list[tuple[str, str]] = []
    """The first and last day of the latest two: yesterday's game, finished late, can still join them."""
    flown: list[str] = []
    """The dates within those that were lost to a flight."""
    zone: str = "UTC"
    """Of their latest run."""
    best_streak: int = 0


class Other(Stored):
    """Who had another seat: a CPU's level, or a player's id."""

    level: str | None = None
    player: str | None = None


class PastGame(Stored):
    id: str
    at: int
    kind: str
    outcome: Outcome
    reason: str
    turns: int
    level: str | None = None
    opponent: str | None = None
    """A player's id. This and `level` are of the next seat."""
    further: list[Other] = []
    """The seats after that, in turn order."""
    partners: bool = False
    rating_change: int | None = None
    cpu_rating_change: int | None = None
    hinted: bool = False
    """Whether only a hint kept it from changing that rating."""
    counted: bool | None = None
    """Whether it is in the tallies. Format 1 has neither this nor `day`, which the game's header then tells."""
    day: str | None = None
    void: bool = False
