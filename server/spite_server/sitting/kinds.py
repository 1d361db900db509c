"""The kinds of game. All that differs between them is said here, and nothing else tests a header for it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..runtime.clock import DAY, HOUR, SECOND
from .changes import Header
from .days import closes
from .people import players_among


class Round(NamedTuple):
    room: str
    evening: int
    number: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    name: str
    """Its row in a player's tallies."""
    counted: bool = True
    rated: bool = False
    has_hints: bool = False
    between_people: bool = False
    takes_invited: bool = False
    """Whether whoever has its link may take a free seat."""
    is_search: bool = False
    """Whether the server pairs its seats, so that its players do not know each other."""
    room: str | None = None
    """Only its members may sit down, and it keeps the score."""
    round: Round | None = None
    """All its tables have one deal, so the game is hidden until the round ends. It counts even if one never moved."""
    has_live_clock: bool = False
    """Whether its players must stay at the table."""
    is_slow: bool = False
    """Its turns take an hour or more, so no outage moves its deadline."""
    claim_wait: int | None = 0
    """How long it must have stood still before a mover who has gone may be claimed against, if they ever may."""
    waits_for: int = 0
    """How long a free seat stands."""
    cpu_pause: int = 0
    """Between a CPU's moves. Against a person it never waits: the page paces its moves."""
    kept_briefly: bool = False
    shared_deal: str | None = None
    """Names a deal that others play too. The game is hidden from whoever has yet to finish their own of it."""
    closes_at: int | None = None
    """When that deal stops being secret, and so when its games end."""


_AGAINST_THE_CPU = Kind(name="cpu", has_hints=True)
_BETWEEN_CPUS = Kind(name="cpu", cpu_pause=1200, kept_briefly=True)
_FRIENDS = Kind(name="friend", between_people=True, takes_invited=True, waits_for=7 * DAY)
_STRANGERS = Kind(name="anyone", between_people=True, is_search=True, waits_for=HOUR)
_DAILY = Kind(name="daily")

TALLIED = tuple(kind.name for kind in (_AGAINST_THE_CPU, _FRIENDS, _STRANGERS, _DAILY))


def kind_of(header: Header) -> Kind:
    if header.day:
        return replace(_DAILY, shared_deal=header.day, closes_at=closes(header.day))
    if not players_among(header.seats):
        return _BETWEEN_CPUS
    kind = {"cpu": _AGAINST_THE_CPU, "friend": _FRIENDS, "anyone": _STRANGERS}[header.opponent]
    turn = (header.turn_seconds or 0) * SECOND
    return replace(
        kind,
        counted=not header.seeded,  # a known deal proves nothing
        rated=header.rated,
        room=header.room,
        round=Round(header.room, header.evening, header.round)
        if header.room and header.evening and header.round
        else None,
        has_live_clock=0 < turn < HOUR,
        is_slow=turn >= HOUR,
        claim_wait=_claim_wait(header),
        name="evening" if header.evening else kind.name,
    )


def _claim_wait(header: Header) -> int | None:
    if header.turn_seconds:
        return None if header.turn_seconds * SECOND >= HOUR else 0
    # Friends with no clock step away and come back. At a larger table a claim only calls the stand-in.
    if header.opponent == "friend" and len(header.seats) == 2 and not header.evening:
        return None if header.room else DAY
    return 0
