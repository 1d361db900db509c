"""A rematch by agreement: the same seats, rules and clock, and a new seed."""

from typing import Any

from ..store import Store
from ..store.entries import Cpu
from .cpu import cpu_sitter
from .lobby import Lobby
from .match import Match
from .refusal import Refusal
from .table import Table


class Rematches:
    def __init__(self, store: Store, lobby: Lobby) -> None:
        self._store = store
        self._lobby = lobby

    async def offer(self, table: Table, player_id: str) -> dict[str, Any]:
        match = table.match
        own = _seat(match, player_id)
        if not all(table.people[player] for player in match.people):
            raise Refusal("withdrawn", "The other player has left this server.")
        cpus = [seat for seat, sitter in enumerate(match.seats) if isinstance(sitter, Cpu)]
        await self._store.rematches.offer(match.id, [own, *cpus])
        rematch = await self._store.rematches.read(match.id)
        if len(rematch.offered) == len(match.seats) and rematch.game is None:
            old = match.header
            seats = tuple(cpu_sitter(sitter.level) if isinstance(sitter, Cpu) else sitter for sitter in match.seats)
            # Never rated: two who choose each other could pass points between them.
            header = self._lobby.header(old.opponent, seats, old.rules)
            header = header._replace(listed=old.listed, turn_seconds=old.turn_seconds)
            await self._lobby.create(header, self._store.rematches.claim(match.id))
        return await self._announce(match)

    async def decline(self, match: Match, player_id: str) -> dict[str, Any]:
        _seat(match, player_id)
        await self._store.rematches.clear(match.id)
        return await self._announce(match)

    async def news(self, table: Table) -> dict[str, Any] | None:
        if table.match.unplayed_refusal():
            return None
        return {"type": "rematch", **(await self._store.rematches.read(table.match.id))._asdict()}

    async def _announce(self, match: Match) -> dict[str, Any]:
        await self._store.games.nudge(match.id)
        return (await self._store.rematches.read(match.id))._asdict()


def _seat(match: Match, player_id: str) -> int:
    seat = match.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated", "Only the two players can agree on a rematch.")
    if refusal := match.unplayed_refusal():
        raise refusal
    return seat
