"""Copying all that lasts from an old Redis into the database, one thing at a time."""

import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

import orjson

from ..daily import store as daily
from ..daily.days import opens
from ..daily.runs import place_of
from ..daily.streaks import Streaks
from ..database import Connection
from ..database.schema import add_new, put, settings
from ..players import results, store
from ..players.ratings import Rated, set_rating
from ..players.results import Other
from ..protocol.faults import Corrupt
from ..pushes import store as pushes
from ..ratings.cpu import AGAINST_THE_CPU
from ..ratings.strangers import STRANGERS, value_of
from ..runtime.clock import DAY, HOUR
from ..runtime.zones import starts
from ..sitting.changes import TAG_LENGTH
from ..store import archive
from ..store.packing import pack
from .rooms import copy_room
from .store import OldStore

_TOKEN_KEPT = 400 * DAY
_DAY_CLOSED_AFTER = 26 * HOUR
_TELL_EVERY = 2

log = logging.getLogger(__name__)


async def copy_old_store(old: OldStore, db: Connection, now: int) -> None:
    copier = _Copier(old, db, now)
    steps: list[tuple[str, str, Callable[..., Awaitable[None]]]] = [
        ("players", "player:*", copier.player),
        ("banned players", "banned:*", copier.player),
        ("device links", "link:*", copier.link),
        ("push subscriptions", "push:*", copier.subscription),
        ("daily deals", "day:*", copier.deal),
        ("daily runs", "day:*:game:*", copier.run),
        ("rooms", "room:*", copier.room),
        ("games", "game:*", copier.game),
    ]
    log.info("Moving what an earlier release stored into the database. It is safe to interrupt.")
    if key := await old.call("GET", "spite:push_key"):
        put(db, settings, name=pushes.KEY, value=key)
    for what, pattern, copy in steps:
        count, told_at = 0, time.monotonic()
        async for key, *words in old.each(pattern):
            try:
                await copy(key, *words)
            except (Corrupt, ValueError, LookupError, TypeError) as error:  # the old release could not read it either
                log.error("%s is damaged, and is left out: %s", key, type(error).__name__)
            count += 1
            if time.monotonic() > told_at + _TELL_EVERY:
                told_at = time.monotonic()
                log.info("Moving %s: %d so far", what, count)
        log.info("Moved %s: %d", what, count)
    await old.expect_no_nodes()


class _Copier:
    def __init__(self, old: OldStore, db: Connection, now: int) -> None:
        self._old, self._db, self._now = old, db, now

    async def player(self, key: str, player_id: str) -> None:
        old, db = self._old, self._db
        if self._has(player_id) or "name" not in (fields := await old.fields(key)):
            return
        banned, code = key.startswith("spite:banned:"), fields.get("recovery")
        row = {"name": fields["name"], "bot": fields.get("bot") == "1", "banned": banned, "recovery": code}
        add_new(db, store.players, [{"id": player_id, "seen_at": await self._last_used(key) or self._now, **row}])
        for field, name in fields.items():
            if field.startswith("token:") and (used_at := await self._last_used(f"spite:{field}")):
                store.add_device(db, player_id, store.StoredDevice(field.removeprefix("token:"), name, used_at))

        standing, past = orjson.loads(fields.get("standing", "{}")), await old.values(f"spite:player:{player_id}:past")
        rows = {game["id"]: await self._played(player_id, game) for game in past}
        add_new(db, results.played, list(rows.values()))
        # The tallies are carried as they are, since they also count games that were no longer listed.
        counts = {
            (player_id, sort, name, outcome): count
            for sort, field in (("kinds", "tallies"), ("levels", "levels"))
            for name, tally in standing.get(field, {}).items()
            for outcome, count in tally.items()
        }
        results.add_to_tallies(db, counts | Counter((player_id, "all", "", row["outcome"]) for row in rows.values()))
        if skill := standing.get("skill"):
            value, on_board = value_of(skill["mu"]), await old.call("ZSCORE", "spite:ratings", player_id) is not None
            rated = Rated(value, history=_history(value, past, "rating_change"), **skill)
            set_rating(db, player_id, STRANGERS, rated, public=on_board)
        if elo := standing.get("cpu_rating"):
            set_rating(
                db, player_id, AGAINST_THE_CPU, Rated(history=_history(elo["value"], past, "cpu_rating_change"), **elo)
            )
        if standing.get("streaks"):
            daily.set_streaks(db, player_id, Streaks(spans=standing["streaks"], best=standing.get("best_streak", 0)))
        if banned:
            daily.off_the_boards(db, player_id)

    async def link(self, key: str, code: str) -> None:
        player_id, expires, *browser = (await self._old.call("GET", key) or "nobody 0").split()
        row = {"digest": code, "player": player_id, "expires": int(expires), "browser": next(iter(browser), None)}
        add_new(self._db, store.links, [row] * self._has(player_id))

    async def subscription(self, key: str, _: str) -> None:
        subscription = pushes.Subscription(**orjson.loads(await self._old.call("GET", key)))
        if store.holder_of(self._db, subscription.device) and self._has(subscription.player):
            pushes.add(self._db, subscription, self._now)

    async def deal(self, key: str, day: str) -> None:
        deal = daily.DailyDeal(**orjson.loads(await self._old.call("GET", key)))
        daily.settle(self._db, day, deal._replace(closed=self._now >= starts(day) + _DAY_CLOSED_AFTER))
        async for player_id, place in self._old.scores(f"{key}:board"):
            run = orjson.loads(await self._old.call("HGET", f"{key}:runs", player_id))
            game_id, at = run.pop("game"), starts(day) + place % 2**27
            place = place_of(run["won"], len(run["track"]), run["seconds"], run["payoff_left"], at - opens(day))
            if self._has(player_id):
                daily.finish(self._db, day, player_id, game_id, daily.Run(**run), at, place)

    async def run(self, key: str, day: str, player_id: str) -> None:
        """One that is not on the board is in play, or was struck."""
        if self._has(player_id) and (game_id := await self._old.call("GET", key)):
            row = {"player": player_id, "day": day, "game": game_id}
            add_new(
                self._db,
                daily.runs,
                [row | {"finished_at": None if await self._old.is_in_play(game_id) else starts(day)}],
            )

    async def room(self, key: str, room_id: str) -> None:
        await copy_room(self._old, self._db, key, room_id)

    async def game(self, _: str, game_id: str) -> None:
        if not await self._old.is_in_play(game_id) and len(entries := await self._old.game(game_id)) > 1:
            archive.add_game(self._db, game_id, pack(entries), orjson.loads(entries[-1][TAG_LENGTH:])[0])

    def _has(self, player_id: str) -> bool:
        return store.exists(self._db, player_id)

    async def _last_used(self, key: str) -> int | None:
        """Each use gave it its whole time to live again."""
        left = await self._old.call("PTTL", key)
        return None if left == -2 else self._now - (_TOKEN_KEPT - left if left > 0 else 0)

    async def _played(self, player_id: str, game: dict[str, Any]) -> dict[str, Any]:
        if "counted" not in game:  # format 1 left it to the game's header
            header = orjson.loads(entries[0][TAG_LENGTH:]) if (entries := await self._old.game(game["id"])) else {}
            game |= {"counted": not header.get("seeded"), "day": header.get("contest", {}).get("day")}
        details = "partners", "rating_change", "cpu_rating_change", "hinted", "day", "void"
        return {
            "player": player_id,
            "game": game["id"],
            **{name: game[name] for name in ("at", "kind", "outcome", "reason", "turns", "counted")},
            "others": [
                Other(level=game.get("level"), player=game.get("opponent")),
                *(Other(**who) for who in game.get("further", ())),
            ],
            "details": {name: game[name] for name in details if game.get(name) is not None},
        }


def _history(value: int, past: list[dict[str, Any]], field: str) -> list[tuple[int, int]]:
    """Worked backwards from the latest game."""
    points = []
    for game in past:
        if game.get(field) is not None:
            points.append((game["at"], value))
            value -= game[field]
    return [(points[-1][0], value), *reversed(points)] if points else []
