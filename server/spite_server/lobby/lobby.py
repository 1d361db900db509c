"""Starting games, taking and giving up seats, and finding games to continue or to watch."""

import asyncio
from collections.abc import Callable
from typing import Any

from spite_engine import Rules

from ..protocol.refusal import Refusal
from ..runtime.clock import MINUTE, SECOND, Clock
from ..runtime.ids import new_id, new_seed
from ..sitting.changes import Deed, Forfeits, Header, Joins, Opponent, Person, Sitter, Withdraws, new_tag
from ..sitting.schedule import look_again_at, next_duty
from ..sitting.sitting import Match
from ..sitting.views import summary
from ..store import Store, keys
from ..store.games import Claim
from ..tables.cpu import cpu_sitter
from ..tables.table import Table
from ..tables.tables import Tables

_WATCHABLE_FOR = 2 * MINUTE
_LIVELY_FOR = 20 * SECOND
_MOST_TO_WATCH = 50
_MOST_TO_CONTINUE = 200
_EXHIBITORS = ("hard", "medium")


class Lobby:
    def __init__(self, store: Store, tables: Tables, clock: Clock, on_duty: Callable[[str], None]) -> None:
        self._games = store.games
        self._presence = store.presence
        self._tables = tables
        self._clock = clock
        self._on_duty = on_duty

    def header(self, opponent: Opponent, seats: tuple[Sitter | None, ...], rules: Rules) -> Header:
        """With a new seed: unlisted, unrated and without a clock."""
        return Header(new_tag(), self._clock(), opponent, seats, rules, new_seed())

    async def create(self, header: Header, claim: Claim | None = None) -> str:
        match = Match.begin(new_id(), header)
        duty = next_duty(match, header.at)
        game_id = await self._games.create(match.id, header, look_again_at(duty, header.at), claim)
        if game_id == match.id and duty.due <= header.at:
            self._on_duty(game_id)
        return game_id

    async def find_stranger(self, player_id: str, header: Header) -> str:
        """Asking again gives the same game until that one is over, so a lost answer leaves no twin behind."""
        match = Match.begin(new_id(), header._replace(rated=header.rules == Rules()))
        due = next_duty(match, header.at).due
        while True:
            game_id = await self._games.search(player_id, match.id, match.header, due)
            if game_id == match.id or _unfinished(await self._tables.open_sound([game_id])):
                return game_id
            await self._games.end_search(player_id, game_id, header)  # it is over, though not booked yet

    async def join(self, table: Table, player_id: str) -> int:
        def judge(match: Match, _: int) -> tuple[int, Deed] | None:
            if not match.started and match.status == "over":
                raise Refusal("withdrawn", "This invitation was withdrawn, or has expired.")
            if player_id in match.people:
                return None
            if match.started:
                raise Refusal("full", "Both seats are taken. You can watch.")
            if match.header.opponent == "anyone":
                raise Refusal("not_invited", 'This game waits for a stranger: ask for "anyone" to be paired.')
            return 1, Joins(player_id)

        await table.change(judge)
        return table.match.seats.index(Person(player_id))

    async def withdraw(self, game_id: str, player_id: str) -> None:
        def judge(match: Match, _: int) -> tuple[int, Deed] | None:
            if player_id not in match.people:
                raise Refusal("not_seated", "Only its host can withdraw an invitation.")
            if match.started:
                raise Refusal("started", "Someone has joined, so the game is on.")
            return None if match.status == "over" else (0, Withdraws())

        await (await self._tables.open(game_id)).change(judge)

    async def leave_all(self, player_id: str) -> None:
        def judge(match: Match, _: int) -> tuple[int, Deed] | None:
            seat = match.seats.index(Person(player_id))
            return None if match.status == "over" else (seat, Forfeits("resign") if match.started else Withdraws())

        for table in await self._tables.open_sound(await self._games.open_games(player_id, _MOST_TO_CONTINUE)):
            await table.change(judge)

    async def to_continue(self, player_id: str) -> list[dict[str, Any]]:
        game_ids = await self._games.open_games(player_id, _MOST_TO_CONTINUE)
        tables = await self._tables.open_sound(game_ids)
        if lost := set(game_ids) - {table.match.id for table in tables}:
            await self._games.forget_open(player_id, list(lost))  # or they would count against the player for ever
        return _summaries(_unfinished(tables), player_id)

    async def to_watch(self, player_id: str | None) -> list[dict[str, Any]]:
        return _summaries(await self._watchable(), player_id)

    async def featured(self) -> str:
        """People before CPUs, the liveliest first, and two before one. If nobody is playing, two CPUs sit down."""
        matches = [table.match for table in await self._watchable() if table.match.people]
        ranked = zip(await asyncio.gather(*map(self._liveliness, matches)), matches, strict=True)
        liveliness, best = max(ranked, key=lambda each: (each[0], len(each[1].people)), default=(0, None))
        if best and liveliness:
            return best.id
        claim = Claim(keys.EXHIBITION, keys.UNPLAYED_KEPT)
        last = await self._games.holder_of(claim)
        if last and _unfinished(await self._tables.open_sound([last])):
            return last
        header = self.header("cpu", tuple(map(cpu_sitter, _EXHIBITORS)), Rules())._replace(listed=True)
        return await self.create(header, claim._replace(replaces=last or ""))

    async def count_playing(self) -> dict[str, Any]:
        return {"type": "site", "playing": await self._games.count_listed(self._clock() - _WATCHABLE_FOR)}

    async def _liveliness(self, match: Match) -> int:
        """Two if its players are at the table, and one for a move just made."""
        now, seats = self._clock(), [match.seats.index(Person(player)) for player in match.people]
        there = await asyncio.gather(*(self._presence.still_there(match.id, seat, 0, now) for seat in seats))
        return 2 * all(there) + (now - match.changed_at < _LIVELY_FOR)

    async def _watchable(self) -> list[Table]:
        game_ids = await self._games.listed(self._clock() - _WATCHABLE_FOR, _MOST_TO_WATCH)
        return _unfinished(await self._tables.open_sound(game_ids))


def _unfinished(tables: list[Table]) -> list[Table]:
    # A game stays in the store's lists for a moment after its end, until it is booked.
    return [table for table in tables if table.match.status != "over"]


def _summaries(tables: list[Table], player_id: str | None) -> list[dict[str, Any]]:
    return [summary(table.match, table.match.seat_of(player_id), table.people) for table in tables]
