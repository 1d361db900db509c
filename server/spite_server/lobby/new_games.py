"""Starting the game that a player asks for."""

from spite_engine import Rules

from ..protocol.requests import NewGame
from ..sitting.people import Cpu, Person, Player
from ..tables.tables import Tables
from .strangers import Strangers


class NewGames:
    def __init__(self, tables: Tables, strangers: Strangers) -> None:
        self._tables = tables
        self._strangers = strangers

    async def start(self, player: Player, asked: NewGame) -> str:
        own, other = Person(player.id), Cpu.latest(asked.level) if asked.opponent == "cpu" else None
        rules = asked.rules or Rules()
        seats = tuple(own if seat == asked.seat else other for seat in range(rules.seats))
        header = self._tables.header(asked.opponent, seats, rules)
        kind = header.kind
        listed = not kind.takes_invited if asked.listed is None else asked.listed
        header = header._replace(listed=listed, turn_seconds=asked.turn_seconds)
        if asked.seed is not None:
            header = header._replace(seed=asked.seed, seeded=True)
        return await (self._strangers.find(player, header) if kind.is_search else self._tables.create(header))
