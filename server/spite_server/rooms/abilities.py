"""What each member of a room may do. Its view lists it, and the routes hold to it."""

from collections.abc import Container

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.rooms import RoomAbility
from .evening import Evening
from .room import Room


def abilities(
    room: Room, member_id: str, now: int, evening: Evening | None = None, here: Container[str] = ()
) -> list[RoomAbility]:
    """`evening` is the room's latest, and `here` those who have the room open."""
    is_host, manages = member_id == room.host, room.is_run_by(member_id)
    is_round_on = evening is not None and not evening.is_between_rounds
    allowed: dict[RoomAbility, bool] = {
        "deal": not is_round_on,
        "manage": manages,
        "hand_over": is_host,
        "name_cohosts": is_host,
        "take_over": not is_host and room.is_host_away(now),
        "start_evening": manages and not is_round_on,
        "run_evening": manages
        or (evening is not None and evening.waits_for_host(now, host_here=room.is_run_from(here))),
    }
    return [ability for ability, is_so in allowed.items() if is_so]


def may_strike(room: Room, member_id: str, written_by: str | None) -> bool:
    """Or restore, a result."""
    return member_id == written_by or room.is_run_by(member_id)


def expect_able(ability: RoomAbility, allowed: Container[RoomAbility]) -> None:
    if ability not in allowed:
        raise Refusal(Code.FORBIDDEN, "Only the room's host can do that.")
