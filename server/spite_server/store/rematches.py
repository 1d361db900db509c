"""Who wants a rematch. A finished game takes no more changes, so this has keys of its own."""

from typing import NamedTuple

from ..clock import DAY
from . import keys
from .games import Claim
from .link import Link

_OFFER_KEPT = DAY


class Rematch(NamedTuple):
    offered: list[int]
    game: str | None


class RematchStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def read(self, game_id: str) -> Rematch:
        seats, game = await self._link.calls(["SMEMBERS", keys.rematch_offers(game_id)], ["GET", keys.rematch(game_id)])
        return Rematch([0, 1] if game else sorted(map(int, seats)), game)

    async def offer(self, game_id: str, seats: list[int]) -> None:
        key = keys.rematch_offers(game_id)
        await self._link.transaction(["SADD", key, *seats], ["PEXPIRE", key, _OFFER_KEPT])

    async def clear(self, game_id: str) -> None:
        await self._link.call("DEL", keys.rematch_offers(game_id))

    def claim(self, game_id: str) -> Claim:
        return Claim(keys.rematch(game_id))
