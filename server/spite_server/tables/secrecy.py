"""Who may see a game, and when a seed may leave the server."""

from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..sitting.days import closes
from ..sitting.sitting import Match
from ..store import keys
from ..store.games import Claim, GameStore
from .tables import Tables


def daily_claim(day: str, player_id: str) -> Claim:
    return Claim(keys.daily_game(day, player_id))


class Secrecy:
    def __init__(self, games: GameStore, tables: Tables, clock: Clock) -> None:
        self._games = games
        self._tables = tables
        self._clock = clock

    def is_closed(self, day: str) -> bool:
        return self._clock() >= closes(day)

    def seed_refusal(self, match: Match) -> Refusal | None:
        """The one place that decides whether a game's seed, or anything that only the seed tells, may go out."""
        day = match.header.day
        if day and not self.is_closed(day):
            return Refusal("day_open", "This is the daily deal, which stays secret until 02:00 UTC the next day.")
        return match.unplayed_refusal()

    async def expect_may_see(self, match: Match, player_id: str | None) -> None:
        """Someone else's daily game would give the day's cards away."""
        day = match.header.day
        if day is None or player_id in match.people or self.is_closed(day):
            return
        own = player_id and await self._games.holder_of(daily_claim(day, player_id))
        if not own or (await self._tables.open(own)).match.status != "over":
            raise Refusal(
                "forbidden", "Finish your own game of this daily deal first, or wait until its day is closed."
            )
