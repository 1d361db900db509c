"""The CPU players. Each is a function of one seat's view alone: it keeps no memory and sees no hidden card.

Scores are whole numbers and budgets count positions, so a view gets the same move on every machine.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..moves import Move
from . import easy, expert, hard, medium
from .discarding import tidiest_discard
from .observation import Observation
from .search import forced_plays


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    version: int
    """Rises whenever any of the level's moves changes, since records name the version that played."""
    _strategy: Callable[[Observation], Move]

    def choose(self, view: Mapping[str, object]) -> Move:
        """The next move of the seat to move. Anything but that seat's view of a game in play raises `Malformed`."""
        return self._strategy(Observation.of(view))


_RELEASED = (
    Level("easy", 1, easy.choose),
    Level("medium", 1, medium.choose),
    Level("hard", 1, hard.choose),
    Level("expert", 1, expert.choose),
)
"""Every version that was ever released, oldest first. None may go: records name them, and would lose their proof."""

LEVELS: Mapping[str, Level] = MappingProxyType({level.name: level for level in _RELEASED})
"""The latest of each."""

STAND_IN = LEVELS["medium"]
"""It plays for a person who has left a game of more than two seats."""


def clock_move(view: Mapping[str, object]) -> Move:
    """The next move of a mover whose time has run out: a forced card while there is one, then the tidiest discard."""
    seen = Observation.of(view)
    forced = forced_plays(seen)
    return seen.move(forced[0] if forced else tidiest_discard(seen.position))


def find_level(name: str, version: int | None) -> Level | None:
    return next((level for level in _RELEASED if (level.name, level.version) == (name, version)), None)
