"""Who sits where in a room's next game."""

from collections.abc import Collection, Sequence

from ..sitting.people import Cpu, Occupant, Person


def line_up(last: Sequence[Occupant], size: int, members: Collection[str]) -> list[Occupant | None]:
    """A larger table stays as it was last time, so that teams and CPUs last until someone changes them."""
    stays = [who if isinstance(who, Cpu) or who.player in members else None for who in last]
    people = sum(isinstance(who, Person) for who in stays)
    return stays if len(last) == size > 2 and people > 1 else [None] * size


def seat_for(player_id: str, seats: Sequence[Occupant | None], usual: Sequence[Occupant | None]) -> int:
    """Their usual seat if it is free, and otherwise one that is nobody's."""
    free = [seat for seat, who in enumerate(seats) if who is None]
    return min(free, key=lambda seat: (usual[seat] != Person(player_id), isinstance(usual[seat], Person)))


def seated(people: Sequence[str], usual: Sequence[Occupant | None]) -> list[Occupant | None]:
    """The usual CPUs keep their seats, as far as these people leave them any."""
    seats: list[Occupant | None] = [None] * len(usual)
    for player_id in sorted(people, key=lambda player_id: Person(player_id) not in usual):
        free = [seat for seat, who in enumerate(seats) if who is None]
        seats[min(free, key=lambda seat: (usual[seat] != Person(player_id), isinstance(usual[seat], Cpu)))] = Person(
            player_id
        )
    return [who or (before if isinstance(before, Cpu) else None) for who, before in zip(seats, usual, strict=True)]
