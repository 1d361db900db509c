"""A pool of worker processes, for work that must not run on an event loop.

The loop speaks to each over a socket. `concurrent.futures`, and the pools built like it, need threads for that, and
every move between people would wait its turn with them for the interpreter. `anyio.to_process` has one pool for a
whole process, and no say in its workers' priority.
"""

import asyncio
import os
import pickle
import signal
import socket
import sys
import traceback
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from enum import IntEnum
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, Self, TypeVar, cast

from .children import end_with_parent, spawning_deaf_to_ctrl_c

T = TypeVar("T")

_GONE = (EOFError, TimeoutError, OSError)

_at_exit = ExitStack()


class WorkerLost(Exception):
    """A job killed, or hung, two workers in a row."""


class Priority(IntEnum):
    """Jobs start in this order. All but the first leave one worker free, if there are several."""

    URGENT = 0
    AWAITED = 1
    BULK = 2


class WorkerPool:
    def __init__(
        self, size: int, *, niceness: int = 0, patience: float | None = None, timeout: float | None = None
    ) -> None:
        """With `patience`, they work only on cores that nobody else wants, until a job takes that many seconds.

        From then on they take the share that `niceness` gives. That is second best, since it lets a worker finish its
        slice of time while a person's move waits. After `timeout` seconds a worker counts as hung.
        """
        self._niceness = niceness
        self._patience = patience
        self._timeout = timeout
        self._size, self._busy = size, 0
        self._waiting: list[deque[asyncio.Future[None]]] = [deque() for _ in Priority]
        self._idle: list[_Worker] = []

    async def run(self, work: Callable[..., T], *args: Any, priority: Priority = Priority.URGENT) -> T:
        job = pickle.dumps((work, args))
        async with self._place(priority):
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

    @asynccontextmanager
    async def _place(self, priority: Priority) -> AsyncIterator[None]:
        admitted = asyncio.get_running_loop().create_future()
        self._waiting[priority].append(admitted)
        self._admit()
        try:
            await admitted
            yield
        finally:
            self._busy -= not admitted.cancelled()
            self._admit()

    def _admit(self) -> None:
        for priority, waiting in enumerate(self._waiting):
            while waiting and self._busy < max(1, self._size - bool(priority)):
                if not (admitted := waiting.popleft()).cancelled():
                    self._busy += 1
                    admitted.set_result(None)

    async def _ask_again(self, job: bytes) -> object:
        try:
            return await self._ask(job, patience=None)
        except _GONE as error:
            raise WorkerLost(f"a worker process failed twice at one job: {error!r}") from None

    async def _ask(self, job: bytes, patience: float | None) -> object:
        worker = self._idle.pop() if self._idle else await _Worker.start(self._niceness, idle_only=bool(patience))
        try:
            async with asyncio.timeout(patience if worker.idle_only else self._timeout):
                answer = await worker.ask(job)
        except BaseException:
            worker.stop()
            raise
        self._idle.append(worker)
        return answer


def at_worker_exit(callback: Callable[[], object]) -> None:
    """For a job that leaves something running in its worker. It is called however the pool or its owner ends."""
    _at_exit.callback(callback)
    signal.signal(signal.SIGTERM, _exit)


def _exit(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _at_exit.close()
    os._exit(0)


class _Worker(NamedTuple):
    process: BaseProcess
    idle_only: bool
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def start(cls, niceness: int, idle_only: bool) -> Self:
        ours, theirs = socket.socketpair()
        with theirs:
            streams = await asyncio.open_connection(sock=ours)
            # Spawned, not forked: a fork would carry a copy of every cached game, and of every open socket.
            process = get_context("spawn").Process(target=_work, args=(theirs, niceness, idle_only), daemon=True)
            with spawning_deaf_to_ctrl_c():
                process.start()
        return cls(process, idle_only, *streams)

    async def ask(self, job: bytes) -> object:
        if self.writer.is_closing():
            raise EOFError
        self.writer.write(job)
        size = int.from_bytes(await self.reader.readexactly(4))
        return pickle.loads(await self.reader.readexactly(size))

    def stop(self) -> None:
        self.process.terminate()
        if sys.platform != "win32" and self.process.pid and self.process.is_alive():
            os.kill(self.process.pid, signal.SIGCONT)  # one that is paused would never hear the other signal
        self.writer.close()


def _work(line: socket.socket, niceness: int, idle_only: bool) -> None:
    end_with_parent(_at_exit.close)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start one for each core
    if sys.platform != "win32":
        # A handler in place of the block, which any program that a job starts would inherit.
        for sign in signal.SIGINT, signal.SIGHUP:
            signal.signal(sign, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        os.nice(niceness)
    if idle_only and sys.platform == "linux":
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
    _exit()
