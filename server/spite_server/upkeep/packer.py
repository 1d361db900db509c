"""Packing finished games, a day after their end. Any node may do it, and doing it twice is harmless.

It is no duty: a full Redis gives out none, and this is what makes room.
"""

import math
from collections.abc import AsyncIterator

from ..protocol.faults import TooNew
from ..runtime.clock import DAY, Clock
from .store import UpkeepStore

PACK_EVERY = 2
_PACKED_AFTER = DAY
"""Until then, an action that is sent again is still known by its id."""
_AT_A_TIME = 200


class Packer:
    def __init__(self, store: UpkeepStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def pack_due(self) -> None:
        """Also takes one more step of the search for the games that an earlier release has left."""
        if cursor := await self._store.sweep_cursor():
            await self._store.sweep(cursor)
        async for _ in self._pack(self._clock() - _PACKED_AFTER):
            pass

    async def pack_all(self) -> AsyncIterator[str]:
        """Now, whenever they ended. Gives each game's id as it is packed."""
        cursor: str | None = "0"
        while cursor:
            cursor = await self._store.sweep(cursor)
            async for game_id in self._pack(math.inf):
                yield game_id

    async def _pack(self, ended_before: float) -> AsyncIterator[str]:
        left_to_others = 0
        while game_ids := await self._store.ended_before(ended_before, left_to_others, _AT_A_TIME):
            for game_id in game_ids:
                try:
                    if await self._store.pack(game_id, self._clock()):
                        yield game_id
                except TooNew:
                    left_to_others += 1
