"""The judged turns of one seat of a finished game. They are stored one by one, so any node can go on from there."""

from typing import Any

import orjson

from ..runtime.clock import HOUR, SECOND
from ..store import Store

_LEASE = 15 * SECOND
_KEPT = HOUR
"""A review is larger than its packed game, and can be worked out again."""


def review_key(game_id: str, seat: int, coach_version: int) -> str:
    """Hash: each judged turn (JSON), by its number."""
    return f"spite:game:{game_id}:judged:{seat}:{coach_version}"


def _lease(key: str) -> str:
    """String: there while some node works on that key."""
    return f"{key}:lease"


class ReviewStore:
    def __init__(self, store: Store) -> None:
        self._link = store.link

    async def judged(self, key: str) -> dict[int, Any]:
        fields = await self._link.call("HGETALL", key)
        return {int(number): orjson.loads(text) for number, text in zip(fields[::2], fields[1::2], strict=True)}

    async def count_judged(self, key: str) -> int:
        return int(await self._link.call("HLEN", key))

    async def is_taken(self, key: str) -> bool:
        return bool(await self._link.call("EXISTS", _lease(key)))

    async def take_on(self, key: str) -> bool:
        """False while someone else is at it."""
        return bool(await self._link.call("SET", _lease(key), "", "NX", "PX", _LEASE))

    async def add(self, key: str, number: int, judged: object) -> None:
        await self._link.transaction(
            ["HSET", key, number, orjson.dumps(judged).decode()],
            ["PEXPIRE", key, _KEPT],
            ["PEXPIRE", _lease(key), _LEASE],
        )
