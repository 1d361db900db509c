"""Keeps Python's collector of cycles from stopping the event loop for long.

A scan takes longer the more objects it looks at, and with a thousand games open that stalls the loop. So whatever
outlives two young scans is frozen: it is still freed when its last reference goes, but no longer scanned.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_YOUNG = 4000
_LOOK_EVERY = 600
"""Seconds."""


@asynccontextmanager
async def short_scans() -> AsyncIterator[None]:
    gc.freeze()
    gc.set_threshold(_YOUNG, 1)
    gc.callbacks.append(_freeze_survivors)
    sweeping = asyncio.create_task(_sweep())
    try:
        yield
    finally:
        sweeping.cancel()
        gc.callbacks.remove(_freeze_survivors)


async def _sweep() -> None:
    """A frozen cycle is not freed, so everything is scanned whenever the heap has doubled."""
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if sys.getallocatedblocks() > 2 * least:
            gc.unfreeze()
            gc.collect()
            least = sys.getallocatedblocks()


def _freeze_survivors(phase: str, scan: dict[str, int]) -> None:
    if phase == "stop" and scan["generation"]:
        gc.freeze()
