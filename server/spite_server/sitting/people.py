"""Who sits at a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from spite_engine import LEVELS


class Player(NamedTuple):
    """Someone who can take a seat."""

    id: str
    name: str
    bot: bool = False
    namesake: int = 1
    """Among those of one name in a list, which one this is."""


@dataclass(frozen=True, slots=True)
class Person:
    """Only a player's id: names are looked up when a game is read, so that one can be changed or erased."""

    player: str


@dataclass(frozen=True, slots=True)
class Cpu:
    level: str
    version: int

    @classmethod
    def latest(cls, level: str | None) -> Self:
        level = level or "medium"
        return cls(level, LEVELS[level].version)


Occupant: TypeAlias = Person | Cpu

People: TypeAlias = Mapping[str, Player | None]
"""By id. One who is erased, banned or no longer kept is `None`."""


def players_among(seats: Iterable[Occupant | None]) -> list[str]:
    return [occupant.player for occupant in seats if isinstance(occupant, Person)]
