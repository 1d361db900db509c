"""What a game's result adds to its room's score and to its evening, in the same booking as all else."""

from spite_engine import points, winners

from ..sitting.sitting import Sitting
from ..store import Booking
from ..tables.booking import Credit, as_other
from .evening import Outcome
from .room import Member, Room, Scored
from .store import book_outcome, book_scored, read_for_booking


async def book_score(sitting: Sitting, _: dict[int, Credit], booking: Booking) -> None:
    room_id, game = sitting.kind.room, sitting.game
    if sitting.kind.round and game.result:
        winner, left = game.result.winner, [len(player.payoff) for player in game.players]
        outcome = Outcome(
            winner=winner, points=0 if winner is None else points(game, winner), payoff_left=left, at=sitting.changed_at
        )
        book_outcome(booking, sitting.kind.round, sitting.id, outcome)
    if room_id and sitting.started and sitting.counts and (room := await read_for_booking(booking, room_id)):
        book_scored(booking, room_id, *scored(room, sitting))


def scored(room: Room, sitting: Sitting) -> tuple[Room, Scored]:
    """A CPU, or someone who is no longer a member, scores nothing."""
    won = winners(sitting.game)
    gain = points(sitting.game, won[0]) if won else 0

    def has_won(member: Member) -> bool:
        return sitting.seat_of(member.id) in won

    members = [
        each.but(points=each.points + gain, wins=each.wins + 1) if has_won(each) else each for each in room.members
    ]
    champions = [each.id for each in members if has_won(each) and each.points >= room.match_target]
    entry = Scored(
        id=sitting.id,
        at=sitting.changed_at,
        match=room.match,
        seats=list(map(as_other, sitting.seats)),
        winners=won,
        points=gain,
        totals={each.id: each.points for each in members if each.id in sitting.people},
        champions=tuple(champions),
    )
    if champions:
        room = room.but(running_to=None)
        members = [each.but(points=0, matches=each.matches + (each.id in champions)) for each in members]
    return room.but(members=members, match=room.match + bool(champions), played=room.played + 1), entry
