"""Backups that nobody has to remember, and the list of erased players that is kept beside them."""

import asyncio
import logging
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import select

from ..database import Connection, Database
from ..database.copying import back_up
from ..database.schema import put, setting, settings
from ..players.store import erased
from ..protocol.faults import DatabaseDown
from ..runtime.clock import HOUR, Clock
from ..runtime.metrics import Figure
from ..runtime.zones import day_at
from ..store import Store
from .store import ID, RedisUpkeep

DAYS_KEPT = 7
MONTHS_KEPT = 6
"""The latest so many are kept, and the first of each of so many months."""

_ERASED = "erased-players.txt"
_FOLDER = "backup_folder:"
"""Starts the name of a setting for each folder that a backup was asked into."""

log = logging.getLogger(__name__)


class DailyBackups:
    def __init__(self, stores: Store, folder: Path | None, clock: Clock) -> None:
        self._database = stores.database
        self._redis = RedisUpkeep(stores.link)
        self._folder = folder
        self._clock = clock
        self._made_on = ""
        self._failed_at: int | None = None

    async def make_if_due(self) -> None:
        now = self._clock()
        if not self._folder or self._made_on == day_at(now) or (self._failed_at and now < self._failed_at + HOUR):
            return
        try:
            await asyncio.to_thread(self._make, self._folder, day_at(now))
            self._made_on, self._failed_at = day_at(now), None
        except Timeout:
            pass  # another process is at it
        except (OSError, DatabaseDown) as error:
            self._failed_at = now
            log.error("The daily backup into %s failed, and is tried again in an hour: %s", self._folder, error)

    async def note_erased(self, player_id: str) -> None:
        """Wherever a backup may be, so that restoring it does not bring them back."""
        if not self._folder:
            await self._redis.note_erased(player_id)
        for folder in {*filter(None, [self._folder]), *await self._database.read(_other_folders)}:
            try:
                if folder == self._folder or folder.is_dir():
                    await asyncio.to_thread(_add_erased, folder, [player_id])
            except OSError as error:
                log.warning("An erasure could not be noted beside the backups in %s: %s", folder, error.strerror)

    def figures(self) -> list[Figure]:
        if not self._folder:
            return []
        latest = self._latest()
        return [
            Figure(
                "backup_time_seconds", "When the latest daily backup was made", latest.stat().st_mtime if latest else 0
            ),
            Figure("backup_failing", "Whether this node's latest try at one failed", self._failed_at is not None),
        ]

    def report(self) -> str:
        if not self._folder:
            return "No daily backups are made: SPITE_BACKUP_DIR is not set."
        latest = self._latest()
        return f"The latest daily backup is {latest}." if latest else f"There is no daily backup in {self._folder} yet."

    def _latest(self) -> Path | None:
        return max(self._folder.glob("spite-*.sqlite"), default=None) if self._folder else None

    def _make(self, folder: Path, day: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=0, mode=0o600):
            with self._database.reading() as db:
                # With the database's id, so that two servers which share a folder do not thin out each other's.
                ending, gone = f"{setting(db, ID)}.sqlite", db.scalars(select(erased.c.id)).all()
            if (file := folder / f"spite-{day}-{ending}").exists():
                return
            for unfinished in folder.glob(".spite-*"):
                shutil.rmtree(unfinished, ignore_errors=True)
            _add_erased(folder, set(gone) - erased_in([folder]))
            back_up(self._database, file)
            for old in surplus(folder.glob(f"spite-*-{ending}")):
                old.unlink()


def back_up_by_hand(database: Database, file: Path) -> None:
    back_up(database, file)
    with suppress(DatabaseDown), database.writing() as db:  # a database that is full most needs its backup
        put(db, settings, name=f"{_FOLDER}{file.parent.resolve()}", value="")


def surplus(files: Iterable[Path]) -> list[Path]:
    newest_first = sorted(files, reverse=True)
    first_of_month = {file.name[: len("spite-2027-03")]: file for file in newest_first}
    kept = {*newest_first[:DAYS_KEPT], *list(first_of_month.values())[:MONTHS_KEPT]}
    return [file for file in newest_first if file not in kept]


def erased_in(folders: Iterable[Path]) -> set[str]:
    files = (file for folder in folders if (file := folder / _ERASED).exists())
    return {player_id for file in files for player_id in re.findall(r"\w+", file.read_text("utf-8-sig"))}


def _other_folders(db: Connection) -> list[Path]:
    names = db.scalars(select(settings.c.name).where(settings.c.name.startswith(_FOLDER)))
    return [Path(name.removeprefix(_FOLDER)) for name in names]


def _add_erased(folder: Path, player_ids: Iterable[str]) -> None:
    if lines := "".join(f"{player_id}\n" for player_id in player_ids):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / _ERASED).touch(mode=0o600)
        with (folder / _ERASED).open("a") as file:
            file.write(lines)
