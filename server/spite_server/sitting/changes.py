"""A game is a header, and then a list of changes.

Each has a random tag. Nodes compare tags, not versions, because after a failover one version can name two changes.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from spite_engine import Rules
from spite_engine.state import Forfeit

from ..protocol.views import MadeBy, Opponent, Withdrawal
from ..runtime.clock import DAY, HOUR, SECOND
from .contests import Contest
from .kinds import BETWEEN_CPUS, BY_OPPONENT, Kind
from .people import Occupant, Person, players_among

TAG_LENGTH = 8


def new_tag() -> str:
    """It need only differ, and not be secret, so it is spared a system call."""
    return random.getrandbits(4 * TAG_LENGTH).to_bytes(TAG_LENGTH // 2).hex()


class Header(NamedTuple):
    tag: str
    at: int
    opponent: Opponent
    seats: tuple[Occupant | None, ...]
    rules: Rules
    seed: str
    seeded: bool = False
    """Whether a player chose the seed."""
    listed: bool = False
    turn_seconds: int | None = None
    rated: bool = False
    contest: Contest | None = None
    kept_for: tuple[str | None, ...] = ()
    """By seat, the one player who may take it, if it is kept for one."""
    holder: str | None = None
    """The player at whose device all its people sit, if they share one. The holder need not play."""
    head_starts: Mapping[str, int] = {}
    """By player. The cards are dealt again whenever someone sits down, so that each has theirs in any seat."""
    on_device: bool = False
    """Whether it was played without the server, and handed in afterwards."""

    def __repr__(self) -> str:
        return f"<Header {self.tag}>"  # keeps the seed out of logs

    def rules_for(self, seats: Sequence[Occupant | None]) -> Rules:
        if not self.head_starts:
            return self.rules
        cards = (self.head_starts.get(who.player, 0) if isinstance(who, Person) else 0 for who in seats)
        return replace(self.rules, head_start=tuple(min(each, self.rules.payoff - 1) for each in cards))

    @property
    def kind(self) -> Kind:
        if not players_among(self.seats):
            return BETWEEN_CPUS
        turn = (self.turn_seconds or 0) * SECOND
        # Friends with no clock step away and come back. At a larger table a claim only calls the stand-in.
        is_leisurely = self.opponent == "friend" and len(self.seats) == 2 and not turn
        kind = replace(
            BY_OPPONENT[self.opponent],
            counted=not self.seeded,  # a known deal proves nothing
            rated=self.rated,
            has_live_clock=0 < turn < HOUR,
            is_slow=turn >= HOUR,
            claim_wait=None if turn >= HOUR or self.holder else DAY * is_leisurely,
        )
        return self.contest.adjust(kind) if self.contest else kind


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
    """Someone turned out to be this player."""

    player: str
    old: str | None = None
    """If that is not the seat's player."""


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
Effect: TypeAlias = (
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
    effect: Effect
    void: bool = False
    """It ended a game that counts for nothing."""
