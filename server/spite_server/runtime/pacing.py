"""Long work on the event loop, in slices, so that no move waits for more than one."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_SLICE = 0.002
"""Seconds of such work between two passes of the loop, however many jobs there are."""


class PacedQueue:
    """Makes small calls in order, just after this pass of the loop. A crowd of them is spread over several passes."""

    def __init__(self, at_once: int = 100) -> None:
        self._at_once = at_once
        self._calls: deque[Callable[[], None]] = deque()

    def add(self, call: Callable[[], None]) -> None:
        if not self._calls:
            asyncio.get_running_loop().call_soon(self._run)
        self._calls.append(call)

    def _run(self) -> None:
        calls = self._calls
        try:
            for _ in range(min(len(calls), self._at_once)):
                calls.popleft()()
        finally:
            if calls:
                asyncio.get_running_loop().call_soon(self._run)


class Pacer:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._spent = 0.0

    async def collect(self, steps: Iterable[T]) -> list[T]:
        """The work must be done as the steps are drawn, as a generator or `map` does it. Jobs take turns."""
        remaining, done = iter(steps), []
        while True:
            async with self._turn:
                if self._spent >= _SLICE:
                    await asyncio.sleep(0)
                    self._spent = 0
                began = time.perf_counter() - self._spent
                for step in remaining:
                    done.append(step)
                    if time.perf_counter() - began >= _SLICE:
                        break
                else:
                    self._spent = time.perf_counter() - began
                    return done
                self._spent = _SLICE

    async def call(self, work: Callable[[], T]) -> T:
        """For a piece that cannot be cut, so that a crowd of them does not run in one pass."""
        return (await self.collect(work() for _ in range(1)))[0]
