"""Real databases of both kinds, and a way to look into them."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from sqlalchemy import inspect

from rig.waiting import free_port, until
from spite_server.database import Database
from spite_server.database.engines import read_url

KINDS = "sqlite", "postgres"


def find_postgres():
    """The folder of its programs."""
    on_path = shutil.which("initdb")
    places = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), Path(sys.prefix, "ops/postgresql/bin")]
    places += [Path(on_path).parent] if on_path else []
    return next((place for place in places if (place / "postgres").exists()), None)


class Postgres:
    """A server of its own on loopback. It refuses to run as root, so then it runs as nobody."""

    def __init__(self, *, fsync=False):
        self._programs = find_postgres()
        assert self._programs, "PostgreSQL is missing: run scripts/setup test"
        self.port, self._numbers = free_port(), itertools.count()
        self.folder, self._owner = Path(tempfile.mkdtemp(prefix="spite-postgres-")), {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self._options = [
            "-c",
            f"fsync={fsync}",
            "-c",
            "unix_socket_directories=",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
        ]
        create = ["--auth=trust", "--username=spite", "--no-sync", "--encoding=UTF8", "--locale=C", "data"]
        subprocess.run(
            [self._programs / "initdb", *create], cwd=self.folder, capture_output=True, check=True, **self._owner
        )

    def start(self):
        def answers():
            if not self.process or self.process.poll() is not None:  # the last one's children may still be ending
                with (self.folder / "log").open("a") as log:
                    command = [self._programs / "postgres", "-D", "data", *self._options]
                    self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._owner)
            with suppress(psycopg.OperationalError):
                return self.run("SELECT 1")

        self.process = None
        until(answers)
        return self

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            return connection.execute(statement)

    def url(self, name, port=None):
        return f"postgres://spite@127.0.0.1:{port or self.port}/{name}"

    def new_database(self):
        self.run(f"CREATE DATABASE {(name := f'cards{next(self._numbers)}')}")
        return self.url(name)

    def pause(self):
        self._signal(signal.SIGSTOP)

    def resume(self):
        self._signal(signal.SIGCONT)

    def kill(self):
        self._signal(signal.SIGKILL)
        self.process.wait()

    def close(self):
        if self.process.poll() is None:
            self.resume()
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self.folder)

    def _signal(self, sign):
        parent = psutil.Process(self.process.pid)
        parent.send_signal(signal.SIGSTOP)  # so that it starts no more children meanwhile
        for process in *parent.children(recursive=True), parent:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(sign)


@contextmanager
def opened_database(url):
    """One transaction."""
    with closing(Database(read_url(url))) as database, database.writing(patient=True) as db:
        yield db


def all_rows(node):
    """By table, as they are stored."""
    with node.database() as db:
        names = set(inspect(db).get_table_names())
        return {name: sorted(map(tuple, db.exec_driver_sql(f'SELECT * FROM "{name}"')), key=str) for name in names}
