"""The few phrases that players can say."""

import math
import time
from weakref import WeakKeyDictionary

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.views import Phrase
from ..store import Store
from ..store.channel import Said
from .seat import Seat
from .table import Table

_SECONDS_BETWEEN_PHRASES = 2


class Phrases:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._spoke_at: WeakKeyDictionary[Table, dict[int, float]] = WeakKeyDictionary()

    async def say(self, seat: Seat, phrase: Phrase) -> None:
        spoke_at = self._spoke_at.setdefault(seat.table, {})
        if time.monotonic() - spoke_at.get(seat.number, -math.inf) < _SECONDS_BETWEEN_PHRASES:
            raise Refusal(Code.RATE_LIMITED, f"One phrase every {_SECONDS_BETWEEN_PHRASES} seconds, at most.")
        spoke_at[seat.number] = time.monotonic()
        await self._store.games.say(seat.table.sitting.id, Said(seat.number, phrase))
