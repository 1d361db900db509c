"""Which records have been handed in, so that each counts once."""

from sqlalchemy import Column, Table, Text, select

from ..database import Connection
from ..database.schema import add_new, metadata
from ..players.results import played

# It names no player, so it still holds when a sender has been erased, or merged into someone else.
handed_in = Table(
    "handed_in",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("group", Text, doc="Of the contest that it counts for"),
)


def earlier_game(db: Connection, fingerprint: str, player_id: str, group: str | None, own_id: str) -> str | None:
    """The record's game, if this player's results or this group have it. It has its `own_id` if it was played here."""
    games = select(handed_in.c.game).where(handed_in.c.fingerprint == fingerprint)
    is_it = played.c.game.in_(games) | (played.c.game == own_id)
    found: str | None = db.scalar(select(played.c.game).where(played.c.player == player_id, is_it))
    return found or (group and db.scalar(games.where(handed_in.c.group == group)))


def note(db: Connection, fingerprint: str, game_id: str, group: str | None) -> None:
    add_new(db, handed_in, [{"fingerprint": fingerprint, "game": game_id, "group": group}])
