"""Reading a leaderboard: a sorted set of players, lowest score first. A page costs the same however long it is."""

from typing import NamedTuple

from .link import Link


class Place(NamedTuple):
    rank: int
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
        total, found, own_rank, own_score = await self._link.transaction(
            ["ZCARD", key],
            ["ZRANGE", key, skip, skip + count - 1, "WITHSCORES"],
            ["ZRANK", key, player_id or ""],
            ["ZSCORE", key, player_id or ""],
        )
        scored = zip(found[::2], found[1::2], strict=True)
        places = [Place(rank, player, int(float(score))) for rank, (player, score) in enumerate(scored, skip + 1)]
        own = Place(own_rank + 1, player_id, int(float(own_score))) if player_id and own_rank is not None else None
        return BoardPage(total, places, own)

    async def some_of(self, key: str, count: int) -> list[str]:
        return list(await self._link.call("ZRANDMEMBER", key, count))

    async def remove(self, key: str, player_ids: list[str]) -> None:
        await self._link.call("ZREM", key, *player_ids)
