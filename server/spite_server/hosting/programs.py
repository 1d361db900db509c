"""Finding a Redis or Valkey program to run, or installing one."""

import logging
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_data_path

from ..runtime.errors import CannotStart
from ..store.opening import OLDEST_VERSION

_INSTALL_COMMANDS = {
    "brew": "brew install valkey",
    "apt-get": "sudo apt-get install -y redis-server",
    "dnf": "sudo dnf install -y valkey",
    "pacman": "sudo pacman -S --noconfirm valkey",
    "zypper": "sudo zypper install -y valkey",
    "apk": "sudo apk add valkey",
}

log = logging.getLogger(__name__)


class Program(NamedTuple):
    path: str
    family: str
    version: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.family} {'.'.join(map(str, self.version))}"

    def can_follow(self, writer: "Program") -> bool:
        """Redis 7 cannot read what Valkey 9 wrote, nor Valkey what Redis 8 did."""
        return self.family == writer.family and self.version[:2] >= writer.version[:2]


def find_program(writer: Program | None = None) -> Program:
    """A program that is new enough, and that can read the data of `writer`, if there is any."""
    for program in _installed(writer):
        if program.version[0] >= OLDEST_VERSION and (writer is None or program.can_follow(writer)):
            return program
    if writer:
        raise CannotStart(
            f"The data folder was written by {writer} ({writer.path}), which is gone. "
            f"Install {writer} or later, or set SPITE_DATA_DIR to a new folder."
        )
    if installed := _install_with_conda():
        return installed
    raise CannotStart(_ways_out())


def install_command() -> str | None:
    """This system's own way to get one."""
    return next((command for tool, command in _INSTALL_COMMANDS.items() if shutil.which(tool)), None)


def _own_folder() -> Path:
    return user_data_path("spite-and-malice") / "valkey"


def _installed(writer: Program | None) -> Iterator[Program]:
    names = ["valkey-server", "redis-server", str(_own_folder() / "bin" / "valkey-server")]
    for name in [writer.path, *names] if writer else names:
        if program := _identify(name):
            yield program


def _identify(name: str) -> Program | None:
    if not (path := shutil.which(name)):
        return None
    try:
        said = subprocess.run([path, "--version"], capture_output=True, text=True, timeout=30, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    if not (found := re.search(r"v=(\d+)\.(\d+)\.(\d+)", said)):
        return None
    # By what it says, not by its name: some systems link redis-server to Valkey.
    return Program(path, "Redis" if said.startswith("Redis") else "Valkey", tuple(map(int, found.groups())))


def _install_with_conda() -> Program | None:
    if not (conda := next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)):
        return None
    folder = _own_folder()
    server = str(folder / "bin" / "valkey-server")
    with FileLock(folder.with_suffix(".lock")):
        if not _identify(server):
            log.warning("No Redis %s or later found. Installing conda-forge's Valkey in %s", OLDEST_VERSION, folder)
            options = ["--yes", "--quiet", "--prefix", str(folder), "--override-channels", "--channel", "conda-forge"]
            command = [conda, "create", *options, "valkey-server"]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
            if done.returncode:
                log.warning("That failed: %s", done.stderr.strip().rpartition("\n")[2])
    return _identify(server)


def _ways_out() -> str:
    ways = [
        f"install one: {install_command() or 'see https://valkey.io/topics/installation/'}",
        "install micromamba (https://mamba.readthedocs.io), and this command fetches one by itself",
        "run one in Docker: docker run -d -p 127.0.0.1:6379:6379 -v spite:/data valkey/valkey valkey-server "
        "--appendonly yes --appendfsync always, and set REDIS_URL=redis://127.0.0.1:6379",
        "set REDIS_URL to one that you already have",
    ]
    intro = f"Games are kept in Redis or Valkey, version {OLDEST_VERSION} or later, and none was found. Either:"
    return "\n  - ".join([intro, *ways])
