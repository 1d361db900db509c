"""Starting games, taking and giving up seats, and finding games to continue or to watch."""

import asyncio
from collections.abc import Callable
from typing import Any

from spite_engine import Rules

from ..clock import MINUTE, Clock
from ..store.entries import Deed, Header, Joins, Opponent, Person, Sitter, Withdraws, new_tag
from ..store.errors import Corrupt
from ..store.games import Claim, GameStore
from .ids import new_id, new_seed
from .match import Match
from .refusal import NoSuchGame, Refusal
from .schedule import look_again_at, next_duty
from .table import Table
from .tables import Tables
from .views import summary

_WATCHABLE_FOR = 2 * MINUTE
_MOST_TO_WATCH = 50
_MOST_TO_CONTINUE = 200


class Lobby:
    def __init__(self, games: GameStore, tables: Tables, clock: Clock, on_duty: Callable[[str], None]) -> None:
        self._games = games
        self._tables = tables
        self._clock = clock
        self._on_duty = on_duty

    async def create(
        self,
        opponent: Opponent,
        seats: tuple[Sitter | None, ...],
        rules: Rules,
        *,
        listed: bool,
        seed: str | None = None,
        claim: Claim | None = None,
    ) -> str:
        now = self._clock()
        header = Header(
            new_tag(), now, opponent, seats, rules, new_seed() if seed is None else seed, seed is not None, listed
        )
        match = Match.begin(new_id(), header)
        duty = next_duty(match)
        game_id = await self._games.create(match.id, header, look_again_at(duty, now), claim)
        if game_id == match.id and duty.due <= now:
            self._on_duty(game_id)
        return game_id

    async def join(self, game_id: str, player_id: str) -> int:
        def judge(match: Match) -> tuple[int, Deed] | None:
            if not match.started and match.status == "over":
                raise Refusal("withdrawn", "This invitation was withdrawn, or has expired.")
            if player_id in match.people:
                return None
            if match.started:
                raise Refusal("full", "Both seats are taken. You can watch.")
            return 1, Joins(player_id)

        table = await self._tables.open(game_id)
        await table.change(judge)
        return table.match.seats.index(Person(player_id))

    async def withdraw(self, game_id: str, player_id: str) -> None:
        def judge(match: Match) -> tuple[int, Deed] | None:
            if player_id not in match.people:
                raise Refusal("not_seated", "Only its host can withdraw an invitation.")
            if match.started:
                raise Refusal("started", "Someone has joined, so the game is on.")
            return None if match.status == "over" else (0, Withdraws())

        await (await self._tables.open(game_id)).change(judge)

    async def to_watch(self, player_id: str | None) -> list[dict[str, Any]]:
        ids = await self._games.listed(self._clock() - _WATCHABLE_FOR, _MOST_TO_WATCH)
        return await self._unfinished(ids, player_id)

    async def to_continue(self, player_id: str) -> list[dict[str, Any]]:
        return await self._unfinished(await self._games.open_games(player_id, _MOST_TO_CONTINUE), player_id)

    async def _unfinished(self, game_ids: list[str], player_id: str | None) -> list[dict[str, Any]]:
        # A game stays in the store's lists for a moment after its end, until it is booked.
        return [
            summary(table.match, table.match.seat_of(player_id), table.names)
            for table in await asyncio.gather(*map(self._open_if_sound, game_ids))
            if table and table.match.status != "over"
        ]

    async def _open_if_sound(self, game_id: str) -> Table | None:
        try:
            return await self._tables.open(game_id)
        except (NoSuchGame, Corrupt):
            return None
