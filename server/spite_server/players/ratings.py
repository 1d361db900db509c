"""Each player's ratings, with how they came to be."""

from typing import Any, NamedTuple

from sqlalchemy import Column, Double, Index, Integer, Table, Text, select, update

from ..database import Connection
from ..database.schema import Json, metadata, put
from ..protocol.answers import Rating, RatingAt
from .boards import Board
from .store import player_column

PROVISIONAL_GAMES = 5
_HISTORY_KEPT = 200

ratings = Table(
    "ratings",
    metadata,
    player_column(primary_key=True),
    Column("sort", Text, primary_key=True),
    Column("value", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("history", Json(list[tuple[int, int]]), nullable=False, doc="The latest values, each after its time"),
    Column("place", Integer, doc="On the board, if they are on it"),
    Index(None, "place", "player"),
)
BOARD = Board(ratings, ratings.c.place.is_not(None))


class Rated(NamedTuple):
    value: int
    games: int = 0
    mu: float | None = None
    sigma: float | None = None
    history: list[tuple[int, int]] = []

    def moved_to(self, value: int, at: int, **model: Any) -> "Rated":
        history = [*(self.history or [(at, self.value)])[-_HISTORY_KEPT:], (at, value)]
        return self._replace(value=value, games=self.games + 1, history=history, **model)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def view(self) -> Rating:
        return {"value": self.value, "games": self.games, "provisional": self.is_provisional}

    @property
    def trend(self) -> list[RatingAt]:
        return [{"at": at, "value": value} for at, value in self.history]


def rating_of(db: Connection, player_id: str, sort: str) -> Rated | None:
    row = db.execute(
        select(*ratings.c[Rated._fields]).where(ratings.c.player == player_id, ratings.c.sort == sort)
    ).first()
    return Rated(*row) if row else None


def set_rating(db: Connection, player_id: str, sort: str, rated: Rated, *, public: bool = False) -> None:
    place = -rated.value if public and not rated.is_provisional else None
    put(db, ratings, player=player_id, sort=sort, place=place, **rated._asdict())


def off_the_board(db: Connection, player_id: str) -> None:
    db.execute(update(ratings).where(ratings.c.player == player_id).values(place=None))


def merge(db: Connection, twin: str, heir: str) -> None:
    """Two ratings cannot be added up, so the heir takes only those that they lack."""
    own = db.scalars(select(ratings.c.sort).where(ratings.c.player == heir)).all()
    db.execute(update(ratings).where(ratings.c.player == twin, ratings.c.sort.not_in(own)).values(player=heir))
