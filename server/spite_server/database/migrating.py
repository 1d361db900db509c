"""Bringing a database's tables up to this release's, with Alembic."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ..runtime.errors import CannotStart
from .pool import Database


def alembic_config(db: Connection | None = None) -> Config:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", f"{__package__}:migrations")
    return config


def revision_of(db: Connection) -> str | None:
    """`None` if it has no tables of ours."""
    return MigrationContext.configure(db).get_current_revision()


def is_latest(db: Connection) -> bool:
    return revision_of(db) == ScriptDirectory.from_config(alembic_config()).get_current_head()


def is_up_to_date(database: Database) -> bool:
    if database.file and not database.file.exists():
        return False
    with database.reading() as db:
        return is_latest(db)


def migrate(db: Connection) -> None:
    """In the caller's transaction, which keeps out any other node that is starting."""
    config, found = alembic_config(db), revision_of(db)
    known = [step.revision for step in ScriptDirectory.from_config(config).walk_revisions()]
    if found not in (None, *known):
        raise CannotStart(f"A later release wrote this database (revision {found}). Upgrade spite-and-malice.")
    if found != known[0]:
        command.upgrade(config, "head")
