"""Booking a finished game: everything that its result changes, written at once and once only."""

from collections.abc import Sequence

import orjson

from ..runtime.clock import DAY
from ..sitting.changes import Header, Sitter
from . import keys
from .games import lists_of
from .link import Command, Link, Script
from .standings import PastGame, Run, Standing

PAST_GAMES_KEPT = 200

_BOOK = Script("games", "book")


class Booking:
    def __init__(self, link: Link, game_id: str, tag: str) -> None:
        self._link = link
        self._game_id = game_id
        self._tag = tag
        self._read: dict[str, str] = {}
        self._commands: list[Command] = []

    async def standing_of(self, player_id: str) -> Standing | None:
        """`None` for a player who is gone. The booking holds only if the standing is still this when it is written."""
        text = await self._link.call("HGET", keys.player(player_id), "standing")
        if text is None:
            return None
        self._read[keys.player(player_id)] = text
        return Standing.decode(text)

    def close(self, header: Header, seats: Sequence[Sitter | None], kept: int) -> None:
        self._commands += [("ZREM", key, self._game_id) for key in lists_of(header, seats)]
        self._commands.append(("PEXPIRE", keys.game(self._game_id), kept))
        self._commands.append(("PEXPIRE", keys.presence(self._game_id), DAY, "LT"))

    def credit(self, player_id: str, standing: Standing, past: PastGame) -> None:
        key = keys.past_games(player_id)
        self._commands += [
            ("HSET", keys.player(player_id), "standing", standing.encode()),
            ("LPUSH", key, past.encode()),
            ("LTRIM", key, 0, PAST_GAMES_KEPT - 1),
            ("PEXPIRE", key, keys.GAME_KEPT),
        ]

    def rank_rating(self, player_id: str, rating: int) -> None:
        self._commands.append(("ZADD", keys.RATINGS, -rating, player_id))

    def rank_streak(self, player_id: str, day: str, length: int) -> None:
        key = keys.streaks(day)
        self._commands += [("ZADD", key, -length, player_id), ("PEXPIRE", key, 3 * DAY)]

    def rank_run(self, player_id: str, day: str, run: Run, score: int) -> None:
        board, runs = keys.daily_board(day), keys.daily_runs(day)
        self._commands += [
            ("ZADD", board, score, player_id),
            ("HSET", runs, player_id, run.encode()),
            ("PEXPIRE", board, keys.GAME_KEPT),
            ("PEXPIRE", runs, keys.GAME_KEPT),
            ("ZREM", keys.racers(day), player_id),
            ("ZREM", keys.racers_seen(day), player_id),
        ]

    async def write(self) -> bool:
        """False if a standing changed meanwhile: work the booking out again."""
        # All as text, since Lua's JSON would round a long number.
        commands = [list(map(str, command)) for command in self._commands]
        args = (orjson.dumps(value).decode() for value in (list(self._read.values()), commands))
        script_keys = [keys.game(self._game_id), keys.DUTIES, *self._read]
        return bool(await self._link.run(_BOOK, script_keys, self._game_id, self._tag, *args))
