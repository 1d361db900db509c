"""Who wants a rematch. A finished game takes no more changes, so this has keys of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from ..runtime.clock import DAY
from ..store import keys
from ..store.games import Claim
from ..store.link import Command, Link

_OFFER_KEPT = DAY
_MOST_OFFERS = 10


class Rematch(NamedTuple):
    offers: dict[int, int]
    """When each seat that wants one last asked."""
    game: str | None


class RematchStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def read(self, game_id: str) -> Rematch:
        seats, times, game = await self._link.calls(
            ["SMEMBERS", keys.rematch_offers(game_id)],
            ["HGETALL", keys.rematch_offered_at(game_id)],
            ["GET", keys.rematch(game_id)],
        )
        offered_at = dict(zip(times[::2], times[1::2], strict=True))
        return Rematch({int(seat): int(offered_at.get(seat, 0)) for seat in seats}, game)

    async def offer(self, game_id: str, seats: list[int], to: list[str], now: int) -> None:
        offers, times, lists = keys.rematch_offers(game_id), keys.rematch_offered_at(game_id), map(keys.offers_to, to)
        commands: list[Command] = [("SADD", offers, *seats), *(("HSET", times, seat, now) for seat in seats)]
        for key in lists:
            commands += [("ZADD", key, now, game_id), ("ZREMRANGEBYRANK", key, 0, -_MOST_OFFERS - 1)]
        await self._link.transaction(*commands, *(("PEXPIRE", command[1], _OFFER_KEPT) for command in commands))

    async def offered_to(self, player_id: str) -> list[str]:
        """Games in which an offer may still stand."""
        return list(await self._link.call("ZRANGE", keys.offers_to(player_id), 0, -1))

    async def take_back(self, game_id: str, seats: Iterable[int]) -> None:
        await self._link.call("SREM", keys.rematch_offers(game_id), *seats)

    def claim(self, game_id: str) -> Claim:
        return Claim(keys.rematch(game_id))
