"""A game's duties: what must happen to it without anyone asking, and when. A pure function of the match."""

from typing import Literal, NamedTuple

from ..runtime.clock import DAY, HOUR, SECOND
from .changes import Cpu
from .days import closes
from .sitting import Match

INVITATION_STANDS = 7 * DAY
SEARCH_STANDS = HOUR
GAME_STANDS = 30 * DAY
"""Without a move."""

EXHIBITION_PACE = 1200
"""Between the moves of two CPUs. Against a person the CPU never waits: the page paces its moves."""

LEASE = 3 * SECOND
"""How long a node has a duty to itself. Doing one twice is harmless, so this can be short."""


class Duty(NamedTuple):
    kind: Literal["expire", "cpu", "clock", "book"]
    due: int


def next_duty(match: Match, now: int) -> Duty:
    if match.status == "over":
        return Duty("book", 0)
    expires = _expires(match)
    if expires > now and match.status == "playing":
        if isinstance(match.seats[match.game.turn], Cpu):
            return Duty("cpu", 0 if match.people else match.changed_at + EXHIBITION_PACE)
        if deadline := match.deadline:
            return Duty("clock", deadline)
    return Duty("expire", expires)


def look_again_at(duty: Duty, now: int) -> int:
    """The time to store with a change. The node that stores it starts a duty that is due, and so holds its lease."""
    if duty.due > now + DAY:
        return duty.due // HOUR * HOUR  # to look early is harmless, and a time that stays the same costs Redis no write
    return duty.due if duty.due > now else now + LEASE


def _expires(match: Match) -> int:
    if match.header.day:
        return closes(match.header.day)
    if match.started:
        return match.changed_at + GAME_STANDS
    return match.changed_at + (SEARCH_STANDS if match.header.opponent == "anyone" else INVITATION_STANDS)
