"""How much one player, and one address, may ask of one process. docs/hosting.md has the same table.

They are kept in memory, so a refusal is quick and needs no Redis. An address's share is at least what a class of thirty
uses, all at once.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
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


REQUESTS = Limit("requests", Rate(200, 36_000), Rate(1000, 180_000))
MESSAGES = Limit("socket messages", Rate(300, 108_000), Rate(6000, 1_080_000))
NEW_PLAYERS = Limit("new players", None, Rate(100, 300))
NEW_GAMES = Limit("new games", Rate(60, 240), Rate(600, 3000))
DEVICE_LINKS = Limit("device links", Rate(10, 30), Rate(100, 300))
CPU_TURNS = Limit("turns against the CPU", Rate(200, 3600), Rate(3000, 54_000))
HINTS = Limit("hints", Rate(100, 1800), Rate(1500, 27_000))
REVIEWS = Limit("reviews", Rate(10, 30), Rate(60, 300))

PLAYER_SOCKETS = 20
ADDRESS_SOCKETS = 600
OPEN_GAMES = 50

_FORGET_EVERY = 60
_ROUNDING = 1e-6


class RateLimited(Refusal):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(Code.RATE_LIMITED, message)
        self.seconds = seconds


class Limits:
    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        self._clear_at: dict[tuple[str, str], float] = {}
        """When each allowance will be whole again: a token bucket in one number."""
        self._forgot_at = time.monotonic()
        self._sockets: Counter[str] = Counter()

    def spend(self, limit: Limit, *, address: str | None = None, player: str | None = None) -> None:
        """The player goes first, so that one who is refused does not use up the share of their address."""
        if not self.enforced:
            return
        now = time.monotonic()
        for whose, who, rate in ("by this player", player, limit.player), ("from this address", address, limit.address):
            if who is not None and rate:
                cost = 3600 / rate.an_hour
                clear_at = max(now, self._clear_at.get((limit.what, who), now)) + cost
                if (wait := clear_at - now - rate.at_once * cost) > _ROUNDING:
                    seconds = math.ceil(wait)
                    raise RateLimited(f"Too many {limit.what} {whose}. Try again in {seconds} s.", seconds)
                self._clear_at[limit.what, who] = clear_at
        if now > self._forgot_at + _FORGET_EVERY:
            self._forgot_at = now
            self._clear_at = {key: moment for key, moment in self._clear_at.items() if moment > now}

    def adjust(self, limit: Limit, address: str, count: float) -> None:
        """Charges an address more for what turned out costly, or with a negative count, pays it back."""
        if (limit.what, address) in self._clear_at:
            self._clear_at[limit.what, address] += count * 3600 / limit.address.an_hour

    @contextmanager
    def socket(self, who: str | None, most: int) -> Iterator[None]:
        if who is None or not self.enforced:
            yield
            return
        if self._sockets[who] >= most:
            raise RateLimited(f"At most {most} sockets may be open at once.", 10)
        self._sockets[who] += 1
        try:
            yield
        finally:
            self._sockets[who] -= 1
            if not self._sockets[who]:
                del self._sockets[who]
