"""A game is a header, and then a list of changes.

Each has a random tag. Nodes compare tags, not versions, because after a failover one version can name two changes.
"""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from spite_engine import Rules
from spite_engine.state import Forfeit

from ..protocol.views import MadeBy, Opponent, Withdrawal
from .people import Sitter

TAG_LENGTH = 8

_TAGS = Random()
"""Seeded by the system. A tag need only differ, not be secret, so each is spared a system call."""


def new_tag() -> str:
    return _TAGS.getrandbits(4 * TAG_LENGTH).to_bytes(TAG_LENGTH // 2).hex()


class Header(NamedTuple):
    tag: str
    at: int
    opponent: Opponent
    seats: tuple[Sitter | None, ...]
    rules: Rules
    seed: str
    seeded: bool = False
    """Whether a player chose the seed."""
    listed: bool = False
    turn_seconds: int | None = None
    rated: bool = False
    day: str | None = None
    """The date, if this is someone's ranked daily game."""
    zone: str = "UTC"
    """Where it was that date."""
    room: str | None = None
    evening: int | None = None
    """Its number in that room, if this is a table of one."""
    round: int | None = None
    kept_for: tuple[str | None, ...] = ()
    """By seat, the one player who may take it, if it is kept for one."""

    def __repr__(self) -> str:
        return f"<Header {self.tag}>"  # keeps the seed out of logs


@dataclass(frozen=True, slots=True)
class Joins:
    """One who is seated already moves over."""

    player: str


@dataclass(frozen=True, slots=True)
class SeatsCpu:
    level: str
    version: int


@dataclass(frozen=True, slots=True)
class Frees:
    """A seat, of its person or CPU, while the game waits."""


@dataclass(frozen=True, slots=True)
class Withdraws:
    cause: Withdrawal | None = None


@dataclass(frozen=True, slots=True)
class Inherits:
    """The seat's player turned out to be this one."""

    player: str


@dataclass(frozen=True, slots=True)
class Moves:
    source: str
    target: str
    cpu_version: int | None = None
    by: MadeBy | None = None


shared_move = lru_cache(256)(Moves)
"""There are few different moves, and one is found sooner than made."""


@dataclass(frozen=True, slots=True)
class Undoes:
    pass


@dataclass(frozen=True, slots=True)
class Forfeits:
    reason: Forfeit
    loser: int | None = None
    """If it is not the seat that made the change."""


@dataclass(frozen=True, slots=True)
class CallsStandIn:
    absent: int


@dataclass(frozen=True, slots=True)
class Returns:
    """To a seat that the stand-in has kept warm."""


@dataclass(frozen=True, slots=True)
class RingsBell:
    """The turn in hand is the last."""


@dataclass(frozen=True, slots=True)
class CallsTime:
    """That turn has taken too long."""


@dataclass(frozen=True, slots=True)
class RestartsClock:
    pass


Seating: TypeAlias = Joins | SeatsCpu | Frees
Deed: TypeAlias = (
    Seating
    | Withdraws
    | Inherits
    | Moves
    | Undoes
    | Forfeits
    | CallsStandIn
    | Returns
    | RingsBell
    | CallsTime
    | RestartsClock
)


class Change(NamedTuple):
    tag: str
    at: int
    seat: int
    action: str | None
    """The id that the sender gave it, if it came over a socket."""
    deed: Deed
    void: bool = False
    """It ended a game between two people in which one of them never moved."""
