"""A rematch by agreement: the same seats, rules and clock, and a new seed."""

from ..protocol.answers import Rematch
from ..protocol.codes import Code
from ..protocol.messages import RematchMessage
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..sitting.abilities import seat_that_may
from ..sitting.people import Cpu, Person
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.news import Report
from ..tables.organisers import Organisers
from ..tables.table import Table
from ..tables.tables import Tables
from .store import Offers, RematchStore


class Rematches:
    def __init__(
        self, store: Store, offers: RematchStore, tables: Tables, organisers: Organisers, clock: Clock
    ) -> None:
        self._store = store
        self._offers = offers
        self._tables = tables
        self._organisers = organisers
        self._clock = clock

    async def offer(self, table: Table, player_id: str) -> Rematch:
        sitting = table.sitting
        seat_that_may("rematch", sitting, player_id)
        # Those who shared a device play again at the asker's, and so all agree at once.
        holder = sitting.lineup.holder and player_id
        own = sitting.seats_of(player_id)
        if _is_impossible(table):
            raise Refusal(Code.WITHDRAWN, "The other player has left this server.")
        old = sitting.header
        seats = tuple(Cpu.latest(who.level) if isinstance(who, Cpu) else who for who in sitting.seats)
        # Never rated: two who choose each other could pass points between them.
        usual = self._tables.header(old.opponent, seats, old.rules)._replace(
            listed=old.listed, turn_seconds=old.turn_seconds, holder=holder
        )
        async with self._organisers.of(old.contest).rematch(sitting, player_id, usual) as header:
            cpus = [seat for seat, occupant in enumerate(seats) if isinstance(occupant, Cpu)]
            others = [player for player in sitting.players if player != player_id]
            await self._offers.offer(sitting.id, [*own, *cpus], others, self._clock())
            rematch = await self._offers.read(sitting.id)
            awaited = {seat for seat in _awaited(table) if header.seats[seat]}
            # For good, or their maker's return would leave two offers standing and no game.
            if lapsed := rematch.offers.keys() - {*own, *await self._standing(sitting, rematch)}:
                await self._offers.take_back(sitting.id, lapsed)
            elif awaited <= rematch.offers.keys() and rematch.game is None:
                agreed = tuple(who if seat in rematch.offers else None for seat, who in enumerate(header.seats))
                await self._tables.create(header._replace(seats=agreed), self._offers.reservation(sitting.id))
        return await self._announce(sitting)

    async def decline(self, sitting: Sitting, player_id: str) -> Rematch:
        seat_that_may("rematch", sitting, player_id)
        await self._offers.take_back(sitting.id, range(len(sitting.seats)))
        return await self._announce(sitting)

    async def has_started(self, game_id: str) -> bool:
        return (await self._offers.read(game_id)).game is not None

    async def games_offered_to(self, player_id: str) -> list[str]:
        """In which an offer may still stand."""
        return await self._offers.offered_to(player_id)

    async def is_offered_to(self, game_id: str, player_id: str) -> bool:
        tables = await self._tables.open_sound([game_id] if (await self._offers.read(game_id)).offers else [])
        if not tables or _is_impossible(tables[0]):
            return False
        sitting = tables[0].sitting
        offered = (await self._state(sitting))["offered"]
        return bool(offered) and sitting.seat_of(player_id) not in offered

    async def report(self, table: Table) -> Report | None:
        sitting = table.sitting
        if sitting.status != "over":
            return None
        rematch = await self._offers.read(sitting.id)
        may_lapse = bool(sitting.kind.has_live_clock and rematch.offers and not rematch.game)
        if may_lapse:
            await self._store.profiles.announce(sitting.people, sitting.id)
        offered = [] if _is_impossible(table) else await self._standing(sitting, rematch)
        news: RematchMessage = {"type": "rematch", "offered": offered, "game": rematch.game}
        if next_id := rematch.game or await self._store.games.next_game(sitting.id):
            news["next"] = next_id
        return Report(news, changing=may_lapse) if sitting.started or next_id else None

    async def _standing(self, sitting: Sitting, rematch: Offers) -> list[int]:
        """With a live clock, only the offers of those who are still there, or they would lose it on time."""
        if rematch.game:
            return list(range(len(sitting.seats)))
        return [
            seat
            for seat, offered_at in sorted(rematch.offers.items())
            if not sitting.kind.has_live_clock
            or isinstance(sitting.seats[seat], Cpu)
            or await self._store.presence.still_there(sitting.id, seat, offered_at, self._clock())
        ]

    async def _state(self, sitting: Sitting) -> Rematch:
        rematch = await self._offers.read(sitting.id)
        return {"offered": await self._standing(sitting, rematch), "game": rematch.game}

    async def _announce(self, sitting: Sitting) -> Rematch:
        await self._store.games.announce(sitting.id)
        await self._store.profiles.announce(sitting.people, sitting.id)
        return await self._state(sitting)


def _awaited(table: Table) -> set[int]:
    """Nobody waits for someone who has left a larger table: unless they ask too, their seat will be free."""
    sitting = table.sitting
    there = {seat for seat, who in enumerate(sitting.seats) if isinstance(who, Person) and table.people[who.player]}
    return there - sitting.lineup.stood_in


def _is_impossible(table: Table) -> bool:
    return len(table.sitting.seats) == 2 and not all(table.people[player] for player in table.sitting.people)
