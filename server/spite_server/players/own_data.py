"""All that is stored about one player, for them to download."""

from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import Any, TypeAlias

from sqlalchemy import Column, ColumnElement, Table, select

from ..database import Connection
from ..database.schema import metadata
from .results import page_of, played
from .store import players

Teller: TypeAlias = Callable[[Connection, str], dict[str, Any]]
"""Gives what a feature stores about a player in rows that have no `player` column."""

_AT_A_TIME = 1000
_SECRETS = {"digest", "recovery", "browser", "device", "p256dh", "auth"}
"""Whoever finds the file must learn nothing that helps them to pass for the player, or to send them pushes."""


def own_data(db: Connection, player_id: str, tellers: Sequence[Teller]) -> dict[str, Any]:
    """Every table that has a `player` column is in it, so a new feature's rows cannot be forgotten."""
    data = {
        table.name: rows_of(db, table, table.c.player == player_id)
        for table in metadata.sorted_tables
        if "player" in table.c and table is not played
    }
    pages = (page_of(db, player_id, number, _AT_A_TIME) for number in count(1))
    return {
        "player": rows_of(db, players, players.c.id == player_id)[0],
        "companions": list(db.scalars(select(players.c.name).where(players.c.keeper == player_id))),
        # As their page lists them, with names in place of other players' ids.
        "played": [game for page in takewhile(bool, pages) for game in page],
        **data,
        **{name: told for tell in tellers for name, told in tell(db, player_id).items()},
    }


def rows_of(db: Connection, table: Table, which: ColumnElement[bool]) -> list[dict[str, Any]]:
    shown: list[Column[Any]] = [column for column in table.c if column.name not in {"player", *_SECRETS}]
    return [dict(row) for row in db.execute(select(*shown).where(which)).mappings()]
