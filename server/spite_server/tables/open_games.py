"""A player's unfinished games."""

from functools import partial

from ..protocol.faults import TooNew
from ..protocol.views import Summary
from ..sitting.actions import inheriting, leaving
from ..sitting.outline import Outline
from ..store import Store
from .outlines import Outlines, unfinished
from .tables import Tables

_MOST = 200


class OpenGames:
    def __init__(self, store: Store, tables: Tables, outlines: Outlines) -> None:
        self._outlines = outlines
        self._games = store.games
        self._tables = tables

    async def count(self, player_id: str) -> int:
        return await self._games.count_open(player_id)

    async def includes(self, player_id: str, game_id: str) -> bool:
        return bool(await self._games.open_among(player_id, [game_id]))

    async def summaries(self, player_id: str) -> list[Summary]:
        """Newest first."""
        return await self._outlines.summaries(await self.outlines(player_id), player_id)

    async def outlines(self, player_id: str) -> list[Outline]:
        return unfinished(await self._open(player_id))

    async def leave_all(self, player_id: str) -> None:
        tables = await self._tables.open_each(await self._open(player_id))
        if None in tables.values():
            raise TooNew("one of their games is too new for this node")
        for table in filter(None, tables.values()):
            await table.change(lambda sitting, _: leaving(sitting, player_id))

    async def hand_over(self, twin: str, heir: str) -> None:
        for table in await self._tables.open_sound(await self._open(twin)):
            await table.change(partial(inheriting, twin, heir))

    async def _open(self, player_id: str) -> dict[str, Outline | None]:
        game_ids = await self._games.open_games(player_id, _MOST)
        outlines = await self._outlines.read(game_ids)
        if lost := set(game_ids) - outlines.keys():
            await self._games.forget_open(player_id, list(lost))  # or they would count against the player for ever
        return outlines
