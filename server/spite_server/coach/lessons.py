"""What a player's reviews leave behind: what their mistakes cost each game, and the turns to practise."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Column, Integer, Table, Text, func, select, update

from spite_engine.coach import Judged, review
from spite_engine.coach.habits import HABITS
from spite_engine.coach.reviews import Mistake

from ..database import Connection
from ..database.schema import Json, Moment, add_new, flag, metadata
from ..players.store import exists, player_column
from ..protocol.answers import CommonestMistake, Learning, Practice
from ..sitting.sitting import Sitting
from ..store.archive import games

_LATEST_GAMES = 100
_LATEST_MISTAKES = 60
"""So that a habit which has been given up is soon no longer named."""

reviewed = Table(
    "reviewed",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("cost", Integer, nullable=False, doc="Of all its mistakes, in percentage points of the chance to win"),
)
mistakes = Table(
    "mistakes",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("at", Moment, nullable=False),
    Column("mistake", Json(Mistake), nullable=False),
    Column("tried_at", Moment, nullable=False, doc="0 until it is practised"),
    flag("mastered"),
)


def keep(db: Connection, player_id: str, sitting: Sitting, seat: int, judged: Sequence[Judged]) -> None:
    """Twice is the same as once."""
    if not (judged and exists(db, player_id)):
        return
    game = {"player": player_id, "game": sitting.id, "at": sitting.changed_at}
    add_new(db, reviewed, [game | {"cost": sum(each["mistake"]["cost"] for each in judged if each["mistake"])}])
    listed = review(judged)["mistakes"]
    add_new(
        db, mistakes, [game | {"move": each["move"], "seat": seat, "mistake": each, "tried_at": 0} for each in listed]
    )


def note_try(db: Connection, player_id: str, game_id: str, move: int, was_good: bool, now: int) -> None:
    which = mistakes.c.player == player_id, mistakes.c.game == game_id, mistakes.c.move == move
    db.execute(update(mistakes).where(*which, ~mistakes.c.mastered).values(mastered=was_good, tried_at=now))


def learning(db: Connection, player_id: str) -> Learning:
    latest = select(*reviewed.c["at", "cost"]).where(reviewed.c.player == player_id).order_by(reviewed.c.at.desc())
    return {
        "costs": [{"at": at, "cost": cost} for at, cost in reversed(db.execute(latest.limit(_LATEST_GAMES)).all())],
        "commonest": _commonest(db, player_id),
        "practice": _practice(db, player_id),
    }


def merge(db: Connection, twin: str, heir: str) -> None:
    for table in reviewed, mistakes:
        own = select(table.c.game).where(table.c.player == heir)
        db.execute(update(table).where(table.c.player == twin, table.c.game.not_in(own)).values(player=heir))


def _commonest(db: Connection, player_id: str) -> CommonestMistake | None:
    latest = select(mistakes.c.mistake).where(mistakes.c.player == player_id).order_by(mistakes.c.at.desc())
    kinds = [each["fact"]["kind"] for each in db.scalars(latest.order_by(mistakes.c.move).limit(_LATEST_MISTAKES))]
    found = Counter(HABITS[kind] for kind in kinds if kind in HABITS).most_common(1)
    return {"kind": found[0][0], "count": found[0][1], "of": len(kinds)} if found else None


def _practice(db: Connection, player_id: str) -> Practice:
    """The next is the one that has waited longest since a try, and of the untried, the latest game's."""
    own = mistakes.c.player == player_id
    waiting = select(mistakes).join(games, games.c.id == mistakes.c.game).where(own, ~mistakes.c.mastered)
    row = db.execute(waiting.order_by(mistakes.c.tried_at, mistakes.c.at.desc(), mistakes.c.move).limit(1)).first()
    return {
        "left": db.execute(select(func.count()).select_from(waiting.subquery())).scalar_one(),
        "mastered": db.execute(select(func.count()).where(own, mistakes.c.mastered)).scalar_one(),
        "next": {"game": row.game, "seat": row.seat, "mistake": row.mistake} if row else None,
    }
