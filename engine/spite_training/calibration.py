"""Compares the coach's chances with the results of fresh games: `python -m spite_training.calibration`."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

import click
import numpy as np
from tqdm import trange

from spite_engine import LEVELS, Rules, deal, winners
from spite_engine.arena import play_out
from spite_engine.coach.chances import chance
from spite_engine.coach.reviews import best, turns_of
from spite_engine.house_rules import BARRABLE

PAIRINGS = list(product(LEVELS.values(), repeat=2))
SAMPLED = 4
"""One turn in so many is judged. Neighbouring turns say much the same."""
BANDS = 10


class Forecast(NamedTuple):
    log_odds: float
    won: bool


def forecasts(seed: str, number: int) -> Iterator[Forecast]:
    """Of one game. Every pairing of levels has its turn, and half of the games have random house rules."""
    luck = Random(f"{seed}:{number}")
    house_rules = Rules(
        payoff=luck.randint(5, 26),
        centre_piles=luck.choice((3, 4)),
        jokers=luck.random() < 0.5,
        wild_barred=tuple(rank for rank in BARRABLE if luck.random() < 0.3),
        stock_out=luck.choice(("draw", "fewest")),
    )
    agents = [level.choose for level in PAIRINGS[number % len(PAIRINGS)]]
    game = play_out(deal(f"{seed}:{number}", luck.choice((Rules(), house_rules))), agents)
    for seat in range(game.rules.seats):
        for turn in turns_of(game, seat)[luck.randrange(SAMPLED) :: SAMPLED]:
            yield Forecast(best(turn[0][0]).log_odds, seat in winners(game))


def fit(found: list[Forecast]) -> tuple[float, float]:
    """The slope and offset that make the results likeliest, by Newton's method."""
    inputs, won = np.array([(each.log_odds, 1) for each in found]), np.array([each.won for each in found])
    weights = np.zeros(2)
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(inputs.T * chances * (1 - chances) @ inputs + np.eye(2), inputs.T @ (won - chances))
    return float(weights[0]), float(weights[1])


def report(found: list[Forecast]) -> str:
    said, won = np.array([chance(each.log_odds) for each in found]), np.array([each.won for each in found])
    bands = np.minimum((said * BANDS).astype(int), BANDS - 1)
    rows = [(said[bands == band].mean(), won[bands == band].mean(), sum(bands == band)) for band in np.unique(bands)]
    gaps = [abs(forecast - result) for forecast, result, _ in rows]
    mean_gap = np.average(gaps, weights=[turns for _, _, turns in rows])
    return "\n".join(
        [
            " Said    Won  Turns",
            *(f"{forecast:5.0%}  {result:5.0%}  {turns:5}" for forecast, result, turns in rows),
            f"Off by {100 * mean_gap:.1f} points on average, and by {100 * max(gaps):.1f} at most",
            "Best fit to these games: SLOPE, OFFSET = {:.2f}, {:.2f}".format(*fit(found)),
        ]
    )


@click.command(context_settings={"show_default": True})
@click.option("-n", "--games", type=click.IntRange(1), default=800)
@click.option("--seed", default="check")
def main(games: int, seed: str) -> None:
    """Compare the coach's chances with the results of games between the levels."""
    click.echo(report([each for number in trange(games, unit="game", leave=False) for each in forecasts(seed, number)]))


if __name__ == "__main__":
    main()
