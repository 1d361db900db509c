"""The last duty of a game: what its result means for its players, their ratings and the boards."""

from ..daily import runs, streaks
from ..lobby import ratings
from ..runtime.clock import SECOND
from ..sitting.changes import Cpu, Person
from ..sitting.days import day_after, starts
from ..sitting.sitting import Match
from ..store import Store, keys
from ..store.bookings import Booking
from ..store.standings import Kind, Outcome, PastGame, Run, Standing


async def book_result(store: Store, match: Match) -> None:
    while True:
        booking = store.booking(match.id, match.tag)
        played = match.started and bool(match.people)
        booking.close(match.header, match.seats, keys.GAME_KEPT if played else keys.UNPLAYED_KEPT)
        if played:
            standings = [await booking.standing_of(who.player) if type(who) is Person else None for who in match.seats]
            _credit_players(booking, match, standings)
        if await booking.write():
            return


def _credit_players(booking: Booking, match: Match, standings: list[Standing | None]) -> None:
    assert match.game.result
    skills = ratings.after_game([one.skill if one else None for one in standings], match.game.result.winner)
    for seat, (who, standing) in enumerate(zip(match.seats, standings, strict=True)):
        if not (isinstance(who, Person) and standing):
            continue
        past = _past_game(match, seat)
        if past.counted:
            standing = _tallied(standing, past)
        if match.header.rated and past.counted:
            rating = ratings.rating_of(skills[seat])
            past = past.model_copy(update={"rating_change": rating - ratings.rating_of(standing.skill)})
            standing = standing.model_copy(update={"skill": skills[seat]})
            if not ratings.is_provisional(skills[seat]):
                booking.rank_rating(who.player, rating)
        if match.header.day:
            standing = _credit_run(booking, match, match.header.day, who.player, standing)
        booking.credit(who.player, standing, past)


def _past_game(match: Match, seat: int) -> PastGame:
    assert match.game.result
    winner, reason = match.game.result
    kind: Kind = "daily" if match.header.day else match.header.opponent
    outcome: Outcome = "draw" if winner is None else "win" if winner == seat else "loss"
    other = match.seats[1 - seat]
    return PastGame(
        id=match.id,
        at=match.changed_at,
        kind=kind,
        outcome=outcome,
        reason=reason,
        turns=runs.own_turns(match.game, seat),
        level=other.level if isinstance(other, Cpu) else None,
        opponent=other.player if isinstance(other, Person) else None,
        counted=not (match.header.seeded or match.void),  # a known deal proves nothing
        day=match.header.day,
        void=match.void,
    )


def _tallied(standing: Standing, past: PastGame) -> Standing:
    tally = standing.tallies.get(past.kind, {})
    tally = tally | {past.outcome: tally.get(past.outcome, 0) + 1}
    return standing.model_copy(update={"tallies": standing.tallies | {past.kind: tally}})


def _credit_run(booking: Booking, match: Match, day: str, player_id: str, standing: Standing) -> Standing:
    game = match.game
    assert game.result
    run = Run(
        game=match.id,
        won=game.result.winner == runs.RACER,
        played_out=game.result.reason in ("payoff", "stock"),
        seconds=max(0, match.changed_at - match.header.at) // SECOND,
        payoff_left=len(game.players[runs.RACER].payoff),
        track=runs.track(game),
    )
    score = runs.score(run.won, len(run.track), run.seconds, run.payoff_left, match.changed_at - starts(day))
    if not run.played_out:
        booking.rank_run(player_id, day, run, score)
        return standing

    standing = streaks.with_day_played(standing, day)
    booking.rank_run(player_id, day, run.model_copy(update={"streak": streaks.streak_up_to(standing, day)}), score)
    last_day = standing.streaks[-1][1]
    # On tomorrow's board too, where it stands until that day ends. A streak that lapses is then simply not there.
    for alive_on in (last_day, day_after(last_day)):
        booking.rank_streak(player_id, alive_on, streaks.streak_on(standing, last_day))
    return standing
