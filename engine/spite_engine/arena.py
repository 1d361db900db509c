"""Games between two agents, and what their results say about which is the stronger."""

from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple, Self, TypeAlias

from .errors import IllegalMove
from .moves import Move
from .results import winners
from .rules import play
from .state import Game
from .views import agent_view

Agent: TypeAlias = Callable[[Mapping[str, object]], Move]

CONFIDENCE = 0.95


class Foul(IllegalMove):
    """An agent's illegal move."""

    def __init__(self, game: Game, move: Move, reason: IllegalMove) -> None:
        super().__init__(f"{move.source} to {move.target} in turn {game.turns}: {reason}")
        self.seat = game.turn


def play_out(game: Game, agents: Sequence[Agent]) -> Game:
    """Play to the end, with one agent for each seat."""
    while not game.result:
        move = agents[game.turn](agent_view(game))
        try:
            game, _ = play(game, *move)
        except IllegalMove as reason:
            raise Foul(game, move, reason) from None
    return game


def share(game: Game, seat: int) -> float:
    """1 for a win. A draw is shared by all the teams, so it counts half where there are two."""
    won = winners(game)
    return float(seat in won) if won else 1 / len(game.rules.teams)


class Score(NamedTuple):
    wins: int
    losses: int
    draws: int
    share: float
    """From 0 to 1."""
    low: float
    high: float

    @classmethod
    def of(cls, deals: Sequence[Sequence[float]]) -> Self:
        """From one agent's share of each deal's games.

        A deal is one sample, since its games share their luck. Two won and two lost deals are added for the interval
        (as Agresti and Coull do), so that a short or one-sided match does not pass for certain.
        """
        games = [each for deal in deals for each in deal]
        samples = [*map(fmean, deals), 0, 0, 1, 1]
        middle = fmean(samples)
        margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * (pvariance(samples) / len(samples)) ** 0.5
        low, high = max(0.0, middle - margin), min(1.0, middle + margin)
        wins, losses = games.count(1), games.count(0)
        return cls(wins, losses, len(games) - wins - losses, fmean(games), low, high)
