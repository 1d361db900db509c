"""Starting the game that a player asks for."""

from spite_engine import Rules

from ..database import Database
from ..players.names import tidy_names
from ..players.store import companions
from ..protocol.requests import NewGame
from ..runtime.clock import Clock
from ..sitting.people import Cpu, Occupant, Person, Player
from ..tables.tables import Tables
from .strangers import Strangers


class NewGames:
    def __init__(self, database: Database, tables: Tables, strangers: Strangers, clock: Clock) -> None:
        self._database = database
        self._tables = tables
        self._strangers = strangers
        self._clock = clock

    async def start(self, player: Player, asked: NewGame) -> str:
        rules = asked.rules or Rules()
        header = self._tables.header(asked.opponent, await self._seats(player, asked, rules.seats), rules)
        header = header._replace(holder=player.id if asked.names else None)
        kind = header.kind
        listed = not (kind.takes_invited or header.holder) if asked.listed is None else asked.listed
        header = header._replace(listed=listed, turn_seconds=asked.turn_seconds)
        if asked.seed is not None:
            header = header._replace(seed=asked.seed, seeded=True)
        return await (self._strangers.find(player, header) if kind.is_search else self._tables.create(header))

    async def _seats(self, player: Player, asked: NewGame, size: int) -> tuple[Occupant | None, ...]:
        cpu = Cpu.latest(asked.level)
        if asked.names:
            names = tidy_names([name for name in asked.names if name is not None])
            people = iter(await self._database.write(companions, player, names, self._clock()))
            return tuple(cpu if name is None else Person(next(people)) for name in asked.names)
        other = cpu if asked.opponent == "cpu" else None
        return tuple(Person(player.id) if seat == asked.seat else other for seat in range(size))
