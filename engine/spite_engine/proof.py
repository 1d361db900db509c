"""The proof that a CPU never looked: each of its moves is worked out again from its seat's view alone."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from .agents import Level, find_level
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
        name, version = player.get("cpu"), whole(player.get("cpu_version"))
        if name is None:
            return None
        if not isinstance(name, str):
            raise BadRecord(f'"cpu" must be the name of a level or null, not {quoted(name)}')
        if version is not None and type(version) is not int:
            raise BadRecord(f'"cpu_version" must be a whole number or null, not {quoted(version)}')
        return cls(name.strip().lower(), version)

    @property
    def level(self) -> Level | None:
        """The very player, if this release has it."""
        return find_level(self.name, self.version)

    def check(self, game: Game, move: Move, by: object) -> None:
        if by is not None:
            raise BadRecord(f"it is marked as made by {quoted(by)}, but a CPU makes all its own moves")
        if self.level and (own := self.level.choose(agent_view(game))) != move:
            raise BadRecord(
                f"the record has {move.source} to {move.target}, but from this seat's view"
                f" {self.name} (version {self.version}) plays {own.source} to {own.target}"
            )
