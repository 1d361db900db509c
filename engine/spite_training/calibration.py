"""Compares the coach's chances with the results of fresh games: `python -m spite_training.calibration`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

import click
import numpy as np
from tqdm import trange

from spite_engine import LEVELS, Game, Malformed, Rules, deal, preset, winners
from spite_engine.arena import Agent, play_out
from spite_engine.coach.chances import chance
from spite_engine.coach.segments import best, turns_of
from spite_engine.house_rules import BARRABLE, FORCIBLE, MOST_SEATS

SAMPLED = 4
"""One turn in so many is judged. Neighbouring turns say much the same."""
BANDS = 10


class Forecast(NamedTuple):
    log_odds: float
    won: bool


def mixed_game(usual: Rules, seed: str, number: int, luck: Random, players: Sequence[Agent]) -> Game:
    """The players meet in every mix, and half of the games have random house rules."""
    teams = len(usual.teams)
    house_rules = replace(
        usual,
        payoff=min(luck.randint(5, 26), usual.largest_payoff),
        centre_piles=luck.choice((3, 4)),
        jokers=luck.random() < 0.5,
        wild_barred=tuple(rank for rank in BARRABLE if luck.random() < 0.3),
        stock_out=luck.choice(("draw", "fewest")),
        forced=tuple(rank for rank in FORCIBLE if usual.seats > 2 and luck.random() < 0.3),
    )
    mixes = list(product(players, repeat=teams))
    mix = mixes[number % len(mixes)] if teams == 2 else luck.choice(mixes)
    agents = [mix[seat % teams] for seat in range(usual.seats)]
    return play_out(deal(f"{seed}:{number}", luck.choice((usual, house_rules))), agents)


def forecasts(usual: Rules, seed: str, number: int) -> Iterator[Forecast]:
    """Of one game."""
    luck = Random(f"{seed}:{number}")
    game = mixed_game(usual, seed, number, luck, [level.choose for level in LEVELS.values()])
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


def report(found: list[Forecast], rules: Rules) -> str:
    said, won = np.array([chance(each.log_odds, rules) for each in found]), np.array([each.won for each in found])
    bands = np.minimum((said * BANDS).astype(int), BANDS - 1)
    rows = [(said[bands == band].mean(), won[bands == band].mean(), sum(bands == band)) for band in np.unique(bands)]
    gaps = [abs(forecast - result) for forecast, result, _ in rows]
    mean_gap = np.average(gaps, weights=[turns for _, _, turns in rows])
    return "\n".join(
        [
            " Said    Won  Turns",
            *(f"{forecast:5.0%}  {result:5.0%}  {turns:5}" for forecast, result, turns in rows),
            f"Off by {100 * mean_gap:.1f} points on average, and by {100 * max(gaps):.1f} at most",
            "Best fit to these games: slope {:.2f}, offset {:.2f}".format(*fit(found)),
        ]
    )


@click.command(context_settings={"show_default": True})
@click.option("-n", "--games", type=click.IntRange(1), default=800)
@click.option("--seed", default="check")
@click.option("--seats", type=click.IntRange(2, MOST_SEATS), default=2)
@click.option("--partners", is_flag=True)
def main(games: int, seed: str, seats: int, partners: bool) -> None:
    """Compare the coach's chances with the results of games between the levels."""
    try:
        usual = preset("classic", seats, partners)
    except Malformed as error:
        raise click.UsageError(str(error)) from None
    numbers = trange(games, unit="game", leave=False)
    click.echo(report([each for number in numbers for each in forecasts(usual, seed, number)], usual))


if __name__ == "__main__":
    main()
