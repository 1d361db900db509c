"""Ratings, for games between strangers under the default rules."""

from openskill.models import PlackettLuce

from ..database import Connection
from ..players.ratings import Rated, rating_of, set_rating
from ..players.results import credited
from ..tables.booking import Booking

STRANGERS = "strangers"

_MODEL = PlackettLuce()
_START = 1500
_POINTS_PER_MU = 20
NEW = Rated(_START, mu=_MODEL.mu, sigma=_MODEL.sigma)


def value_of(mu: float) -> int:
    """The model's mean, on the scale that players know from chess."""
    return _START + round((mu - _MODEL.mu) * _POINTS_PER_MU)


def after_game(before: list[Rated], winner: int | None, at: int) -> list[Rated]:
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in before]
    ranks = [float(winner not in (seat, None)) for seat in range(len(teams))]
    return [
        each.moved_to(value_of(new.mu), at, mu=new.mu, sigma=new.sigma)
        for each, (new,) in zip(before, _MODEL.rate(teams, ranks=ranks), strict=True)
    ]


def book_ratings(db: Connection, booking: Booking) -> None:
    sitting = booking.sitting
    if not (sitting.kind.rated and sitting.counts and sitting.game.result):
        return
    players = credited(db, sitting)
    before = [
        (seat in players and rating_of(db, players[seat], STRANGERS)) or NEW for seat in range(len(sitting.seats))
    ]
    after = after_game(before, sitting.game.result.winner, sitting.changed_at)
    for seat, player_id in players.items():
        booking.details[seat]["rating_change"] = after[seat].value - before[seat].value
        set_rating(db, player_id, STRANGERS, after[seat], public=True)
