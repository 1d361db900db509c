"""Which records have been handed in, so that each counts once."""

from sqlalchemy import Column, Table, Text, select

from ..database import Connection
from ..database.schema import add_new, metadata
from ..players.store import player_column

handed_in = Table(
    "handed_in",
    metadata,
    player_column(primary_key=True),
    Column("fingerprint", Text, primary_key=True, index=True),
    Column("game", Text, nullable=False),
    Column("room", Text),
)


def earlier_game(db: Connection, fingerprint: str, player_id: str, room_id: str | None) -> str | None:
    """That this player, or any member for this room, has made of the record."""
    is_theirs = handed_in.c.player == player_id
    query = select(handed_in.c.game).where(handed_in.c.fingerprint == fingerprint).order_by(is_theirs.desc())
    game: str | None = db.scalar(query.where(is_theirs | (handed_in.c.room == room_id) if room_id else is_theirs))
    return game


def note(db: Connection, fingerprint: str, player_id: str, room_id: str | None, game_id: str) -> None:
    add_new(db, handed_in, [{"player": player_id, "fingerprint": fingerprint, "game": game_id, "room": room_id}])
