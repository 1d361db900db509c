"""How much one player, and one address, may ask of one process. docs/hosting/README.md has the same table.

They are kept in memory, so a refusal is quick and needs no Redis. An address may be a mobile carrier's, with thousands
of honest players behind it.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ..protocol.codes import Code
from ..protocol.refusal import Refusal


class Rate(NamedTuple):
    at_once: int
    an_hour: int


class Limit(NamedTuple):
    what: str
    player: Rate | None
    address: Rate
    reserve: Rate | None = None
    """A player's own, for a game that they sit at, whatever else has been used up: enough to play it by hand."""


REQUESTS = Limit("requests", Rate(200, 36_000), Rate(10_000, 1_800_000), Rate(60, 3600))
MESSAGES = Limit("socket messages", Rate(300, 108_000), Rate(30_000, 7_200_000), Rate(30, 7200))
NEW_PLAYERS = Limit("new players", None, Rate(2000, 2000))
NEW_GAMES = Limit("new games", Rate(60, 240), Rate(5000, 30_000))
DEVICE_LINKS = Limit("device links and recovery codes", Rate(10, 30), Rate(500, 3000))
WRONG_CODES = Limit("wrong codes", None, Rate(60, 600))
NEW_ROOMS = Limit("new rooms", Rate(20, 20), Rate(1000, 3000))
ROUNDS = Limit("rounds of evenings", Rate(30, 60), Rate(300, 600))
NOTES = Limit("notes", Rate(20, 240), Rate(2000, 30_000))
BOOK_ENTRIES = Limit("entries in score books", Rate(300, 3600), Rate(3000, 30_000))
BOOK_FILES = Limit("downloads and imports of score books", Rate(60, 120), Rate(300, 600))
CPU_TURNS = Limit("turns against the CPU", Rate(200, 3600), Rate(10_000, 360_000), Rate(20, 720))
HINTS = Limit("hints", Rate(100, 1800), Rate(3000, 90_000))
REVIEWS = Limit("reviews", Rate(10, 30), Rate(300, 3000))
TRIES = Limit("tries of a turn", Rate(30, 600), Rate(1000, 30_000))
RECORDS = Limit("games handed in", Rate(60, 120), Rate(600, 3000))
PUZZLES = Limit("tries of a puzzle", Rate(100, 1200), Rate(3000, 60_000))
REPORTS = Limit("reports", Rate(5, 10), Rate(50, 100))
OWN_DATA = Limit("downloads of a player's data", Rate(5, 10), Rate(100, 300))

PLAYER_SOCKETS = 20
ADDRESS_SOCKETS = 10_000
OPEN_GAMES = 50

CHANGES_IN_A_REQUEST = 25
"""Reading a game whole counts as one more request for every so many changes."""
GAMES_IN_A_REQUEST = 10
"""And a list, for every so many games."""
MEMBERS_IN_A_REQUEST = 25
"""And a room, for every so many members and games."""
BOOK_BYTES_IN_ONE = 256 * 1024
"""A score book's file counts as one more file for every so many bytes."""
SECONDS_IN_AN_ENTRY = 0.05
"""A change to a score book counts as one more entry for every so many seconds that it takes."""
QR_CODE = 20
"""Requests that drawing one counts as."""

_FORGET_EVERY = 60
_ROUNDING = 1e-6


class RateLimited(Refusal):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(Code.RATE_LIMITED, message)
        self.seconds = seconds


class Limits:
    def __init__(self, times: float | None) -> None:
        """Every limit is multiplied by `times`. Without it there are none."""
        self._times = times
        self._clear_at: dict[tuple[str, str], float] = {}
        """When each allowance will be whole again: a token bucket in one number."""
        self._forgot_at = time.monotonic()
        self._sockets: Counter[str] = Counter()

    def scaled(self, most: int) -> float:
        return most * self._times if self._times else math.inf

    def spend(
        self, limit: Limit, *, address: str | None = None, player: str | None = None, seated: bool = False
    ) -> None:
        """The player goes first, so that one who is refused does not use up the share of their address."""
        if not self._times:
            return
        try:
            self._take(limit.what, player, limit.player, "by this player")
            self._take(limit.what, address, limit.address, "from this address")
        except RateLimited:
            if not (seated and player and limit.reserve):
                raise
            self._take(limit.what, f"{player} seated", limit.reserve, "by this player")

    def charge(self, limit: Limit, count: float, *, address: str, player: str | None = None) -> None:
        """For what turned out costly. It refuses nothing now, and a negative count pays back."""
        for who, rate in (player, limit.player), (address, limit.address):
            if who and rate and (limit.what, who) in self._clear_at:
                self._clear_at[limit.what, who] += count * 3600 / self.scaled(rate.an_hour)

    @contextmanager
    def sockets(self, most_by_owner: Mapping[str | None, int]) -> Iterator[None]:
        """Counts one more socket for each owner."""
        owners = [owner for owner in most_by_owner if owner]
        for owner in owners:
            if self._sockets[owner] >= (most := self.scaled(most_by_owner[owner])):
                raise RateLimited(f"At most {most:.0f} sockets may be open at once.", 10)
        self._sockets.update(owners)
        try:
            yield
        finally:
            for owner in owners:
                self._sockets[owner] -= 1
                if not self._sockets[owner]:
                    del self._sockets[owner]

    def _take(self, what: str, who: str | None, rate: Rate | None, whose: str) -> None:
        if who is None or rate is None:
            return
        now, cost = time.monotonic(), 3600 / self.scaled(rate.an_hour)
        clear_at = max(now, self._clear_at.get((what, who), now)) + cost
        if (wait := clear_at - now - max(1, self.scaled(rate.at_once)) * cost) > _ROUNDING:
            seconds = math.ceil(wait)
            raise RateLimited(f"Too many {what} {whose}. Try again in {seconds} s.", seconds)
        self._clear_at[what, who] = clear_at
        if now > self._forgot_at + _FORGET_EVERY:
            self._forgot_at = now
            self._clear_at = {key: moment for key, moment in self._clear_at.items() if moment > now}
