"""Many results, entered straight into a room's ledger."""

from spite_server.rooms import store
from spite_server.rooms.book import ledger
from spite_server.rooms.book.scoring import Result, ResultSeat
from spite_server.runtime.clock import wall_clock
from spite_server.runtime.ids import new_id


def add_results(node, room, count):
    """Between its first two members, who win by turns."""
    with node.database() as db:
        before = after = store.read_room(db, room.id)
        for number in range(count):
            seats = [ResultSeat(player=room.members[seat].id, won=seat == number % 2) for seat in (0, 1)]
            after = ledger.enter(db, after, Result(new_id(), wall_clock(), seats, 5 + number % 11))
        store.save_room(db, before, after)
