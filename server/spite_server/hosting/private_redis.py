"""The Redis that `spite serve` runs for itself when it is given none."""

import json
import logging
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from redis import Redis
from redis.exceptions import BusyLoadingError, RedisError

from ..runtime.errors import CannotStart
from .programs import Program, find_program

_LONGEST_SOCKET_FOLDER = 60  # a socket's whole path must stay under 104 bytes
_POLL = 0.01
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30
_NOTE = "server.json"

log = logging.getLogger(__name__)


@contextmanager
def private_redis(folder: Path) -> Iterator[str]:
    """Runs one on this data folder, and gives its URL."""
    if sys.platform == "win32":
        raise CannotStart("Redis does not run on Windows itself. Set REDIS_URL to one, or run this under WSL.")
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Redis would start a second time on the same files without complaint, and ruin them.
            stack.enter_context(FileLock(folder / "lock", timeout=0))
            server = _Server(folder.resolve())
        except Timeout:
            raise CannotStart(
                f"Another server is using the data folder {folder}. Stop it, or set SPITE_DATA_DIR or REDIS_URL."
            ) from None
        except OSError as error:
            raise CannotStart(f"Cannot use the data folder {folder} (SPITE_DATA_DIR): {error.strerror}") from None
        stack.callback(server.stop)
        server.start()
        yield f"unix://{server.socket}"


@contextmanager
def existing_private_redis(folder: Path) -> Iterator[str]:
    """The one that a server runs on this folder, or else one started on its data for the while."""
    if socket := running_socket(folder):
        yield f"unix://{socket}"
    elif (folder / _NOTE).exists():
        with private_redis(folder) as url:
            yield url
    else:
        raise CannotStart(f"There are no games in {folder}. Set REDIS_URL or SPITE_DATA_DIR as the server has them.")


def running_socket(folder: Path) -> Path | None:
    note = _read_note(folder)
    return note[1] if note and _serves(note[1], folder.resolve()) else None


class _Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = False
        self._spawning = threading.Lock()

        note, writer = folder / _NOTE, _take_over(folder)
        self._program = find_program(writer)
        short = len(tempfile.gettempdir()) <= _LONGEST_SOCKET_FOLDER and tempfile.gettempdir().isascii()
        self.socket = Path(tempfile.mkdtemp(prefix="spite-", dir=None if short else "/tmp")) / "redis.sock"
        draft = note.with_suffix(".new")
        draft.write_text(json.dumps({**self._program._asdict(), "socket": str(self.socket)}), encoding="utf-8")
        draft.replace(note)

    def start(self) -> None:
        process = self._spawn()
        while not _answers(self.socket):
            if process.poll() is not None:
                raise CannotStart(f"{self._program} did not start on {self._folder}: {self._cause()}")
            time.sleep(_POLL)
        threading.Thread(target=self._revive, args=[process], daemon=True).start()

    def stop(self) -> None:
        with self._spawning:
            self._stopping = True
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(1)
            except subprocess.TimeoutExpired:
                self._process.kill()  # safe: all that it acknowledged is on disk
                self._process.wait()
        shutil.rmtree(self.socket.parent, ignore_errors=True)

    def _spawn(self) -> subprocess.Popen[bytes]:
        options = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "save": "",
            "appendonly": "yes",
            # Under `everysec` Redis may answer before it writes, so that killing even the process alone loses a move.
            "appendfsync": "always",
        }
        command = [self._program.path, *(word for name, value in options.items() for word in (f"--{name}", value))]
        with (self._folder / "redis.log").open("wb") as output:
            # In a session of its own, so that Ctrl-C reaches only the server, which stops it last.
            self._process = subprocess.Popen(
                command,
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        return self._process

    def _revive(self, process: subprocess.Popen[bytes]) -> None:
        pause = _FIRST_PAUSE
        while True:
            started = time.monotonic()
            status = process.wait()
            pause = _FIRST_PAUSE if time.monotonic() - started > _LONGEST_PAUSE else pause
            if not self._stopping:
                log.warning(
                    "The private Redis ended (status %s), and starts again in %g s: %s", status, pause, self._cause()
                )
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            with self._spawning, suppress(OSError):  # a full disk may not even take its log
                if self._stopping:
                    return
                process = self._spawn()

    def _cause(self) -> str:
        """Its own last word, though a full disk leaves it none."""
        with suppress(OSError):
            said = (self._folder / "redis.log").read_text(errors="replace").strip()
            if shutil.disk_usage(self._folder).free < 2**20 or "No space left" in said:
                return f"the disk that holds {self._folder} is full"
            return said.rpartition("\n")[2]
        return f"{self._folder} cannot be read"


def _read_note(folder: Path) -> tuple[Program, Path] | None:
    """The program that last ran on this folder, and its socket."""
    try:
        note = json.loads((folder / _NOTE).read_text(encoding="utf-8"))
        return Program(note["path"], note["family"], tuple(note["version"])), Path(note["socket"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _serves(socket: Path, folder: Path) -> bool:
    """A copy of a folder has a copy of the note, and must leave the original's Redis alone."""
    with suppress(RedisError), _client(socket) as redis:
        while not _answers(socket, raising=True):
            time.sleep(_POLL)
        return Path(redis.config_get("dir")["dir"]) == folder
    return False


def _take_over(folder: Path) -> Program | None:
    """Ends a Redis that a killed server left running, and gives the program that wrote this folder's data."""
    if not (note := _read_note(folder)):
        return None
    writer, socket = note
    if _serves(socket, folder):
        with suppress(RedisError), _client(socket) as redis:
            redis.shutdown(nosave=True)  # the connection closes once the file is written and the process has ended
    if not _answers(socket):
        with suppress(OSError):
            socket.unlink(missing_ok=True)
            socket.parent.rmdir()
    return writer


def _client(socket: Path) -> Redis:
    return Redis.from_url(f"unix://{socket}", decode_responses=True, protocol=2)


def _answers(socket: Path, *, raising: bool = False) -> bool:
    """False while it is still loading its data."""
    with suppress(BusyLoadingError if raising else RedisError), _client(socket) as redis:
        return bool(redis.ping())
    return False
