"""A seat at a table. A person's socket and the CPU each hold one, and can do nothing but look and act through it."""

from collections.abc import Mapping
from typing import NamedTuple

from spite_engine import agent_view

from ..protocol.refusal import Refusal
from ..sitting.changes import Deed, Forfeits, Moves, Undoes
from ..sitting.days import closes
from ..sitting.sitting import Match
from .audience import Viewer
from .table import Table


class Claims(NamedTuple):
    """The game, from an opponent who has left."""

    opponent_absent: bool


class Action(NamedTuple):
    deed: Moves | Undoes | Forfeits | Claims
    id: str | None = None
    v: int | None = None
    """The version that the sender was looking at. One may resign or claim without."""
    after: str | None = None
    """The action that must have made that version."""


class Seat(NamedTuple):
    table: Table
    number: int

    def look(self) -> tuple[int, Mapping[str, object]]:
        """The version, and what a program in this seat is handed when it is to move."""
        match = self.table.match
        assert match.game.turn == self.number
        return match.v, agent_view(match.game)

    async def act(self, action: Action, sender: Viewer | None = None) -> int | None:
        """Stores the action and gives `None`; or, if it was stored before, gives the version that it made then."""

        def earlier() -> int | None:
            return None if action.id is None else self.table.version_made_by(self.number, action.id)

        def judge(match: Match, now: int) -> tuple[int, Deed] | None:
            return None if earlier() else (self.number, self._allowed(action, match, now))

        return None if await self.table.change(judge, action.id, sender) else earlier()

    def _allowed(self, action: Action, match: Match, now: int) -> Deed:
        if match.status == "waiting":
            raise Refusal("not_started", "The game has not started: the other seat is still free.")
        # By the clock as well, since a closed day's seed is public even if the duty to end its games is late.
        if match.status == "over" or (match.header.day and now >= closes(match.header.day)):
            raise Refusal("game_over", "The game is over.")
        if isinstance(action.deed, Forfeits):
            return action.deed
        if isinstance(action.deed, Claims):
            if match.game.turn == self.number or not action.deed.opponent_absent:
                raise Refusal("cannot_claim", "The other player must be to move, and gone for three minutes.")
            return Forfeits("abandon", loser=match.game.turn)
        if action.v != match.v:
            raise Refusal("stale", f"The game is at version {match.v}, not {action.v}.")
        last = match.last
        if action.after is not None and not (last and (last.seat, last.action) == (self.number, action.after)):
            raise Refusal("stale", 'The action named in "after" did not make the current version.')
        if match.game.turn != self.number:
            raise Refusal("not_your_turn", "It is the other player's turn.")
        return action.deed
