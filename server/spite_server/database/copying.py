"""Copying a whole database into another, of either kind, in bounded memory."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, delete, insert, select

from .engines import file_url
from .migrating import migrate
from .pool import Database
from .schema import metadata

_AT_A_TIME = 500


def back_up(database: Database, file: Path) -> None:
    """As a SQLite file, true to one moment. It is there whole or not at all, and only its owner can read it."""
    with TemporaryDirectory(dir=file.parent, prefix=".spite-") as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with database.reading() as source:
            if database.file:
                source.exec_driver_sql("COMMIT")
                source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                with closing(Database(file_url(draft))) as copy, copy.writing(patient=True) as target:
                    migrate(target)
                    copy_all(source, target)
        with closing(sqlite3.connect(draft)) as plain:  # so that it can be read where it cannot be written
            plain.execute("PRAGMA journal_mode=DELETE")
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def copy_all(source: Connection, target: Connection) -> None:
    """In place of whatever the target holds. Both must have this release's tables."""
    delete_all(target)
    for table in _as_stored().sorted_tables:
        for rows in source.execute(select(table).execution_options(yield_per=_AT_A_TIME)).mappings().partitions():
            target.execute(insert(table), list(map(dict, rows)))


def delete_all(db: Connection) -> None:
    for table in reversed(metadata.sorted_tables):
        db.execute(delete(table))


def _as_stored() -> MetaData:
    """The same tables with JSON as plain text, since a copy need not read it."""
    plain = MetaData()
    for table in metadata.sorted_tables:
        for column in table.to_metadata(plain).columns:
            column.type = getattr(column.type, "impl_instance", column.type)
    return plain
