"""A player's end: being erased, banned or forgotten, or turning out to be someone else."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias

from sqlalchemy import ColumnElement

from ..database import Connection
from ..runtime.clock import DAY, Clock
from ..sitting.people import Player
from ..store import Store, archive
from ..tables.directory import Directory
from ..tables.open_games import OpenGames
from . import results, store
from .accounts import expect_found
from .store import DepartureChannel

UNSEEN_KEPT = 400 * DAY
"""A player with nothing to lose is kept so long after their last visit. A browser keeps a cookie no longer."""
_AT_A_TIME = 100

Forgetter: TypeAlias = Callable[[Connection, str], None]
"""Takes a player out of what a feature shows to others. Rows that hang on the player go by themselves."""


class LeavingHooks(NamedTuple):
    """What the features do when a player goes."""

    leavers: Sequence[Callable[[str], Awaitable[None]]]
    """Each takes them out of what they share with others, and tells those others."""
    forgetters: Sequence[Forgetter]
    mergers: Sequence[Callable[[Connection, str, str], None]]
    """Each gives all that the first player has to the second."""
    anchors: Sequence[ColumnElement[bool]]
    """Conditions on a player, any of which keeps them for good."""
    on_erasing: Callable[[str], Awaitable[None]]
    on_merged: Callable[[str], Awaitable[None]]
    """Given the heir."""


class Leaving:
    def __init__(
        self, stores: Store, directory: Directory, games: OpenGames, hooks: LeavingHooks, clock: Clock
    ) -> None:
        self._database = stores.database
        self._games = stores.games
        self._departures = DepartureChannel(stores)
        self._directory = directory
        self._open_games = games
        self._hooks = hooks
        self._clock = clock

    async def erase(self, player_id: str) -> None:
        """Their games keep the bare id, which then names nobody."""
        # They leave first, so that if this is cut short they still hold the token to ask again.
        await self._leave(player_id)
        await self._hooks.on_erasing(player_id)
        async with self._directory.changing(player_id):
            await self._database.write(erase_stored, player_id, self._hooks.forgetters)
        await self._departures.announce(player_id)

    async def ban(self, player_id: str) -> None:
        def ban(db: Connection) -> None:
            expect_found(store.change_player(db, player_id, banned=True), player_id)
            for forget in self._hooks.forgetters:
                forget(db, player_id)

        await self._leave(player_id)
        async with self._directory.changing(player_id):
            await self._database.write(ban)
        await self._departures.announce(player_id)
        await self._leave(player_id)  # whatever they joined meanwhile

    async def unban(self, player_id: str) -> None:
        expect_found(await self._database.read(store.is_banned, player_id), player_id, "banned player")
        async with self._directory.changing(player_id):
            await self._database.write(store.change_player, player_id, banned=False)

    async def is_twin(self, player: Player, of: str) -> bool:
        """Whether a browser that becomes the other would leave this one behind for good, and the two have never met."""

        def read(db: Connection) -> bool:
            is_stranded = len(store.devices_of(db, player.id)) == 1 and not store.has_recovery(db, player.id)
            return is_stranded and not results.have_met(db, player.id, of)

        return player.id != of and not player.bot and await self._database.read(read)

    async def merge(self, twin: str, heir: str) -> None:
        def hand_over(db: Connection) -> list[str]:
            for merge in self._hooks.mergers:
                merge(db, twin, heir)
            store.hand_over_companions(db, twin, heir)
            return results.merge(db, twin, heir)

        def rewrite(db: Connection, game_ids: list[str]) -> None:
            for game_id in game_ids:
                archive.replace_player(db, game_id, twin, heir)

        await self._open_games.hand_over(twin, heir)
        played = await self._database.write(hand_over)
        for start in range(0, len(played), _AT_A_TIME):
            await self._database.write(rewrite, some := played[start : start + _AT_A_TIME])
            await self._games.drop_booked(some)
        await self._hooks.on_merged(heir)
        await self.erase(twin)

    async def forget_unseen(self) -> int:
        """Those who have nothing to lose. Gives how many."""
        count, long_ago = 0, self._clock() - UNSEEN_KEPT
        while gone := await self._database.read(store.unseen, long_ago, self._hooks.anchors, _AT_A_TIME):
            count += await self._database.write(store.delete_unseen, gone, long_ago, self._hooks.anchors)
        return count

    async def _leave(self, player_id: str) -> None:
        await self._open_games.leave_all(player_id)
        for leave in self._hooks.leavers:
            await leave(player_id)


def erase_stored(db: Connection, player_id: str, forgetters: Sequence[Forgetter]) -> None:
    for forget in forgetters:
        forget(db, player_id)
    store.erase(db, player_id)
