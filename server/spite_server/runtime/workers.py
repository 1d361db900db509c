"""The processes that think, so that the event loop never does. They import this module, so it imports little.

The loop speaks to each over a socket. The standard pool needs two threads for that, and every move between people
would wait its turn with them for the interpreter.
"""

import asyncio
import logging
import os
import pickle
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, Self, TypeVar, cast

from spite_engine import LEVELS, Move

from ..protocol.refusal import Refusal
from .children import end_with_parent, spawning_deaf_to_ctrl_c
from .cores import cores

T = TypeVar("T")

_GONE = (EOFError, TimeoutError, OSError)
_HUNG_AFTER = 60

log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self, most: int, niceness: int, patience: float | None = None) -> None:
        """With `patience`, they think only on cores that nobody else wants, until a job takes that many seconds.

        From then on they take the share that `niceness` gives. That is second best, since it lets a thinker finish its
        slice of time while a person's move waits.
        """
        self._niceness = niceness
        self._patience = patience
        self._room = asyncio.Semaphore(min(most, cores()))
        self._idle: list[_Thinker] = []

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        job = pickle.dumps((work, args))
        async with self._room:
            try:
                answer = await self._ask(job, self._patience)
            except _GONE:  # starved of time, or killed for memory: so may the others be
                self.stop()
                answer = await self._ask_again(job)
        if isinstance(answer, Exception):
            raise answer
        return cast("T", answer)

    def stop(self) -> None:
        """One that is busy is stopped by cancelling its `run`."""
        while self._idle:
            self._idle.pop().stop()

    async def _ask_again(self, job: bytes) -> object:
        try:
            return await self._ask(job, patience=None)
        except _GONE as error:
            log.error("A thinker failed twice: %r", error)
            raise Refusal("unavailable", "The server cannot think just now. Try again.") from None

    async def _ask(self, job: bytes, patience: float | None) -> object:
        thinker = self._idle.pop() if self._idle else await _Thinker.start(self._niceness, meek=bool(patience))
        try:
            async with asyncio.timeout(patience if thinker.meek else _HUNG_AFTER):
                answer = await thinker.ask(job)
        except BaseException:
            thinker.stop()
            raise
        self._idle.append(thinker)
        return answer


class _Thinker(NamedTuple):
    process: BaseProcess
    meek: bool
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def start(cls, niceness: int, meek: bool) -> Self:
        ours, theirs = socket.socketpair()
        with theirs:
            streams = await asyncio.open_connection(sock=ours)
            # Spawned, not forked: a fork would carry a copy of every cached game, and of every open socket.
            process = get_context("spawn").Process(target=_think, args=(theirs, niceness, meek), daemon=True)
            with spawning_deaf_to_ctrl_c():
                process.start()
        return cls(process, meek, *streams)

    async def ask(self, job: bytes) -> object:
        if self.writer.is_closing():
            raise EOFError
        self.writer.write(job)
        size = int.from_bytes(await self.reader.readexactly(4))
        return pickle.loads(await self.reader.readexactly(size))

    def stop(self) -> None:
        self.process.kill()
        self.writer.close()


def _think(line: socket.socket, niceness: int, meek: bool) -> None:
    end_with_parent()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start one for each core
    if sys.platform != "win32":
        os.nice(niceness)  # when cores are short, the moves of people come first
    if meek and sys.platform == "linux":
        with suppress(OSError):  # some sandboxes forbid it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with suppress(*_GONE), line.makefile("rb") as jobs:
        while True:
            work, args = pickle.load(jobs)
            try:
                answer = pickle.dumps(work(*args))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps(error)
            line.sendall(len(answer).to_bytes(4) + answer)


def choose(level: str, view: Any) -> Move:
    return LEVELS[level].choose(view)
