"""What a seat may ask for, and when. Whether the cards allow it is for the engine to say."""

from dataclasses import dataclass
from typing import NamedTuple

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from .changes import Deed, Forfeits, Moves, Undoes
from .sitting import Sitting


@dataclass(frozen=True, slots=True)
class Claims:
    """The game, from an opponent who has left."""

    opponent_absent: bool


class Action(NamedTuple):
    deed: Moves | Undoes | Forfeits | Claims
    id: str | None = None
    v: int | None = None
    """The version that the sender was looking at. One may resign or claim without."""
    after: str | None = None
    """The action that must have made that version."""


def allowed(action: Action, seat: int, sitting: Sitting, now: int) -> Deed:
    if sitting.status == "waiting":
        raise Refusal(Code.NOT_STARTED, "The game has not started: the other seat is still free.")
    # By the clock as well, since a closed day's seed is public even if the duty to end its games is late.
    if sitting.status == "over" or sitting.is_closed(now):
        raise Refusal(Code.GAME_OVER, "The game is over.")
    if isinstance(action.deed, Forfeits):
        return action.deed
    if isinstance(action.deed, Claims):
        if sitting.game.turn == seat or not action.deed.opponent_absent:
            raise Refusal(Code.CANNOT_CLAIM, "The other player must be to move, and gone for three minutes.")
        return Forfeits("abandon", loser=sitting.game.turn)
    if action.v != sitting.v:
        raise Refusal(Code.STALE, f"The game is at version {sitting.v}, not {action.v}.")
    last = sitting.last
    if action.after is not None and not (last and (last.seat, last.action) == (seat, action.after)):
        raise Refusal(Code.STALE, 'The action named in "after" did not make the current version.')
    if sitting.game.turn != seat:
        raise Refusal(Code.NOT_YOUR_TURN, "It is the other player's turn.")
    return action.deed
