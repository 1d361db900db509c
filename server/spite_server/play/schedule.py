"""A game's next duty: what must happen to it without anyone asking, and when. A pure function of the match."""

from typing import Literal, NamedTuple

from ..clock import DAY, SECOND
from ..store.entries import Cpu
from .match import Match

INVITATION_STANDS = 7 * DAY
GAME_STANDS = 30 * DAY
"""Without a move."""

LEASE = 3 * SECOND
"""How long a node has a duty to itself. Doing one twice is harmless, so this can be short."""


class Duty(NamedTuple):
    kind: Literal["cpu", "expire", "book"]
    due: int


def next_duty(match: Match) -> Duty:
    if match.status == "over":
        return Duty("book", 0)
    if match.status == "waiting":
        return Duty("expire", match.changed_at + INVITATION_STANDS)
    if isinstance(match.seats[match.game.turn], Cpu):
        return Duty("cpu", 0)
    return Duty("expire", match.changed_at + GAME_STANDS)


def look_again_at(duty: Duty, now: int) -> int:
    """The time to store with a change. The node that stores it starts a duty that is due, and so holds its lease."""
    return duty.due if duty.due > now else now + LEASE
