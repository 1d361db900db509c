"""The keys of formats 1 and 2, in which Redis held everything."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import orjson

from ..daily.contest import DailyRun
from ..database import Connection
from ..protocol.faults import Corrupt
from ..ratings.cpu import HINTED
from ..rooms.contests import EveningGame, RoomGame
from ..runtime.clock import DAY
from ..runtime.errors import CannotStart
from ..sitting.changes import TAG_LENGTH
from ..store import archive, keys
from ..store.link import Link
from ..store.packing import unpack

_MOVING = "spite:moving"
"""String: there from the end of the copy until the database is known to have committed it."""
_OBSOLETE = re.compile(
    r"spite:((player|banned|token|recovery|link|newcomer|push):\w+|player:\w+:(past|rooms|pushes)"
    r"|room:\w+(:(notes|past|waiting|evening:-?\d+))?|day:[\d-]+(:(board|runs|streaks|game:\w+))?|ended:.*"
    r"|game:\w+:(outline|review:.*)|ratings|push_key|to_pack|swept)"
)


class OldStore:
    def __init__(self, link: Link) -> None:
        self.call = link.call
        self._link = link

    async def expect_no_nodes(self) -> None:
        """A node of any earlier release takes a duty that is due within a quarter of a second."""
        await self._link.transaction_when_full(("ZADD", keys.DUTIES, 1, "upgrading"))
        await asyncio.sleep(1)
        score, _ = await self._link.calls(["ZSCORE", keys.DUTIES, "upgrading"], ["ZREM", keys.DUTIES, "upgrading"])
        if score != "1":
            raise CannotStart("A node of an earlier release is still running on this Redis. Stop them all first.")

    async def hand_to(self, database_id: str) -> None:
        await self._link.transaction_when_full(
            ("MSET", keys.FORMAT, keys.FORMAT_NUMBER, keys.DATABASE, database_id, _MOVING, "")
        )

    async def is_being_moved(self) -> bool:
        return bool(await self.call("EXISTS", _MOVING))

    async def each(self, pattern: str, *options: str) -> AsyncIterator[tuple[str, ...]]:
        """For each key that fits, with `*` for one word: the key, and then those words. One may come twice."""
        exact = re.compile("spite:" + pattern.replace("*", r"([\w-]+)"))
        async for found in self._link.scan(f"spite:{pattern}", *options):
            for fit in filter(None, map(exact.fullmatch, found)):
                yield fit[0], *fit.groups()

    async def scores(self, key: str) -> AsyncIterator[tuple[str, int]]:
        for start in range(0, await self.call("ZCARD", key), 1000):
            words = await self.call("ZRANGE", key, start, start + 999, "WITHSCORES")
            for member, score in zip(words[::2], words[1::2], strict=True):
                yield member, int(float(score))

    async def fields(self, key: str) -> dict[str, str]:
        words = await self.call("HGETALL", key)
        return dict(zip(words[::2], words[1::2], strict=True))

    async def values(self, key: str) -> list[Any]:
        """A list of JSON."""
        return list(map(orjson.loads, await self.call("LRANGE", key, 0, -1)))

    async def game(self, game_id: str) -> list[str]:
        """Its entries, with the header in today's form."""
        if await self.call("TYPE", key := keys.game(game_id)) == "string":
            entries = list(unpack(await self.call("GET", key, as_bytes=True)))
        else:
            entries = await self.call("LRANGE", key, 0, -1)
        return [*map(_with_contest, entries[:1]), *entries[1:]]

    async def is_in_play(self, game_id: str) -> bool:
        return await self.call("ZSCORE", keys.DUTIES, game_id) is not None

    async def clear_away(self, db: Connection) -> None:
        """Once all is in the database: deletes what has moved there, and brings the games in play up to date."""
        await self.call("DEL", _MOVING)
        async for key, game_id in self.each("game:*"):
            if archive.games_among(db, [game_id]):
                await self.call("DEL", key)
            elif await self.call("TYPE", key) == "list":
                with suppress(Corrupt):
                    header = _with_contest(await self.call("LINDEX", key, 0))
                    await self._link.transaction_when_full(("LSET", key, 0, header))
        async for key, game_id in self.each("game:*:hinted"):
            await self._link.transaction_when_full(("SADD", keys.marks(game_id), HINTED), ("DEL", key))
        async for key, _ in self.each("game:*:rematch"):
            await self.call("PEXPIRE", key, DAY, "LT")
        async for found in self._link.scan("spite:*"):
            if obsolete := list(filter(_OBSOLETE.fullmatch, found)):
                await self.call("DEL", *obsolete)


def _with_contest(header: str) -> str:
    try:
        stored = orjson.loads(header[TAG_LENGTH:])
        day, room, evening, number = (stored.pop(name, None) for name in ("day", "room", "evening", "round"))
    except (ValueError, TypeError, AttributeError) as error:
        raise Corrupt("its header cannot be read") from error
    if day:
        stored["contest"] = DailyRun(day=day, began=stored["at"])
    elif room:
        stored["contest"] = EveningGame(room=room, evening=evening, round=number) if evening else RoomGame(room=room)
    return header[:TAG_LENGTH] + orjson.dumps(stored).decode()
