"""The hooks by which a feature takes part in the games of its contests. A game with none has the defaults here."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

from ..protocol.refusal import Refusal
from ..sitting.changes import Header
from ..sitting.contests import Contest
from ..sitting.sitting import Sitting
from .table import Table


class Organiser:
    async def secrecy(self, sitting: Sitting) -> Refusal | None:
        """Why the game's deal is secret even after its end, if it is: because others are still playing it."""
        return None

    async def may_see(self, sitting: Sitting, player_id: str | None) -> bool:
        """Whether someone who has no seat may look at the game all the same, while its deal is secret."""
        return False

    @asynccontextmanager
    async def seating(self, sitting: Sitting, player_id: str) -> AsyncIterator[None]:
        """Around a change to who sits at a game that waits. It may refuse."""
        yield

    @asynccontextmanager
    async def rematch(self, sitting: Sitting, player_id: str, usual: Header) -> AsyncIterator[Header]:
        """Around the offer of a rematch. It refuses, or gives the new header, less any who may not play."""
        yield usual

    async def present(self, contest: Contest | None) -> set[str]:
        """The players who count as being at its games without having them open."""
        return set()

    async def awaited(self, sitting: Sitting) -> tuple[list[str], str]:
        """Whom to call to a game that waits, and a name for the occasion. Nobody is called twice for one occasion."""
        return [], ""

    def watching(self, table: Table) -> AbstractContextManager[None]:
        """For as long as the table has viewers on this node."""
        return nullcontext()


class Organisers:
    def __init__(self) -> None:
        self._by_contest: dict[type[Contest], Organiser] = {}
        self._usual = Organiser()

    def add(self, organisers: Mapping[type[Contest], Organiser]) -> None:
        self._by_contest |= organisers

    def of(self, contest: Contest | None) -> Organiser:
        return self._by_contest[type(contest)] if contest else self._usual
