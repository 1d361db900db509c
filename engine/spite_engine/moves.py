"""Moves, and the events that tell what a move did."""

import re
from typing import Literal, NamedTuple, Self, TypeAlias

from typing_extensions import TypedDict

from .cards import Card
from .errors import Malformed, quoted

_PLACE = re.compile(r"(partner_)?payoff|(hand|side|partner_side|centre):(0|-?[1-9][0-9]{0,19})")

MoveJson = TypedDict("MoveJson", {"from": str, "to": str})


class Move(NamedTuple):
    """From `hand:N`, `payoff` or `side:N`, to `centre:N` (a play) or `side:N` (a discard). N counts from 0.

    With partners, a play may also be from `partner_payoff` or `partner_side:N`.
    """

    source: str
    target: str

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, dict) or "from" not in data or "to" not in data:
            raise Malformed(f'a move must be an object with "from" and "to", not {quoted(data)}')
        return cls(read_place(data["from"]), read_place(data["to"]))

    def to_json(self) -> MoveJson:
        return {"from": self.source, "to": self.target}


def read_place(text: object) -> str:
    """A place in its one spelling. Whether this table has such a place is for the rules to say."""
    if type(text) is str and text in PLACES:
        return text
    place = "".join(text.split()).lower() if isinstance(text, str) else ""
    if not _PLACE.fullmatch(place):
        places = "payoff, hand:N, side:N, centre:N, partner_payoff or partner_side:N"
        raise Malformed(f"{quoted(text)} is not a place: write {places}")
    return place


def split_place(place: str) -> tuple[str, int]:
    """`side:2` is `("side", 2)`; `payoff` is `("payoff", 0)`."""
    kind, _, number = place.partition(":")
    return kind, int(number or 0)


_NUMBERED = [f"{kind}:{i}" for kind in ("hand", "side", "partner_side", "centre") for i in range(5)]
PLACES = {place: split_place(place) for place in ["payoff", "partner_payoff", *_NUMBERED]}
"""The usual ones, split beforehand: a server reads two for every move."""


Moved = TypedDict("Moved", {"type": Literal["play", "discard"], "seat": int, "card": Card, "from": str, "to": str})


class Drew(TypedDict):
    type: Literal["draw"]
    seat: int
    count: int


class Recycled(TypedDict):
    type: Literal["recycle"]
    pile: int


class Undid(TypedDict):
    type: Literal["undo"]
    seat: int


Event: TypeAlias = Moved | Drew | Recycled | Undid
"""Events are public: none names a card that is not face up."""
