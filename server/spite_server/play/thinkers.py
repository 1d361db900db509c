"""The processes that think, so that the event loop never does. They import this module, so it imports little."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from spite_engine import LEVELS, Move

from ..children import end_with_parent, spawning_deaf_to_ctrl_c

T = TypeVar("T")


class Thinkers:
    def __init__(self, most: int, niceness: int) -> None:
        self._niceness = niceness
        self._most = min(most, os.cpu_count() or 1)
        self._pool = self._new_pool()

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        try:
            return await self._submit(work, *args)
        except BrokenProcessPool:  # one was killed, perhaps for memory
            return await self._submit(work, *args)

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    async def _submit(self, work: Callable[..., T], *args: Any) -> T:
        pool = self._pool
        try:
            with spawning_deaf_to_ctrl_c():
                future = pool.submit(work, *args)
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = self._new_pool()
            raise

    def _new_pool(self) -> ProcessPoolExecutor:
        # Spawned, not forked: a fork would carry a copy of every cached game, and of every open socket.
        return ProcessPoolExecutor(self._most, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,))


def _settle_in(niceness: int) -> None:
    end_with_parent()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start one for each core
    if sys.platform != "win32":
        os.nice(niceness)  # when cores are short, the moves of people come first


def choose(level: str, view: Any) -> Move:
    return LEVELS[level].choose(view)
