"""What a seat may ask for, and when. Whether the cards allow it is for the engine to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.views import Withdrawal
from .changes import CallsStandIn, Effect, Forfeits, Frees, Inherits, Moves, Undoes, Withdraws
from .people import Person
from .sitting import Sitting


@dataclass(frozen=True, slots=True)
class Claims:
    """Against a mover who has left: the game, or with more than two seats, their stand-in."""

    absent_at: Sequence[int | None]
    """For each seat whose player has gone, from when they count as absent."""


class Action(NamedTuple):
    effect: Moves | Undoes | Forfeits | Claims
    id: str | None = None
    v: int | None = None
    """The version that the sender was looking at. One may resign or claim without."""
    after: str | None = None
    """The action that must have made that version."""


def allowed(action: Action, seat: int, sitting: Sitting, now: int) -> Effect:
    effect, game = action.effect, sitting.game
    if sitting.status == "waiting":
        raise Refusal(Code.NOT_STARTED, "The game has not started: a seat is still free.")
    # By the clock as well, since its seed may be public by then, even if the duty to end it is late.
    if sitting.status == "over" or sitting.is_closed(now):
        raise Refusal(Code.GAME_OVER, "The game is over.")
    if game.forfeits and seat in sitting.forfeited and not _is_stand_ins(effect):
        raise Refusal(Code.NOT_SEATED, "You have left this game, and a stand-in plays your seat.")
    if isinstance(effect, Forfeits):
        return effect
    if isinstance(effect, Claims):
        if sitting.kind.claim_wait is None:
            raise Refusal(Code.CANNOT_CLAIM, "This game waits for its players, so nobody can claim it.")
        if game.turn == seat or (claim_at(sitting, effect.absent_at) or now + 1) > now:
            wait = ", and the game must have stood still for a day" * bool(sitting.kind.claim_wait)
            raise Refusal(Code.CANNOT_CLAIM, f"Another player must be to move, and gone for three minutes{wait}.")
        return Forfeits("abandon", loser=game.turn) if len(sitting.seats) == 2 else CallsStandIn(game.turn)
    if action.v != sitting.v:
        raise Refusal(Code.STALE, f"The game is at version {sitting.v}, not {action.v}.")
    last = sitting.last
    if action.after is not None and not (last and (last.seat, last.action) == (seat, action.after)):
        raise Refusal(Code.STALE, 'The action named in "after" did not make the current version.')
    if game.turn != seat:
        raise Refusal(Code.NOT_YOUR_TURN, "It is another player's turn.")
    if seat in sitting.lineup.stood_in and not _is_stand_ins(effect):
        raise Refusal(Code.NOT_YOUR_TURN, "The stand-in has your seat for the moment.")
    return effect


def claim_at(sitting: Sitting, absent_at: Sequence[int | None]) -> int | None:
    """From when the mover may be claimed against, if they stay away."""
    gone, wait = absent_at[sitting.game.turn], sitting.kind.claim_wait
    if gone is None or wait is None or sitting.status != "playing" or not isinstance(sitting.mover, Person):
        return None
    return max(gone, sitting.changed_at + wait) if wait else gone


def leaving(sitting: Sitting, player_id: str) -> tuple[int, Effect] | None:
    """For good, if they are still in the game. One that waits goes on waiting for the others."""
    seat = sitting.seat_of(player_id)
    if seat is None or player_id not in sitting.contenders or sitting.status == "over":
        return None
    if sitting.lineup.holder:
        return seat, Withdraws("left")  # its device goes, and none of its people has lost
    return seat, Forfeits("resign") if sitting.started else Frees() if len(sitting.people) > 1 else Withdraws("left")


def inheriting(old: str, heir: str, sitting: Sitting, _now: int) -> tuple[int, Effect] | None:
    """If it is a game that the heir could have sat down at: not one that the server seated."""
    is_free = heir not in sitting.people and sitting.kind.may_be_void and not sitting.kind.is_search
    is_there = old in (*sitting.people, *sitting.players) and sitting.status != "over"
    return (sitting.seat_of(old) or 0, Inherits(heir, old)) if is_free and is_there else None


def withdrawing(cause: Withdrawal, sitting: Sitting, _now: int) -> tuple[int, Effect] | None:
    return (0, Withdraws(cause)) if sitting.status == "waiting" else None


def may_return(sitting: Sitting, seat: int) -> bool:
    """Whether the stand-in has this seat only until its player is back."""
    return seat in sitting.lineup.stood_in and sitting.status == "playing" and seat not in sitting.forfeited


def _is_stand_ins(effect: object) -> bool:
    return isinstance(effect, Moves) and effect.by == "stand_in"
