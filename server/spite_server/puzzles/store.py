"""Who has tried which puzzle, and the puzzles' ratings since they were shipped."""

from sqlalchemy import Boolean, Column, Integer, Table, Text, func, select, update

from spite_engine.puzzles import Puzzle, shipped

from ..database import Connection
from ..database.schema import Moment, add_new, metadata, put
from ..players.ratings import rating_of, set_rating
from ..players.store import player_column
from ..sitting.people import Player
from .rating import NEW, PUZZLES, Difficulty, after_try, fitting

tries = Table(
    "puzzle_tries",
    metadata,
    player_column(primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("solved", Boolean, nullable=False),
    sqlite_with_rowid=False,
)
difficulties = Table(
    "puzzle_ratings",
    metadata,
    Column("puzzle", Text, primary_key=True),
    Column("value", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
)


def difficulty_of(db: Connection, puzzle: Puzzle) -> Difficulty:
    row = db.execute(select(*difficulties.c[Difficulty._fields]).where(difficulties.c.puzzle == puzzle.id)).first()
    return Difficulty(*row) if row else Difficulty(puzzle.rating)


def next_for(db: Connection, player_id: str, count: int) -> tuple[int, dict[str, int]]:
    """The player's rating, and by id those of the puzzles that fit it."""
    rating = (rating_of(db, player_id, PUZZLES) or NEW).value
    moved = {row.puzzle: row.value for row in db.execute(select(difficulties))}
    values = {puzzle.id: moved.get(puzzle.id, puzzle.rating) for puzzle in shipped().values()}
    tried = set(db.scalars(select(tries.c.puzzle).where(tries.c.player == player_id)))
    return rating, {puzzle_id: values[puzzle_id] for puzzle_id in fitting(player_id, rating, values, tried, count)}


def note_try(db: Connection, player: Player, puzzle: Puzzle, solved: bool, now: int) -> tuple[int, int]:
    """Gives the player's rating, and what this try has done to it. A program's try says nothing of a puzzle."""
    before = rating_of(db, player.id, PUZZLES) or NEW
    if not add_new(db, tries, [{"player": player.id, "puzzle": puzzle.id, "at": now, "solved": solved}]):
        return before.value, 0
    after, difficulty = after_try(before, difficulty_of(db, puzzle), solved, now)
    set_rating(db, player.id, PUZZLES, after)
    if difficulty.tries and not player.bot:
        put(db, difficulties, puzzle=puzzle.id, **difficulty._asdict())
    return after.value, after.value - before.value


def count_solved(db: Connection, player_id: str) -> int:
    return db.execute(select(func.count()).where(tries.c.player == player_id, tries.c.solved)).scalar_one()


def merge(db: Connection, twin: str, heir: str) -> None:
    own = select(tries.c.puzzle).where(tries.c.player == heir)
    db.execute(update(tries).where(tries.c.player == twin, tries.c.puzzle.not_in(own)).values(player=heir))
