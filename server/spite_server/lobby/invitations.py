"""A game that waits: taking its seats, leaving them, and withdrawing the offer of them."""

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..sitting.abilities import abilities, may_seat_cpus
from ..sitting.actions import leaving
from ..sitting.changes import Effect, Frees, Joins, SeatsCpu, Withdraws
from ..sitting.people import Cpu, Person
from ..sitting.sitting import Sitting
from ..tables.table import Table


async def join(table: Table, player_id: str, wanted: int | None) -> int:
    def proposal(sitting: Sitting, _: int) -> tuple[int, Effect] | None:
        _expect_not_withdrawn(sitting)
        own = sitting.seat_of(player_id)
        if own is not None and (wanted in (None, own) or sitting.started):
            return None
        if not (sitting.started or sitting.kind.takes_invited):
            raise Refusal(Code.NOT_INVITED, 'This game waits for a stranger: ask for "anyone" to be paired.')
        kept = sitting.kept_seats
        seat = _free_seat(sitting, kept.index(player_id) if wanted is None and player_id in kept else wanted)
        if own is None and player_id not in kept and not sitting.has_open_seat:
            raise Refusal(Code.NOT_INVITED, "This game's free seats are kept for others.")
        return seat, Joins(player_id)

    await table.change(proposal)
    return table.sitting.seats.index(Person(player_id))


async def add_cpu(table: Table, player_id: str, wanted: int | None, cpu: Cpu, host_away: bool) -> int:
    seat = 0

    def proposal(sitting: Sitting, _: int) -> tuple[int, Effect]:
        nonlocal seat
        _expect_host(sitting, player_id, host_away)
        return (seat := _free_seat(sitting, wanted)), SeatsCpu(cpu.level, cpu.version)

    await table.change(proposal)
    return seat


async def remove_cpu(table: Table, player_id: str, wanted: int | None, host_away: bool) -> int:
    """By default, the one in the highest seat."""
    seat = 0

    def proposal(sitting: Sitting, _: int) -> tuple[int, Effect]:
        nonlocal seat
        _expect_host(sitting, player_id, host_away)
        _expect_not_started(sitting)
        cpus = [at for at, who in enumerate(sitting.seats) if isinstance(who, Cpu) and wanted in (None, at)]
        if not cpus:
            raise Refusal(Code.BAD_REQUEST, f"seat: no CPU sits {'here' if wanted is None else f'in seat {wanted}'}")
        return (seat := cpus[-1]), Frees()

    await table.change(proposal)
    return seat


async def withdraw(table: Table, player_id: str) -> None:
    """The host ends the invitation. Anyone else only gets up, and at some kinds of game so does the host."""

    def proposal(sitting: Sitting, _: int) -> tuple[int, Effect] | None:
        if (seat := sitting.seat_of(player_id)) is None:
            raise Refusal(Code.NOT_SEATED, "You have no seat in this game.")
        _expect_not_started(sitting)
        ends_it = "withdraw" in abilities(sitting, seat)
        return (seat, Withdraws()) if ends_it else leaving(sitting, player_id)

    await table.change(proposal)


def _free_seat(sitting: Sitting, wanted: int | None) -> int:
    if wanted is not None and wanted >= len(sitting.seats):
        raise Refusal(Code.BAD_REQUEST, f"seat: this game has seats 0 to {len(sitting.seats) - 1}")
    if sitting.started:
        raise Refusal(Code.FULL, "All seats are taken. You can watch.")
    if wanted is not None and sitting.seats[wanted]:
        raise Refusal(Code.FULL, f"Seat {wanted} is taken.")
    return sitting.seats.index(None) if wanted is None else wanted


def _expect_host(sitting: Sitting, player_id: str, host_away: bool) -> None:
    """A game that no longer waits is refused as such, and only to someone who could have asked before."""
    seat = sitting.seat_of(player_id)
    if seat is None or not (host_away or may_seat_cpus(sitting, seat)):
        raise Refusal(Code.FORBIDDEN, "Only the host of an invitation can add or remove a CPU.")
    _expect_not_withdrawn(sitting)


def _expect_not_withdrawn(sitting: Sitting) -> None:
    if not sitting.started and sitting.status == "over":
        raise Refusal(Code.WITHDRAWN, "This invitation was withdrawn, or has expired.")


def _expect_not_started(sitting: Sitting) -> None:
    if sitting.started:
        raise Refusal(Code.STARTED, "All seats are taken, so the game is on.")
