"""Games between two agents, and what their results say about which is the stronger."""

from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple, Self, TypeAlias

from .errors import IllegalMove
from .moves import Move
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


def points(game: Game, seat: int) -> float:
    """1 for a win, a half for a draw."""
    winner = game.result.winner if game.result else None
    return 0.5 if winner is None else float(winner == seat)


class Score(NamedTuple):
    wins: int
    losses: int
    draws: int
    share: float
    """Of the points, from 0 to 1."""
    low: float
    high: float

    @classmethod
    def of(cls, deals: Sequence[Sequence[float]]) -> Self:
        """From one agent's points in each deal's games.

        A deal is one sample, since its games share their luck. Two won and two lost deals are added for the interval
        (as Agresti and Coull do), so that a short or one-sided match does not pass for certain.
        """
        games = [each for deal in deals for each in deal]
        samples = [*map(fmean, deals), 0, 0, 1, 1]
        middle = fmean(samples)
        margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * (pvariance(samples) / len(samples)) ** 0.5
        low, high = max(0.0, middle - margin), min(1.0, middle + margin)
        return cls(games.count(1), games.count(0), games.count(0.5), fmean(games), low, high)
