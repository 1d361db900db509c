"""What a game's result adds to its room's ledger and to its evening."""

from functools import reduce

from spite_engine import points, winners

from ..database import Connection
from ..players.results import Other
from ..tables.booking import Booking
from . import store
from .book import ledger
from .book.scoring import Result, ResultSeat
from .contests import EveningGame, RoomGame
from .evening import Outcome
from .room import Room


def book_score(db: Connection, booking: Booking) -> None:
    sitting = booking.sitting
    contest, game = sitting.header.contest, sitting.game
    if not (isinstance(contest, RoomGame) and game.result and (room := store.find_room(db, contest.room))):
        return
    won = winners(game)
    gain = points(game, won[0]) if won else 0
    if isinstance(contest, EveningGame) and (evening := store.evening_of(db, room.id, contest.evening)):
        left = [len(player.payoff) for player in game.players]
        outcome = Outcome(winner=game.result.winner, points=gain, payoff_left=left, at=sitting.changed_at)
        store.save_evening(db, room.id, evening.with_outcome(sitting.id, outcome))
    if sitting.counts:
        seats = [ResultSeat(**dict(Other.of(who)), won=seat in won) for seat, who in enumerate(sitting.seats)]
        result = Result(sitting.id, sitting.changed_at, seats, gain)
        if sitting.header.on_device:
            result = result._replace(on_device=True, written_by=sitting.header.holder or sitting.people[0])
        # Someone who was merged away while they played comes back as a former member, so that no win is lost.
        whole = reduce(Room.remembering, result.members, room)
        store.save_room(db, room, ledger.enter(db, whole, result))
