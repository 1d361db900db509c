"""A leaderboard, a page at a time, with the reader's own place."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Table, func, select

from ..database import Connection
from ..protocol.answers import Entry, ValueBoard, ValueEntry
from ..protocol.paging import PAGE_SIZE, Paged, paging
from ..sitting.views import name_of
from . import store


class Ranked(NamedTuple):
    row: Row[Any]
    entry: Entry


class Board(NamedTuple):
    table: Table
    """With a `player`, and a `place` that is lowest for the best. Equal places share a rank."""
    listed: ColumnElement[bool]

    def count(self, db: Connection, *conditions: ColumnElement[bool]) -> int:
        return db.execute(select(func.count()).select_from(self.table).where(self.listed, *conditions)).scalar_one()

    def rows(self, db: Connection, skip: int, most: int) -> list[Row[Any]]:
        # Skipping is done on the index alone, so that a late page costs little more than the first.
        order = self.table.c["place", "player"]
        keys = db.execute(select(*order).where(self.listed).order_by(*order).offset(skip).limit(most)).all()
        chosen = self.table.c.player.in_([key.player for key in keys])
        return sorted(
            db.execute(select(self.table).where(chosen, self.listed)), key=lambda row: (row.place, row.player)
        )

    def page(self, db: Connection, page: int, player_id: str | None) -> tuple[Paged, list[Ranked], Ranked | None]:
        paged, skip = paging(page, self.count(db)), (page - 1) * PAGE_SIZE
        rows = self.rows(db, skip, PAGE_SIZE)
        own = (
            db.execute(select(self.table).where(self.listed, self.table.c.player == player_id)).first()
            if player_id
            else None
        )
        ranks = {row.place: self.count(db, self.table.c.place < row.place) + 1 for row in [*rows[:1], own] if row}
        for position, row in enumerate(rows, skip + 1):
            ranks.setdefault(row.place, position)
        people = store.people(db, [row.player for row in [*rows, own] if row])

        def ranked(row: Row[Any]) -> Ranked:
            return Ranked(
                row,
                {"rank": ranks[row.place], "name": name_of(people[row.player])["name"], "you": row.player == player_id},
            )

        return paged, list(map(ranked, rows)), ranked(own) if own else None

    def values(self, db: Connection, page: int, player_id: str | None) -> ValueBoard:
        """For one whose places are minus its values."""

        def valued(ranked: Ranked) -> ValueEntry:
            return {**ranked.entry, "value": -ranked.row.place}

        paged, entries, own = self.page(db, page, player_id)
        return {**paged, "entries": list(map(valued, entries)), "you": own and valued(own)}
