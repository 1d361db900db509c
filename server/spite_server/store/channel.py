"""What is said on a game's channel: a commit, a phrase, or that its news has changed."""

from typing import NamedTuple

from ..sitting.changes import TAG_LENGTH, Change
from .formats import decode_change, tag_of

CHANGED = "?"


class Published(NamedTuple):
    v: int
    follows: str
    """The tag of the entry before."""
    entry: str

    @property
    def tag(self) -> str:
        return tag_of(self.entry)

    def change(self) -> Change:
        return decode_change(self.entry)


class Said(NamedTuple):
    seat: int
    phrase: str

    def encode(self) -> str:
        return f"say {self.seat} {self.phrase}"


def read_message(message: str) -> Published | Said | None:
    """`None` if only its news has changed, and for whatever a newer release may say."""
    first, _, rest = message.partition(" ")
    if first.isdecimal():
        return Published(int(first), tag_of(rest), rest[TAG_LENGTH:])
    if first == "say":
        return Said(int(rest[0]), rest[2:])
    return None
