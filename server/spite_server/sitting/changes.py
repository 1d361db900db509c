"""The stored form of a game: one list, of a header and then the changes.

An entry is a random tag followed by JSON. Lua reads only the tag, since its JSON would turn `[]` into `{}` and cut long
numbers. Tags are compared, not versions, because after a failover one version can name two different changes.
"""

from random import Random
from typing import Literal, NamedTuple, Self, TypeAlias

import orjson

from spite_engine import Rules
from spite_engine.state import Forfeit

from ..store.errors import Corrupt

TAG_LENGTH = 8

_TAGS = Random()
"""Seeded by the system. A tag need only differ, not be secret, so each is spared a system call."""

Opponent: TypeAlias = Literal["cpu", "friend", "anyone"]


def new_tag() -> str:
    return _TAGS.randbytes(TAG_LENGTH // 2).hex()


def tag_of(entry: str) -> str:
    return entry[:TAG_LENGTH]


class Person(NamedTuple):
    """Only an id: names are looked up when a game is read, so that one can be changed or erased."""

    player: str


class Cpu(NamedTuple):
    level: str
    version: int


Sitter: TypeAlias = Person | Cpu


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

    def __repr__(self) -> str:
        return f"<Header {self.tag}>"  # keeps the seed out of logs

    def encode(self) -> str:
        fields = self._asdict() | {"rules": self.rules.to_json(), "seats": [s and s._asdict() for s in self.seats]}
        return str(fields.pop("tag")) + orjson.dumps(fields).decode()

    @classmethod
    def decode(cls, entry: str) -> Self:
        try:
            fields = orjson.loads(entry[TAG_LENGTH:])
            seats = tuple(s and (Person(**s) if "player" in s else Cpu(**s)) for s in fields.pop("seats"))
            return cls(tag=tag_of(entry), seats=seats, rules=Rules.from_json(fields.pop("rules")), **fields)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise Corrupt("its header cannot be read") from error


class Joins(NamedTuple):
    player: str


class Withdraws(NamedTuple):
    pass


class Moves(NamedTuple):
    source: str
    target: str
    cpu_version: int | None = None
    by: Literal["clock"] | None = None


class Undoes(NamedTuple):
    pass


class Forfeits(NamedTuple):
    reason: Forfeit
    loser: int | None = None
    """If it is not the seat that made the change."""


class RestartsClock(NamedTuple):
    pass


Deed: TypeAlias = Joins | Withdraws | Moves | Undoes | Forfeits | RestartsClock

_DEEDS: dict[str, type[Deed]] = {
    "join": Joins,
    "withdraw": Withdraws,
    "move": Moves,
    "undo": Undoes,
    "forfeit": Forfeits,
    "restart_clock": RestartsClock,
}
_NAMES = {deed: name for name, deed in _DEEDS.items()}


class Change(NamedTuple):
    """Stored as an array, `[at, seat, action, deed's name, *deed]`, because a game has hundreds.

    An object at its end holds what few changes have.
    """

    tag: str
    at: int
    seat: int
    action: str | None
    """The id that the sender gave it, if it came over a socket."""
    deed: Deed
    void: bool = False
    """It ended a game between people in which one of them never moved."""

    def encode(self) -> str:
        fields = [self.at, self.seat, self.action, _NAMES[type(self.deed)], *self.deed]
        while fields[-1] is None:
            fields.pop()
        if self.void:
            fields.append({"void": True})
        return self.tag + orjson.dumps(fields).decode()

    @classmethod
    def decode(cls, entry: str) -> Self:
        try:
            at, seat, action, name, *details = orjson.loads(entry[TAG_LENGTH:])
            rare = details.pop() if details and type(details[-1]) is dict else {}
            return cls(tag_of(entry), at, seat, action, _DEEDS[name](*details), **rare)
        except (ValueError, TypeError, KeyError) as error:
            raise Corrupt("one of its changes cannot be read") from error
