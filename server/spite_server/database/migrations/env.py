"""Alembic's entry point.

A step must not rebuild a SQLite table that others refer to (Alembic's batch mode does). Foreign keys are on, so
dropping the old table would delete every row that hangs on it.
"""

from typing import Literal

from alembic import context
from sqlalchemy import False_

from spite_server.database.schema import Json, metadata


def _render(_kind: str, item: object, _context: object) -> str | Literal[False]:
    """In words that both databases take."""
    if isinstance(getattr(item, "arg", None), False_):
        return "sa.false()"
    return "sa.Text()" if isinstance(item, Json) else False


connection = context.config.attributes["connection"]
context.configure(connection, target_metadata=metadata, transactional_ddl=True, render_item=_render)
context.run_migrations()
