"""The stored form of a game: one list, of a header and then the changes.

An entry is its tag followed by JSON. Lua reads the tag, but never writes JSON: its own would turn `[]` into `{}` and
cut long numbers.

Formats grow by fields that are left out at their defaults. So a word that this release does not know means that the
game is too new for this node, and only what no release could have written means that it is damaged.
"""

from collections.abc import Collection, Iterable
from dataclasses import fields
from functools import lru_cache
from typing import Any, cast, get_args

import orjson

from spite_engine import Malformed, Rules
from spite_engine.agents import find_level
from spite_engine.state import Forfeit

from ..protocol.faults import Corrupt, TooNew
from ..protocol.views import MadeBy, Opponent
from ..sitting.changes import (
    TAG_LENGTH,
    CallsStandIn,
    CallsTime,
    Change,
    Effect,
    Forfeits,
    Frees,
    Header,
    Inherits,
    Joins,
    Moves,
    RestartsClock,
    Returns,
    RingsBell,
    SeatsCpu,
    Undoes,
    Withdraws,
)
from ..sitting.contests import Contest
from ..sitting.outline import Outline
from ..sitting.people import Cpu, Occupant, Person

_EFFECTS: dict[str, type[Effect]] = {
    "join": Joins,
    "seat_cpu": SeatsCpu,
    "free": Frees,
    "withdraw": Withdraws,
    "inherit": Inherits,
    "move": Moves,
    "undo": Undoes,
    "forfeit": Forfeits,
    "stand_in": CallsStandIn,
    "return": Returns,
    "bell": RingsBell,
    "time": CallsTime,
    "restart_clock": RestartsClock,
}
_NAMES = {effect: name for name, effect in _EFFECTS.items()}
_FIELDS = {effect: [each.name for each in fields(effect)] for effect in _EFFECTS.values()}
_WORDS = {Moves: ("by", (None, *get_args(MadeBy))), Forfeits: ("reason", get_args(Forfeit))}
"""The fields of effects that hold one of a few words."""

_UNREADABLE = (ValueError, TypeError, KeyError, AttributeError)


def tag_of(entry: str) -> str:
    return entry[:TAG_LENGTH]


def encode_header(header: Header) -> str:
    defaults = Header._field_defaults
    stored = {
        name: value for name, value in header._asdict().items() if name not in defaults or value != defaults[name]
    }
    return str(stored.pop("tag")) + orjson.dumps(stored | {"rules": header.rules.to_json()}).decode()


def decode_header(entry: str) -> Header:
    try:
        stored = orjson.loads(entry[TAG_LENGTH:])
        _expect_known("a field", stored, Header._fields)
        _expect_known("a kind of opponent", [stored["opponent"]], get_args(Opponent))
        seats, rules = tuple(map(_occupant, stored.pop("seats"))), _rules(stored.pop("rules"))
        stored["kept_for"] = tuple(stored.get("kept_for", ()))
        stored["contest"] = _contest(stored.get("contest"))
        return Header(tag=tag_of(entry), seats=seats, rules=rules, **stored)
    except _UNREADABLE as error:
        raise Corrupt("its header cannot be read") from error


def encode_change(change: Change) -> str:
    """As an array, `[at, seat, action, effect's name, *effect]`, because a game has hundreds.

    An object at its end holds what few changes have.
    """
    tag, at, seat, action, effect, void = change
    stored = (at, seat, action, *_words_of(effect))
    return tag + orjson.dumps((*stored, {"void": True}) if void else stored).decode()


@lru_cache(256)
def _words_of(effect: Effect) -> tuple[object, ...]:
    words = [_NAMES[type(effect)], *(getattr(effect, name) for name in _FIELDS[type(effect)])]
    while words[-1] is None:
        words.pop()
    return tuple(words)


def decode_change(entry: str) -> Change:
    try:
        at, seat, action, name, *details = orjson.loads(entry[TAG_LENGTH:])
        rare = details.pop() if details and type(details[-1]) is dict else {}
        _expect_known("an effect", [name], _EFFECTS)
        _expect_known("a field", rare, Change._field_defaults)
        if len(details) > len(_FIELDS[kind := _EFFECTS[name]]):
            raise TooNew(f"its {name} has a field that this release does not know")
        effect = kind(*details)
        if kind in _WORDS:
            _expect_known("a word", [getattr(effect, _WORDS[kind][0])], _WORDS[kind][1])
        if isinstance(effect, SeatsCpu):
            _expect_level(effect)
        return Change(tag_of(entry), at, seat, action, effect, **rare)
    except _UNREADABLE as error:
        raise Corrupt("one of its changes cannot be read") from error


def encode_outline(outline: Outline) -> bytes:
    return orjson.dumps(outline[1:])


def decode_outline(game_id: str, text: str | None) -> Outline | None:
    """`None` if this release cannot read it, since it can be made again from the game."""
    try:
        stored = Outline(game_id, *orjson.loads(text or ""))
        seats = [_occupant(cast("dict[str, Any]", seat)) for seat in stored.seats]
        return stored._replace(seats=seats, contest=_contest(cast("dict[str, Any]", stored.contest)))
    except (*_UNREADABLE, TooNew):
        return None


def _occupant(stored: dict[str, Any] | None) -> Occupant | None:
    if stored is None:
        return None
    kind = Person if "player" in stored else Cpu
    _expect_known("a field of a seat", stored, kind.__slots__)
    occupant = kind(**stored)
    if isinstance(occupant, Cpu):
        _expect_level(occupant)
    return occupant


def _contest(stored: dict[str, Any] | None) -> Contest | None:
    if stored is None:
        return None
    _expect_known("a contest", [stored["name"]], Contest.types)
    _expect_known("a field of a contest", stored, [each.name for each in fields(Contest.types[stored["name"]])])
    return Contest.types[stored["name"]](**stored)


def _expect_level(cpu: Cpu | SeatsCpu) -> None:
    if not find_level(cpu.level, cpu.version):
        raise TooNew(f"this release lacks version {cpu.version} of its CPU, {cpu.level}")


def _rules(stored: dict[str, Any]) -> Rules:
    try:
        return Rules.from_json({**stored})
    except Malformed as error:  # a rule, or a value of one
        raise TooNew(str(error)) from None


def _expect_known(what: str, found: Iterable[object], known: Collection[object]) -> None:
    for word in found:
        if word not in known:
            if not isinstance(word, str):
                raise TypeError(word)
            raise TooNew(f"it has {what} that this release does not know: {word!r}")
