"""What each viewer of a game may do. A view lists it, so that no client works it out, and the routes hold to it."""

from collections.abc import Callable
from typing import TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.views import Ability
from .sitting import Sitting

_Rule: TypeAlias = Callable[[Sitting, int], bool]


def _is_host(sitting: Sitting, seat: int) -> bool:
    return sitting.seat_of(sitting.host) == seat


def may_seat_cpus(sitting: Sitting, seat: int) -> bool:
    return sitting.kind.takes_invited and _is_host(sitting, seat)


def _ends_it(sitting: Sitting, seat: int) -> bool:
    return _is_host(sitting, seat) and sitting.kind.ends_with_host


_WHILE_WAITING: dict[Ability, _Rule] = {
    "change_seat": lambda sitting, _: sitting.kind.takes_invited,
    "seat_cpu": may_seat_cpus,
    "withdraw": _ends_it,
    "leave": lambda sitting, seat: not _ends_it(sitting, seat),
}
_WHILE_PLAYING: dict[Ability, _Rule] = {
    "resign": lambda sitting, seat: seat not in sitting.forfeited,
    "call_off": lambda sitting, _: sitting.would_be_void,
    "hint": lambda sitting, seat: sitting.kind.has_hints and seat not in sitting.forfeited,
    "say": lambda sitting, _: sitting.kind.between_people,
}
_AFTERWARDS: dict[Ability, _Rule] = {
    "rematch": lambda sitting, _: sitting.started,
    "review": lambda sitting, _: sitting.started,
    "say": lambda sitting, _: sitting.started and sitting.kind.between_people,
}
_RULES = {"waiting": _WHILE_WAITING, "playing": _WHILE_PLAYING, "over": _AFTERWARDS}


def abilities(sitting: Sitting, seat: int | None) -> list[Ability]:
    if seat is None:
        return ["join"] if sitting.status == "waiting" and sitting.kind.takes_invited and sitting.has_open_seat else []
    return [ability for ability, allows in _RULES[sitting.status].items() if allows(sitting, seat)]


def seat_that_may(ability: Ability, sitting: Sitting, player_id: str, wanted: int | None = None) -> int:
    """For a hint, a review or a rematch. Otherwise it refuses, with the first cause."""
    if (seat := sitting.seat_of(player_id, wanted)) is None:
        raise Refusal(Code.NOT_SEATED, f"Only a game's own players can have a {ability}.")
    if ability in abilities(sitting, seat):
        return seat
    if ability == "hint" and not sitting.kind.has_hints:
        raise Refusal(Code.NO_HINTS, "This game allows no hints.")
    if ability == "hint":
        raise (
            Refusal(Code.GAME_OVER, "The game is over for you.")
            if sitting.started
            else Refusal(Code.NOT_STARTED, "The game has not started.")
        )
    raise sitting.unplayed_refusal() or Refusal(Code.FORBIDDEN, f"This game can have no {ability}.")
