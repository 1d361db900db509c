"""Someone's agent command, run as a child process and asked for moves."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from spite_engine import LEVELS, Malformed, Move
from spite_engine.errors import quoted

MAX_ANSWER = 1 << 16
SECONDS_TO_EXIT = 0.5


class AgentFailed(Exception):
    """One line that names the agent and what it did."""

    @classmethod
    def by(cls, command: str, fault: str) -> Self:
        return cls(f"the agent {command!r} {fault}")


class AgentProcess:
    """Has `choose`, like a level. It shares our standard error, so its author sees their own messages."""

    def __init__(self, command: str, timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._process = _start(command)
        self._views: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # A thread, since either pipe can block for ever, and Windows cannot wait on a pipe with a timeout.
        Thread(target=self._converse, daemon=True).start()

    def choose(self, view: Mapping[str, object]) -> Move:
        self._views.put(json.dumps(view).encode() + b"\n")
        try:
            answer = self._answers.get(timeout=self._timeout)
        except Empty:
            fault = f"gave no move within {self._timeout:g} s (does it end each line and flush its output?)"
            raise AgentFailed.by(self._command, fault) from None
        if not answer:
            raise AgentFailed.by(self._command, f"{self._ending()} before it gave a move")
        text = answer.decode("utf-8-sig", errors="replace").strip()
        try:
            return Move.from_json(json.loads(text))
        except Malformed as error:
            raise AgentFailed.by(self._command, f"did not answer with a move: {error}") from None
        except (ValueError, RecursionError):
            raise AgentFailed.by(self._command, f"printed {quoted(text)}, which is not JSON") from None

    def close(self) -> None:
        """End its input, give it a moment to leave, then kill whatever is left of it."""
        self._views.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_EXIT)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _converse(self) -> None:
        """Put an answer for each view, and an empty one when there can be no more."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError), self._process.stdout as answers, self._process.stdin as views:
            for view in iter(self._views.get, b""):
                views.write(view)
                views.flush()
                while (answer := answers.readline(MAX_ANSWER)).isspace():
                    pass
                self._answers.put(answer)
        self._answers.put(b"")

    def _ending(self) -> str:
        try:
            status = self._process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its input or output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def _start(command: str) -> subprocess.Popen[bytes]:
    try:
        if not command.strip():
            raise ValueError("the command is empty")
        words = command if sys.platform == "win32" else shlex.split(command)
        # In a session of its own, so that a script's children can be ended with it.
        return subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    except FileNotFoundError:
        reason = f"it is neither a program nor a level ({', '.join(LEVELS)})"
    except OSError as error:
        reason = error.strerror or str(error)
    except ValueError as error:
        reason = str(error)
    raise AgentFailed.by(command, f"cannot start: {reason}")
