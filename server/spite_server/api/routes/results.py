"""A player's results, which several features have a part in."""

from zoneinfo import ZoneInfo

from spite_engine import LEVELS

from ...coach.lessons import learning
from ...daily.store import streaks_of
from ...database import Connection
from ...node import Node
from ...players.ratings import rating_of
from ...players.results import in_full, page_of, tallies_of
from ...protocol.answers import OwnProgress, Results
from ...protocol.paging import paging
from ...protocol.requests import Page, Zone
from ...puzzles.rating import PUZZLES
from ...puzzles.store import count_solved
from ...ratings.cpu import AGAINST_THE_CPU, cpu_rating_view
from ...ratings.strangers import STRANGERS
from ...runtime.zones import UTC
from ...sitting.people import Player
from ..endpoints import Endpoints

_ALWAYS_TALLIED = "cpu", "friend", "anyone", "daily"

routes = Endpoints()


@routes.add("GET", "/api/me/results")
async def results(node: Node, player: Player, page: Page = 1, zone: Zone = UTC) -> Results:
    """Your tallies, streak, ratings and past games."""
    return await node.database.read(_results, player.id, page, node.clock(), zone)


@routes.add("GET", "/api/me/progress")
async def progress(node: Node, player: Player) -> OwnProgress:
    """Your puzzles, what your mistakes have cost you, and the next of them to practise."""
    return await node.database.read(_progress, player.id)


def _progress(db: Connection, player_id: str) -> OwnProgress:
    rating = rating_of(db, player_id, PUZZLES)
    return {
        **learning(db, player_id),
        "puzzle_rating": rating and rating.view,
        "puzzle_rating_history": rating.trend if rating else [],
        "puzzles_solved": count_solved(db, player_id),
    }


def _results(db: Connection, player_id: str, page: int, now: int, zone: ZoneInfo) -> Results:
    totals, streaks = tallies_of(db, player_id), streaks_of(db, player_id)
    rating, cpu_rating = (rating_of(db, player_id, sort) for sort in (STRANGERS, AGAINST_THE_CPU))
    return {
        **paging(page, totals.listed),
        "tallies": in_full(totals.kinds, [*_ALWAYS_TALLIED, *totals.kinds]),
        "levels": in_full(totals.levels, LEVELS),
        "streak": streaks.at(now, zone),
        "best_streak": streaks.best,
        "rating": rating and rating.view,
        "rating_history": rating.trend if rating else [],
        "cpu_rating": cpu_rating and cpu_rating_view(cpu_rating),
        "cpu_rating_history": cpu_rating.trend if cpu_rating else [],
        "past": page_of(db, player_id, page),
    }
