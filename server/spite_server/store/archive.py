"""Finished games, packed, in the database."""

from collections.abc import Collection

from sqlalchemy import Column, LargeBinary, Table, Text, delete, select, update

from ..database import Connection
from ..database.schema import Moment, add_new, metadata
from .packing import pack, unpack

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("booked_at", Moment, nullable=False, index=True),
    Column("packed", LargeBinary, nullable=False),
)


def add_game(db: Connection, game_id: str, packed: bytes, now: int) -> bool:
    """False if it is there already. So its row is the ticket that lets a result count once."""
    return add_new(db, games, [{"id": game_id, "booked_at": now, "packed": packed}]) == 1


def packed_game(db: Connection, game_id: str) -> bytes | None:
    packed: bytes | None = db.scalar(select(games.c.packed).where(games.c.id == game_id))
    return packed


def games_among(db: Connection, game_ids: Collection[str]) -> set[str]:
    return set(db.scalars(select(games.c.id).where(games.c.id.in_(game_ids)))) if game_ids else set()


def replace_player(db: Connection, game_id: str, old: str, new: str) -> None:
    """Unless both sat at it."""
    entries = list(unpack(packed)) if (packed := packed_game(db, game_id)) else []
    if entries and not any(f'"{new}"' in entry for entry in entries):
        packed = pack([entry.replace(f'"{old}"', f'"{new}"') for entry in entries])
        db.execute(update(games).where(games.c.id == game_id).values(packed=packed))


def drop_games(db: Connection, booked_before: int, most: int) -> int:
    oldest = select(games.c.id).where(games.c.booked_at < booked_before).limit(most)
    return db.execute(delete(games).where(games.c.id.in_(oldest))).rowcount
