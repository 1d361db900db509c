"""The kinds of game. All that differs between them is said here, and nothing else tests a header for it."""

from dataclasses import dataclass

from ..runtime.clock import DAY, HOUR


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    name: str
    """Its row in a player's tallies."""
    counted: bool = True
    rated: bool = False
    has_hints: bool = False
    between_people: bool = False
    may_be_void: bool = True
    """Whether it counts for nothing if one of its two people never moves."""
    takes_invited: bool = False
    """Whether whoever has its link may take a free seat."""
    ends_with_host: bool = True
    """Whether the invitation ends when its host gets up."""
    is_search: bool = False
    """Whether the server pairs its seats, so that its players do not know each other."""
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
    is_kept: bool = True
    """Whether it goes to the database once it has been played."""
    closes_at: int | None = None
    """When it ends, however it stands."""


BY_OPPONENT = {
    "cpu": Kind(name="cpu", has_hints=True),
    "friend": Kind(name="friend", between_people=True, takes_invited=True, waits_for=7 * DAY),
    "anyone": Kind(name="anyone", between_people=True, is_search=True, waits_for=HOUR),
    "here": Kind(name="here", has_hints=True),
}
BETWEEN_CPUS = Kind(name="cpu", cpu_pause=1200, is_kept=False)
