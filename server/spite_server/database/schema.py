"""What the packages declare their tables with. A change to a table needs a new step in `migrations/versions`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Dialect,
    Executable,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

from ..protocol.faults import Corrupt

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_%(column_0_name)s_link",
        "uq": "%(table_name)s_%(column_0_N_name)s_unique",
        "ix": "%(table_name)s_by_%(column_0_N_name)s",
    }
)

Moment = BigInteger
"""Milliseconds since 1970, UTC."""

settings = Table("settings", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))


def flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def count(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False, server_default="0")


class Stored(BaseModel):
    """A value that is kept whole, as JSON. What a later release has added stays when this one writes it back."""

    model_config = ConfigDict(frozen=True, extra="allow")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Json(TypeDecorator[Any]):
    """A column of text that holds a value of some type."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape, self._adapter = shape, TypeAdapter(shape)

    def process_bind_param(self, value: Any, _: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value, exclude_defaults=True).decode()

    def process_result_value(self, value: str | None, _: Dialect) -> Any:
        try:
            return None if value is None else self._adapter.validate_json(value)
        except ValidationError:
            raise Corrupt(f"a stored {self.shape} cannot be read") from None


def add_new(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> int:
    """Those whose keys are not there yet. Gives how many that was."""
    return db.execute(_upsert(db.dialect.name, table), rows).rowcount if rows else 0


def put(db: Connection, table: Table, **row: Any) -> None:
    """Adds the row, or sets these columns of the one that has its key."""
    db.execute(_upsert(db.dialect.name, table, tuple(name for name in row if not table.c[name].primary_key)), row)


def add_up(db: Connection, table: Table, column: str, rows: Sequence[Mapping[str, Any]]) -> None:
    """Adds the rows. Where one's key is there already, this column is added to what it has."""
    if rows:
        db.execute(_upsert(db.dialect.name, table, summed=column), rows)


@cache
def _upsert(dialect: str, table: Table, replaced: tuple[str, ...] = (), summed: str | None = None) -> Executable:
    """The two databases spell it alike. It is kept, since it takes longer to build than to run."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changes: dict[str, Any] = {name: insert.excluded[name] for name in replaced}
    if summed:
        changes[summed] = table.c[summed] + insert.excluded[summed]
    if not changes:
        return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


def setting(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(settings.c.value).where(settings.c.name == name))
    return value
