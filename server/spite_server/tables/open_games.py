"""A player's unfinished games."""

from collections.abc import Iterable

from ..protocol.views import Summary
from ..sitting.changes import Deed, Forfeits, Withdraws
from ..sitting.people import Person
from ..sitting.sitting import Sitting
from ..sitting.views import summary
from ..store import Store
from .table import Table
from .tables import Tables

_MOST = 200


class OpenGames:
    def __init__(self, store: Store, tables: Tables) -> None:
        self._games = store.games
        self._tables = tables

    async def count(self, player_id: str) -> int:
        return await self._games.count_open(player_id)

    async def summaries(self, player_id: str) -> list[Summary]:
        """Newest first."""
        return summaries_of(filter(None, (await self._open(player_id)).values()), player_id)

    async def leave_all(self, player_id: str) -> None:
        def leave(sitting: Sitting, _: int) -> tuple[int, Deed] | None:
            seat = sitting.seats.index(Person(player_id))
            return None if sitting.status == "over" else (seat, Forfeits("resign") if sitting.started else Withdraws())

        for game_id, table in (await self._open(player_id)).items():
            await (table or await self._tables.open(game_id)).change(leave)  # one that is too new refuses the whole

    async def _open(self, player_id: str) -> dict[str, Table | None]:
        game_ids = await self._games.open_games(player_id, _MOST)
        tables = await self._tables.open_each(game_ids)
        if lost := set(game_ids) - tables.keys():
            await self._games.forget_open(player_id, list(lost))  # or they would count against the player for ever
        return tables


def summaries_of(tables: Iterable[Table], player_id: str | None) -> list[Summary]:
    """Of those that are unfinished: a game stays in the store's lists after its end, until it is booked."""
    return [
        summary(table.sitting, table.sitting.seat_of(player_id), table.people)
        for table in tables
        if table.sitting.status != "over"
    ]
