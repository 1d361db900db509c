"""What a player's finished games add up to, as it is stored."""

from typing import Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError

from .errors import Corrupt

Kind: TypeAlias = Literal["cpu", "friend", "anyone", "daily"]
Outcome: TypeAlias = Literal["win", "loss", "draw"]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)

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


class Standing(Stored):
    tallies: dict[Kind, dict[Outcome, int]] = {}
    skill: Skill | None = None
    streaks: list[tuple[str, str]] = []
    """The first and last day of the latest two: yesterday's game, finished late, can still join them."""
    best_streak: int = 0


class PastGame(Stored):
    id: str
    at: int
    kind: Kind
    outcome: Outcome
    reason: str
    turns: int
    level: str | None = None
    opponent: str | None = None
    """A player's id."""
    rating_change: int | None = None
    counted: bool | None = None
    """Whether it is in the tallies. Format 1 has neither this nor `day`, which the game's header then tells."""
    day: str | None = None
    void: bool = False


class Run(Stored):
    """One go at a day's deal."""

    game: str
    won: bool
    played_out: bool
    seconds: int
    payoff_left: int
    track: list[int]
    """The pay-off cards left after each of the player's own turns."""
    streak: int = 0
    """As it stood on that day. Format 1 has none."""


class DailyDeal(Stored):
    seed: str
    level: str
    par: list[int]
    """The track of the player who proved that it can be won."""

    def __repr__(self) -> str:
        return "<DailyDeal>"  # keeps the seed out of logs
