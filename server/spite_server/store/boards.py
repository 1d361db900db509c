"""Reading a leaderboard: a sorted set of players, lowest score first. A page costs the same however long it is."""

from typing import NamedTuple

from .link import Link


class Placing(NamedTuple):
    rank: int
    """Equal scores share one."""
    player: str
    score: int


class BoardPage(NamedTuple):
    total: int
    places: list[Placing]
    own: Placing | None


class Board:
    def __init__(self, link: Link, key: str) -> None:
        self._link = link
        self._key = key

    async def page(self, skip: int, count: int, player_id: str | None) -> BoardPage:
        total, found, own_score = await self._link.transaction_when_full(
            ["ZCARD", self._key],
            ["ZRANGE", self._key, skip, skip + count - 1, "WITHSCORES"],
            ["ZSCORE", self._key, player_id or ""],
        )
        first_score = found[1] if found else 0
        before_first, before_own = await self._link.calls(
            *(("ZCOUNT", self._key, "-inf", f"({score or 0}") for score in (first_score, own_score))
        )
        ranks = {first_score: before_first + 1}
        places = [
            Placing(ranks.setdefault(score, position), player, int(float(score)))
            for position, (player, score) in enumerate(zip(found[::2], found[1::2], strict=True), skip + 1)
        ]
        own = Placing(before_own + 1, player_id, int(float(own_score))) if player_id and own_score else None
        return BoardPage(total, places, own)

    async def some_of(self, count: int) -> list[str]:
        return list(await self._link.call("ZRANDMEMBER", self._key, count))

    async def remove(self, player_ids: list[str]) -> None:
        await self._link.call("ZREM", self._key, *player_ids)
