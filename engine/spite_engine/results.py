"""Who has won a game, and what that scores."""

from .house_rules import fewest
from .state import Game, Reason, Result

WIN_POINTS = 5


def decide(game: Game, reason: Reason) -> Game:
    """End the game for the team with the fewest pay-off cards, of those with a seat still in it. A shared lead draws.

    So if a team that has forfeited plays its last card, the win passes to the best of the others. When the stock has
    run out, the house rules say whether anyone wins.
    """
    left = {seats[0]: _cards_left(game, team) for team in game.rules.teams if (seats := _still_in(game, team))}
    winner = game.rules.stock_out_winner(left) if reason == "stock" else fewest(left)
    return game._replace(result=Result(winner, reason), undone=None)


def winners(game: Game) -> tuple[int, ...]:
    """The seats that have won, in order: the winning team, less a partner who forfeited."""
    if game.result is None or game.result.winner is None:
        return ()
    return _still_in(game, game.rules.team(game.result.winner))


def points(game: Game, seat: int) -> int:
    """For a win: 5, plus the opponents' pay-off cards, less the team's own, and never under 5. Otherwise 0."""
    if seat not in winners(game):
        return 0
    own = _cards_left(game, game.rules.team(seat))
    theirs = sum(len(player.payoff) for player in game.players) - own
    return WIN_POINTS + max(theirs - own, 0)


def _still_in(game: Game, team: tuple[int, ...]) -> tuple[int, ...]:
    out = {each.seat for each in game.forfeits}
    return tuple(seat for seat in team if seat not in out)


def _cards_left(game: Game, team: tuple[int, ...]) -> int:
    return sum(len(game.players[seat].payoff) for seat in team)
