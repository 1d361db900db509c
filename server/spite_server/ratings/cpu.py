"""A rating of one's own against the CPU: Elo's, with each level fixed. It is on no board."""

from spite_engine import Rules

from ..database import Connection
from ..players.ratings import Rated, rating_of, set_rating
from ..players.results import credited, outcome_of
from ..protocol.answers import CpuRating
from ..sitting.people import Cpu
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.booking import Booking
from ..tables.news import Report
from ..tables.table import Table

AGAINST_THE_CPU = "cpu"
HINTED = "hinted"
"""The mark of a game in which a hint was taken."""
LEVEL_RATINGS = {"easy": 1200, "medium": 1360, "hard": 1610, "expert": 1750}
"""Their gaps are those that the scores of the CPU's ladder imply."""
NEW = Rated(1300)

_SCORES = {"win": 1, "draw": 0.5, "loss": 0}


def after_game(before: Rated, level: str, score: float, at: int) -> Rated:
    expected = 1 / (1 + 10 ** ((LEVEL_RATINGS[level] - before.value) / 400))
    # Early games weigh more, so that a newcomer soon finds their level.
    weight = max(24, 400 / (before.games + 4))
    return before.moved_to(before.value + round(weight * (score - expected)), at)


def cpu_rating_view(rated: Rated) -> CpuRating:
    return {**rated.view, "level": min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - rated.value))}


def is_rated_against_the_cpu(sitting: Sitting) -> bool:
    """Unless a hint is taken."""
    header = sitting.header
    return sitting.kind.name == "cpu" and sitting.counts and header.rules == Rules() and not header.on_device


def book_cpu_rating(db: Connection, booking: Booking) -> None:
    sitting = booking.sitting
    for seat, player_id in credited(db, sitting).items() if is_rated_against_the_cpu(sitting) else ():
        cpu, result = sitting.seats[1 - seat], sitting.game.result
        if HINTED in booking.marks:
            booking.details[seat]["hinted"] = True
        elif isinstance(cpu, Cpu) and result and result.reason != "abandon":  # or a forgotten game would cost points
            before = rating_of(db, player_id, AGAINST_THE_CPU) or NEW
            after = after_game(before, cpu.level, _SCORES[outcome_of(sitting, seat)], sitting.changed_at)
            booking.details[seat]["cpu_rating_change"] = after.value - before.value
            set_rating(db, player_id, AGAINST_THE_CPU, after)


class Stakes:
    def __init__(self, store: Store) -> None:
        self._games = store.games

    async def note_hint(self, sitting: Sitting) -> None:
        if is_rated_against_the_cpu(sitting):
            await self._games.mark(sitting.id, HINTED)
            await self._games.announce(sitting.id)

    async def report(self, table: Table) -> Report | None:
        """Tells a table whether its game will change the rating, so that a player can be warned before a hint."""
        if table.sitting.status != "playing" or not (table.sitting.people and is_rated_against_the_cpu(table.sitting)):
            return None
        return Report({"type": "stakes", "cpu_rating": HINTED not in await self._games.marks(table.sitting.id)})
