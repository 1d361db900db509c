"""Taking a free seat, and withdrawing the offer of one."""

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..sitting.changes import Deed, Joins, Withdraws
from ..sitting.people import Person
from ..sitting.sitting import Sitting
from ..tables.table import Table


async def join(table: Table, player_id: str) -> int:
    def proposal(sitting: Sitting, _: int) -> tuple[int, Deed] | None:
        if not sitting.started and sitting.status == "over":
            raise Refusal(Code.WITHDRAWN, "This invitation was withdrawn, or has expired.")
        if player_id in sitting.people:
            return None
        if sitting.started:
            raise Refusal(Code.FULL, "Both seats are taken. You can watch.")
        if not sitting.kind.takes_invited:
            raise Refusal(Code.NOT_INVITED, 'This game waits for a stranger: ask for "anyone" to be paired.')
        return 1, Joins(player_id)

    await table.change(proposal)
    return table.sitting.seats.index(Person(player_id))


async def withdraw(table: Table, player_id: str) -> None:
    def proposal(sitting: Sitting, _: int) -> tuple[int, Deed] | None:
        if player_id not in sitting.people:
            raise Refusal(Code.NOT_SEATED, "Only its host can withdraw an invitation.")
        if sitting.started:
            raise Refusal(Code.STARTED, "Someone has joined, so the game is on.")
        return None if sitting.status == "over" else (0, Withdraws())

    await table.change(proposal)
