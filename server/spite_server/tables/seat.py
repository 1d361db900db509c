"""A seat at a table. A person's socket and the CPU each hold one, and can do nothing but look and act through it."""

from collections.abc import Mapping
from typing import NamedTuple

from spite_engine import agent_view

from ..sitting.actions import Action, allowed, may_return
from ..sitting.changes import Effect, Returns
from ..sitting.sitting import Sitting
from .audience import Viewer
from .table import Table


class Seat(NamedTuple):
    table: Table
    number: int

    def look(self) -> tuple[int, Mapping[str, object]]:
        """The version, and what a program in this seat is handed when it is to move."""
        sitting = self.table.sitting
        assert sitting.game.turn == self.number
        return sitting.v, agent_view(sitting.game)

    async def act(self, action: Action, sender: Viewer | None = None) -> int | None:
        """Stores the action and gives `None`; or, if it was stored before, gives the version that it made then."""

        table, seat = self

        def proposal(sitting: Sitting, now: int) -> tuple[int, Effect] | None:
            return None if table.version_made_by(seat, action.id) else (seat, allowed(action, seat, sitting, now))

        return None if await table.change(proposal, action.id, sender) else table.version_made_by(seat, action.id)

    async def take_back(self) -> None:
        """From the stand-in, if it was only keeping it. A move that it is thinking about is then stale."""
        await self.table.change(
            lambda sitting, _: (self.number, Returns()) if may_return(sitting, self.number) else None
        )
