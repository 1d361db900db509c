"""The proof that a CPU never looked: each of its moves is worked out again from its seat's view alone."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from .agents import STAND_IN, Level, find_level
from .errors import BadRecord, quoted, whole
from .moves import Move
from .state import Game
from .views import agent_view


class RecordedCpu(NamedTuple):
    """What a record claims of a seat."""

    name: str
    version: int | None

    @classmethod
    def of(cls, player: Mapping[str, object]) -> Self | None:
        name = player.get("cpu")
        if name is None:
            return None
        if not isinstance(name, str):
            raise BadRecord(f'"cpu" must be the name of a level or null, not {quoted(name)}')
        return cls(name.strip().lower(), _version(player, "cpu_version"))

    @classmethod
    def standing_in(cls, record: Mapping[str, object]) -> Self:
        return cls(STAND_IN.name, _version(record, "stand_in_version"))

    @property
    def level(self) -> Level | None:
        """The very player, if this release has it."""
        return find_level(self.name, self.version)

    def check(self, game: Game, move: Move) -> None:
        if self.level and (own := self.level.choose(agent_view(game))) != move:
            raise BadRecord(
                f"the record has {move.source} to {move.target}, but from this seat's view"
                f" {self.name} (version {self.version}) plays {own.source} to {own.target}"
            )


def prove(game: Game, move: Move, by: object, cpu: RecordedCpu | None, stand_in: RecordedCpu) -> None:
    """Hold a move to whoever the record says made it. `cpu` is the mover's level, unless that is a person."""
    if cpu:
        if by is not None:
            raise BadRecord(f"it is marked as made by {quoted(by)}, but a CPU makes all its own moves")
        cpu.check(game, move)
    elif by == "stand_in":
        stand_in.check(game, move)
    elif any(each.seat == game.turn for each in game.forfeits):
        raise BadRecord("this seat has forfeited, but the move is not marked as the stand-in's")


def _version(data: Mapping[str, object], field: str) -> int | None:
    version = whole(data.get(field))
    if version is not None and type(version) is not int:
        raise BadRecord(f'"{field}" must be a whole number or null, not {quoted(version)}')
    return version
