"""Packing games in place, and measuring the store."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..protocol.faults import Corrupt, Unavailable
from ..runtime.clock import DAY
from ..runtime.pacing import Pacer
from ..sitting.changes import Joins, Withdraws
from ..sitting.people import players_among
from ..store import Store, keys
from ..store.formats import decode_change, decode_header, tag_of
from ..store.opening import read_info, ways_to_lose
from ..store.packing import pack
from ..store.scripts import Script

_PACK = Script("games", "pack", package=__package__, when_full=True)
_SWEEP = Script("sweep", package=__package__, when_full=True)
_PROBE = Script("probe", package=__package__, when_full=False)

_SCANNED_AT_ONCE = 1000
_SAMPLED = 500


class Room(NamedTuple):
    used: int
    limit: int
    """`maxmemory`, or without one, the memory of Redis's machine. It is 0 if Redis tells neither."""
    refusal: str | None
    """Why it takes no writes."""
    risks: list[str]
    evicted: int


class Share(NamedTuple):
    """What keys of one kind take."""

    keys: int
    size: int


class UpkeepStore:
    def __init__(self, store: Store, pacer: Pacer) -> None:
        self._link = store.link
        self._kept = store.games.kept
        self._pacer = pacer

    async def ended_before(self, moment: float, skip: int, most: int) -> list[str]:
        """Of the games that are still lists."""
        return list(await self._link.call("ZRANGE", keys.TO_PACK, "-inf", moment, "BYSCORE", "LIMIT", skip, most))

    async def pack(self, game_id: str, now: int) -> bool:
        """False if it was packed already, or is gone or damaged. It gets the time to live that this server gives."""
        try:
            entries = await self._link.call("LRANGE", keys.game(game_id), 0, -1)
            header, last = decode_header(entries[0]), list(map(decode_change, entries[1:][-1:]))
            joined = [decode_change(entry).deed for entry in entries[1:] if '"join"' in entry]
            packed = await self._pacer.call(partial(pack, entries))
        except (Corrupt, IndexError):
            await self._link.call("ZREM", keys.TO_PACK, game_id)
            return False
        people = players_among(header.seats) + [deed.player for deed in joined if isinstance(deed, Joins)]
        played = people and last and not isinstance(last[0].deed, Withdraws)
        kept = max(DAY, last[0].at + self._kept - now) if played else ""
        script_keys = [keys.game(game_id), keys.DUTIES, keys.TO_PACK, *map(keys.past_games, people if played else [])]
        return bool(await self._link.run(_PACK, script_keys, game_id, len(entries), tag_of(entries[-1]), packed, kept))

    async def sweep_cursor(self) -> str | None:
        """Where the search for unpacked games stands; `None` once it is done."""
        cursor = await self._link.call("GET", keys.SWEPT)
        return None if cursor == "done" else cursor or "0"

    async def sweep(self, cursor: str) -> str | None:
        """Queues some booked games that no booking has, and gives the next cursor."""
        cursor, found = await self._link.call(
            "SCAN", cursor, "MATCH", keys.game("*"), "TYPE", "list", "COUNT", _SCANNED_AT_ONCE
        )
        await self._link.run(_SWEEP, [keys.TO_PACK, *found], keys.game(""))
        await self._link.transaction_when_full(("SET", keys.SWEPT, "done" if cursor == "0" else cursor))
        return None if cursor == "0" else cursor

    async def room(self) -> Room:
        info, refusal = read_info(await self._link.call("INFO")), None
        try:
            await self._link.run(_PROBE, [])
        except Unavailable as error:
            refusal = str(error)
        limit = int(info.get("maxmemory", 0)) or int(info.get("total_system_memory", 0))
        return Room(int(info["used_memory"]), limit, refusal, ways_to_lose(info), int(info.get("evicted_keys", 0)))

    async def ended_on(self, days: Sequence[str]) -> list[int]:
        return [int(count or 0) for count in await self._link.call("MGET", *map(keys.ended_on, days))]

    async def shares(self) -> dict[str, Share]:
        """Every key is counted, and sizes are worked out from the first few hundred of each kind."""
        counts: Counter[str] = Counter()
        sizes: dict[str, list[int]] = defaultdict(list)
        cursor = None
        while cursor != "0":
            cursor, found = await self._link.call("SCAN", cursor or "0", "MATCH", "spite:*", "COUNT", _SCANNED_AT_ONCE)
            facts = await self._link.calls(*((verb, key) for key in found for verb in ("TYPE", "PTTL")))
            kinds = list(map(_kind_of, found, facts[::2], facts[1::2]))
            counts.update(kinds)
            sample = {key: kind for key, kind in zip(found, kinds, strict=True) if len(sizes[kind]) < _SAMPLED}
            measured = await self._link.calls(*(("MEMORY", "USAGE", key, "SAMPLES", 0) for key in sample))
            for kind, size in zip(sample.values(), measured, strict=True):
                sizes[kind].append(size or 0)
        return {
            kind: Share(count, count * sum(sizes[kind]) // len(sizes[kind])) for kind, count in counts.most_common()
        }


PACKED = "finished games, packed"

_KINDS = {
    r"game:\w+:review": "reviews",
    r"player:\w+:past": "players' past games",
    r"player:\w+$|banned:": "players",
    r"token:|recovery:": "tokens",
    r"day:": "daily races",
    r"room:|player:\w+:rooms": "rooms and their notes",
    r"push|player:\w+:pushes": "push subscriptions",
}


def _kind_of(key: str, type_: str, time_to_live: int) -> str:
    if re.fullmatch(keys.game(r"\w+"), key):
        return (
            PACKED if type_ == "string" else "finished games, not yet packed" if time_to_live > 0 else "games in play"
        )
    return next((kind for pattern, kind in _KINDS.items() if re.match(f"spite:(?:{pattern})", key)), "other")
