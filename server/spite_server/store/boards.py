"""Reading a leaderboard: a sorted set of players, lowest score first. A page costs the same however long it is."""

from typing import NamedTuple

from .link import Link


class Place(NamedTuple):
    rank: int
    """Equal scores share one."""
    player: str
    score: int


class BoardPage(NamedTuple):
    total: int
    places: list[Place]
    own: Place | None


class BoardStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def page(self, key: str, skip: int, count: int, player_id: str | None) -> BoardPage:
        total, found, own_score = await self._link.transaction(
            ["ZCARD", key], ["ZRANGE", key, skip, skip + count - 1, "WITHSCORES"], ["ZSCORE", key, player_id or ""]
        )
        first_score = found[1] if found else 0
        before_first, before_own = await self._link.calls(
            *(("ZCOUNT", key, "-inf", f"({score or 0}") for score in (first_score, own_score))
        )
        ranks = {first_score: before_first + 1}
        places = [
            Place(ranks.setdefault(score, position), player, int(float(score)))
            for position, (player, score) in enumerate(zip(found[::2], found[1::2], strict=True), skip + 1)
        ]
        own = Place(before_own + 1, player_id, int(float(own_score))) if player_id and own_score else None
        return BoardPage(total, places, own)

    async def some_of(self, key: str, count: int) -> list[str]:
        return list(await self._link.call("ZRANDMEMBER", key, count))

    async def remove(self, key: str, player_ids: list[str]) -> None:
        await self._link.call("ZREM", key, *player_ids)
