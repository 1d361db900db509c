"""Lists of games, from their outlines. A game is read whole only where its outline is missing, and then once."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from ..protocol.faults import Unavailable
from ..protocol.views import Summary
from ..sitting.outline import Outline
from ..store import Store
from .directory import Directory
from .tables import Tables


class Outlines:
    def __init__(self, store: Store, tables: Tables, directory: Directory) -> None:
        self._store = store
        self._tables = tables
        self._directory = directory

    async def read(self, game_ids: Iterable[str]) -> dict[str, Outline | None]:
        """Less those that are damaged, or not in Redis. One that is too new for this node may be `None`."""
        outlines = await self._store.games.outlines(list(game_ids))
        missing = [game_id for game_id, outline in outlines.items() if not outline]
        tables = await self._tables.open_each(missing)
        for game_id in missing:
            if game_id not in tables:
                del outlines[game_id]
            elif table := tables[game_id]:
                outlines[game_id] = Outline.of(table.sitting)
                with suppress(Unavailable):  # a full Redis can still be read
                    await self._store.games.keep_outline(table.sitting)
        return outlines

    async def in_group(self, group: str) -> list[Outline]:
        """A contest's unfinished games, newest first."""
        outlines = await self.read(game_ids := await self._store.games.in_group(group))
        if lost := set(game_ids) - outlines.keys():
            await self._store.games.forget_in_group(group, list(lost))
        return unfinished(outlines)

    async def is_unfinished(self, game_id: str) -> bool:
        return any(not outline or outline.status != "over" for outline in (await self.read([game_id])).values())

    async def summaries(self, outlines: Sequence[Outline], player_id: str | None) -> list[Summary]:
        people = await self._directory.people({who for each in outlines for who in each.named})
        return [outline.summary(player_id, people) for outline in outlines]


def unfinished(outlines: Mapping[str, Outline | None]) -> list[Outline]:
    """A game stays in the store's lists after its end, until it is booked."""
    return [outline for outline in outlines.values() if outline and outline.status != "over"]
