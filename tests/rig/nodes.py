"""Real servers, in processes of their own."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import redis

from rig.databases import opened_database
from rig.forking import Forked
from rig.waiting import PATIENCE, until
from spite_server.runtime.clock import wall_clock

SPITE = str(Path(sys.executable).with_name("spite"))

_ORPHANED = re.compile(r"Traceback.*\n(  .*\n)*  .*pickle.load\(from_parent\)\n(  .*\n)*EOFError.*")
"""Python's own complaint, from a child whose parent a test killed in the act of starting it."""


def environment(**variables):
    """This one, less whatever would point a server at the developer's own Redis or data."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not re.match("SPITE_|(REDIS_URL|DATABASE_URL|PORT|DYNO|WEB_CONCURRENCY)$", name)
    }
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of starts would each compile the server anew
    return inherited | {name: str(value) for name, value in variables.items() if value is not None}


def _are_settings(variables):
    """Any other variable may be read on import, so it needs a process that starts afresh."""
    return all(re.match("SPITE_|(REDIS_URL|DATABASE_URL|PORT)$", name) for name in variables)


def spite(*args, stdin=None, **variables):
    if args[0] in ("admin", "serve") and _are_settings(variables):
        with TemporaryDirectory() as folder:
            out, err = Path(folder, "out"), Path(folder, "err")
            child = Forked(list(map(str, args)), env=environment(**variables), cwd=Path.cwd(), stdout=out, stderr=err)
            return subprocess.CompletedProcess(args, child.wait(60), out.read_text(), err.read_text())
    return subprocess.run(
        [SPITE, *map(str, args)], input=stdin, env=environment(**variables), capture_output=True, text=True, timeout=60
    )


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Clock:
    """Shared by the nodes that are given it. It runs on, but can be moved."""

    def __init__(self, folder):
        self.file = folder / "clock-shift"
        self._shift = 0
        self.advance(0)

    def now(self):
        return wall_clock() + self._shift

    def advance(self, milliseconds):
        self._shift += milliseconds
        draft = self.file.with_suffix(".new")
        draft.write_text(str(self._shift))
        draft.replace(self.file)

    def set(self, milliseconds):
        self.advance(milliseconds - self.now())


class Node:
    """Without a `redis_url` it keeps both stores in its folder. With one, it shares a SQLite file with its siblings."""

    def __init__(
        self, folder, redis_url=None, *, clock=None, options=(), command=None, python=sys.executable, **variables
    ):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "output").touch()
        self.folder = folder
        self.redis_url = redis_url
        self.port = 0
        self.process = None
        shifted = clock and [python, str(Path(__file__).with_name("shifted.py")), str(clock.file)]
        self._command = [*(command or shifted or [str(Path(python).with_name("spite"))]), "serve", *options]
        self._variables = {"REDIS_URL": redis_url, "SPITE_DATA_DIR": folder / "data", "SPITE_RATE_LIMITS": "off"}
        self._variables |= {"DATABASE_URL": redis_url and f"sqlite:///{folder.parent}/spite.sqlite"} | variables
        self.database_url = (
            self._variables["DATABASE_URL"] or f"sqlite:///{self._variables['SPITE_DATA_DIR']}/spite.sqlite"
        )
        self._left_behind = []
        self._patience = PATIENCE * (10 if "valgrind" in self._command else 1)
        is_usual = not (command or options) and python == sys.executable and _are_settings(variables)
        self._fork = is_usual and partial(Forked, ["serve"], shift_file=clock and clock.file)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def start(self):
        """On the same port as before, if it has run before."""
        with (self.folder / "output").open("a") as output:
            seen, variables = len(self.output), environment(PORT=self.port, **self._variables)
            if self._fork:
                self.process = self._fork(env=variables, cwd=self.folder, stdout=output.name, stderr=output.name)
            else:
                self.process = subprocess.Popen(
                    self._command,
                    env=variables,
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )

        def ready():
            assert self.process.poll() is None, self.output
            return re.search(r"open http://\S+:(\d+)\n(.*\n)*Press", self.output[seen:])

        self.port = int(until(ready, self._patience)[1])
        return self

    def family(self):
        """The server's process and all that it has started."""
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def private_redis(self):
        return next(process for process in self.family() if re.match("redis|valkey", process.name()))

    def redis(self):
        return redis.Redis.from_url(self.redis_url, decode_responses=True)

    def database(self):
        return opened_database(self.database_url)

    @property
    def stores(self):
        return {"REDIS_URL": self.redis_url, "DATABASE_URL": self.database_url}

    def spite(self, *args, **variables):
        """A command, with this node's settings."""
        return spite(*args, **{"PORT": 0} | self._variables | variables)

    def stop(self, sign=signal.SIGINT):
        """As Ctrl-C does: to the whole process group."""
        self._left_behind += self.family()
        os.killpg(self.process.pid, sign)
        return self.process.wait(PATIENCE)

    def kill(self):
        """`kill -9` of the server's own process, and no other."""
        self._left_behind += self.family()
        self.process.kill()
        self.process.wait(PATIENCE)

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def close(self):
        try:
            if self.process and self.process.poll() is None:
                self.resume()
                self.stop()
        finally:
            for process in filter(is_running, self._left_behind):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        assert "Traceback" not in _ORPHANED.sub("", self.output), self.output
