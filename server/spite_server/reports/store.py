"""Reports. One is kept until the host closes it, or its writer is erased."""

from typing import NamedTuple

from sqlalchemy import Column, Table, Text, delete, insert, select

from ..database import Connection
from ..database.schema import Moment, metadata
from ..players.names import is_visible
from ..players.store import player_column, players
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import LONGEST_REPORT, NewReport
from ..runtime.ids import is_id, new_id

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    player_column(index=True),
    Column("at", Moment, nullable=False),
    Column("text", Text, nullable=False),
    Column("game", Text),
    Column("room", Text),
)


class Report(NamedTuple):
    id: str
    player: str
    at: int
    text: str
    game: str | None
    room: str | None
    name: str


def add(db: Connection, player_id: str, asked: NewReport, now: int) -> str:
    text = asked.text.replace("\r\n", "\n").replace("\0", "").strip()
    if not any(map(is_visible, text)):
        raise Refusal(Code.BAD_REQUEST, "text: a report needs at least one visible character")
    if len(text) > LONGEST_REPORT:
        raise Refusal(Code.BAD_REQUEST, f"text: a report has at most {LONGEST_REPORT:,} characters, not {len(text):,}")
    about = {name: given.strip() for name, given in (("game", asked.game), ("room", asked.room)) if given is not None}
    for name, given in about.items():
        if not is_id(given):
            raise Refusal(Code.BAD_REQUEST, f"{name}: this is not a {name}'s id")
    db.execute(insert(reports), {"id": (report_id := new_id()), "player": player_id, "at": now, "text": text, **about})
    return report_id


def open_reports(db: Connection) -> list[Report]:
    """Oldest first."""
    return [Report(*row) for row in db.execute(select(reports, players.c.name).join(players).order_by(reports.c.at))]


def close(db: Connection, report_ids: list[str]) -> None:
    """All of them, or none."""
    closed = db.scalars(delete(reports).where(reports.c.id.in_(report_ids)).returning(reports.c.id)).all()
    if unknown := [each for each in report_ids if each not in closed]:
        raise Refusal(Code.NOT_FOUND, f"No open report has the id {unknown[0]!r}.")


def merge(db: Connection, twin: str, heir: str) -> None:
    db.execute(reports.update().where(reports.c.player == twin).values(player=heir))
