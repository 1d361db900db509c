"""A rematch by agreement: the same seats, rules and clock, and a new seed."""

from typing import Any

from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..sitting.changes import Cpu
from ..sitting.sitting import Match
from ..store import Store
from ..tables.cpu import cpu_sitter
from ..tables.table import Table
from .lobby import Lobby
from .store import Rematch


class Rematches:
    def __init__(self, store: Store, lobby: Lobby, clock: Clock) -> None:
        self._store = store
        self._lobby = lobby
        self._clock = clock

    async def offer(self, table: Table, player_id: str) -> dict[str, Any]:
        match = table.match
        own = _seat(match, player_id)
        if not all(table.people[player] for player in match.people):
            raise Refusal("withdrawn", "The other player has left this server.")
        cpus = [seat for seat, sitter in enumerate(match.seats) if isinstance(sitter, Cpu)]
        others = [player for player in match.people if player != player_id]
        await self._store.rematches.offer(match.id, [own, *cpus], others, self._clock())
        rematch = await self._store.rematches.read(match.id)
        # For good, or their maker's return would leave two offers standing and no game.
        if lapsed := rematch.offers.keys() - {own, *await self._standing(match, rematch)}:
            await self._store.rematches.take_back(match.id, lapsed)
        elif len(rematch.offers) == len(match.seats) and rematch.game is None:
            old = match.header
            seats = tuple(cpu_sitter(sitter.level) if isinstance(sitter, Cpu) else sitter for sitter in match.seats)
            # Never rated: two who choose each other could pass points between them.
            header = self._lobby.header(old.opponent, seats, old.rules)
            header = header._replace(listed=old.listed, turn_seconds=old.turn_seconds)
            await self._lobby.create(header, self._store.rematches.claim(match.id))
        return await self._announce(match)

    async def decline(self, match: Match, player_id: str) -> dict[str, Any]:
        _seat(match, player_id)
        await self._store.rematches.take_back(match.id, range(len(match.seats)))
        return await self._announce(match)

    async def is_offered_to(self, table: Table, player_id: str) -> bool:
        match = table.match
        if match.unplayed_refusal() or not all(table.people.values()):
            return False
        offered = (await self._state(match))["offered"]
        return bool(offered) and match.seat_of(player_id) not in offered

    async def news(self, table: Table) -> dict[str, Any] | None:
        match = table.match
        if match.unplayed_refusal():
            return None
        rematch = await self._store.rematches.read(match.id)
        if match.header.turn_seconds and rematch.offers and not rematch.game:
            table.restless = True  # an offer may lapse, or may just have
            await self._store.players.nudge(match.people, match.id)
        return {"type": "rematch", "offered": await self._standing(match, rematch), "game": rematch.game}

    async def _standing(self, match: Match, rematch: Rematch) -> list[int]:
        """With a clock, only the offers of those who are still there: the game would be lost on time without them."""
        if rematch.game:
            return list(range(len(match.seats)))
        return [
            seat
            for seat, offered_at in sorted(rematch.offers.items())
            if not match.header.turn_seconds
            or await self._store.presence.still_there(match.id, seat, offered_at, self._clock())
        ]

    async def _state(self, match: Match) -> dict[str, Any]:
        rematch = await self._store.rematches.read(match.id)
        return {"offered": await self._standing(match, rematch), "game": rematch.game}

    async def _announce(self, match: Match) -> dict[str, Any]:
        await self._store.games.nudge(match.id)
        await self._store.players.nudge(match.people, match.id)
        return await self._state(match)


def _seat(match: Match, player_id: str) -> int:
    seat = match.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated", "Only the two players can agree on a rematch.")
    if refusal := match.unplayed_refusal():
        raise refusal
    return seat
