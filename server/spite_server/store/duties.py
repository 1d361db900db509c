"""When each game next needs a node's attention."""

from typing import NamedTuple

from . import keys
from .link import Link, Script

_CLAIM = Script("claim")
_POSTPONE = Script("games", "postpone")


class Outage(NamedTuple):
    """The latest time in which no node served."""

    down: int
    up: int


class DutyStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def claim(self, now: int, until: int, most: int, *, returning: bool) -> tuple[Outage, list[str]]:
        """Games whose duty is due. The lease only moves their due time, so one that is not done comes up again.

        A node that is `returning` has just started, or has been cut off.
        """
        down, up, games = await self._link.run(_CLAIM, [keys.DUTIES, keys.SERVING], now, until, most, int(returning))
        return Outage(int(down), int(up)), games

    async def postpone(self, game_id: str, tag: str, due: int) -> None:
        """Only if the game's last tag is still `tag`: a later commit has set a due time of its own."""
        await self._link.run(_POSTPONE, [keys.game(game_id), keys.DUTIES], game_id, tag, due)

    async def shelve(self, game_id: str, due: int) -> None:
        """A damaged game cannot end, so it is given its time to live here."""
        await self._link.calls(
            ["ZADD", keys.DUTIES, "XX", due, game_id],
            ["ZREM", keys.LISTED, game_id],
            ["PEXPIRE", keys.game(game_id), keys.GAME_KEPT, "NX"],
        )

    async def count(self, overdue_at: int) -> tuple[int, int]:
        """All games that have a duty, and those whose duty is overdue."""
        games, overdue = await self._link.calls(["ZCARD", keys.DUTIES], ["ZCOUNT", keys.DUTIES, "-inf", overdue_at])
        return games, overdue

    async def drop(self, game_id: str) -> None:
        await self._link.calls(["ZREM", keys.DUTIES, game_id], ["ZREM", keys.LISTED, game_id])
