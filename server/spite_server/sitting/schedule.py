"""A game's duties: what must happen to it without anyone asking, and when. A pure function of the sitting."""

from typing import Literal, NamedTuple

from ..runtime.clock import DAY, HOUR, MINUTE, SECOND
from .changes import Effect, Forfeits, Withdraws
from .people import Cpu, Person
from .sitting import Sitting

GAME_STANDS = 30 * DAY
"""Without a move."""

LAST_TURN = MINUTE
"""From the bell."""

LEASE = 3 * SECOND
"""How long a node has a duty to itself. Doing one twice is harmless, so this can be short."""


class Duty(NamedTuple):
    kind: Literal["expire", "cpu", "clock", "time", "book"]
    due: int

    @property
    def is_bulk(self) -> bool:
        """No player's move waits for it, and thousands may be due at once."""
        return self.kind in ("expire", "book")


def next_duty(sitting: Sitting, now: int) -> Duty:
    if sitting.status == "over":
        return Duty("book", 0)
    expires = _expires(sitting)
    if expires > now and sitting.status == "playing":
        if isinstance(sitting.mover, Cpu):
            return Duty("cpu", sitting.kind.cpu_pause and sitting.changed_at + sitting.kind.cpu_pause)
        deadline = sitting.deadline if sitting.header.turn_seconds else None
        if (bell := sitting.lineup.bell) and not (deadline and deadline < bell + LAST_TURN):
            return Duty("time", bell + LAST_TURN)
        if deadline:
            return Duty("clock", deadline)
    return Duty("expire", expires)


def as_stored(duty: Duty, now: int) -> Duty:
    """With the time to look again. The node that stores a change starts a duty that is due, and so holds its lease."""
    if duty.due > now + DAY:
        # To look early is harmless, and a time that stays the same costs Redis no write.
        return Duty(duty.kind, duty.due // HOUR * HOUR)
    return duty if duty.due > now else Duty(duty.kind, now + LEASE)


def on_expiry(sitting: Sitting) -> tuple[int, Effect]:
    # At a shared device they have all walked away, whoever was to move.
    if not sitting.started or sitting.lineup.holder:
        return 0, Withdraws()
    # A game that closes does so at its hour, even on the CPU's turn, and the CPU is never to blame.
    waited_for = [sitting.mover] if isinstance(sitting.mover, Person) else sitting.seats
    seats = (sitting.seats.index(who) for who in waited_for if isinstance(who, Person))
    return next((seat for seat in seats if seat not in sitting.forfeited), sitting.game.turn), Forfeits("abandon")


def _expires(sitting: Sitting) -> int:
    return sitting.kind.closes_at or sitting.changed_at + (GAME_STANDS if sitting.started else sitting.kind.waits_for)
