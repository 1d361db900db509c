"""Taking turns across all nodes, at work that spans both stores."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from ..protocol.faults import Unavailable
from ..runtime.clock import SECOND
from . import keys
from .link import Link
from .scripts import Script

_LEASE = 5 * SECOND
"""So long can a node that dies keep others waiting."""
_PATIENCE = 15
_UNLOCK = Script("unlock", when_full=True)


class Locks:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[None]:
        word, queue = secrets.token_hex(8), self._queues.setdefault(name, asyncio.Lock())
        give_up = asyncio.get_running_loop().time() + _PATIENCE
        async with queue:
            while asyncio.get_running_loop().time() < give_up:
                if await self._link.call("SET", keys.lock(name), word, "NX", "PX", _LEASE):
                    break
                await asyncio.sleep(0.01)
            else:
                raise Unavailable("another request has kept its turn too long")
            try:
                yield
            finally:
                with suppress(Unavailable):
                    await self._link.run(_UNLOCK, [keys.lock(name)], word)
