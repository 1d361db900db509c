"""A run: one go at the day's deal, from seat 0. How it is measured, ranked, and how par is set."""

from spite_engine import LEVELS, Game, Result, agent_view, deal, play

from ..runtime.ids import new_seed

RACER = 0
CPU_LEVEL = "medium"
PAR_LEVEL = "hard"


def track(game: Game) -> list[int]:
    """The racer's pay-off cards after each of their turns. The moves alone tell, given who started."""
    mover = game.turn if game.turns % 2 else 1 - game.turn
    left, counts = game.rules.payoff, []
    for source, target in game.moves:
        left -= mover == RACER and source == "payoff"
        if target.startswith("side"):
            counts += [left] * (mover == RACER)
            mover = 1 - mover
    return [*counts, left] if mover == RACER else counts


def place_of(won: bool, turns: int, seconds: int, payoff_left: int, finished_after: int) -> int:
    """Lowest is best: wins by turns, then seconds; the rest by cards left; and of equals, the first to finish.

    A player has at most 250 turns, and a day is open for 52 hours: 18 bits in seconds, and 28 in milliseconds.
    """
    first, second = (turns, seconds) if won else (2**8 - 1, payoff_left)
    return first << 46 | min(second, 2**18 - 1) << 28 | max(0, min(finished_after, 2**28 - 1))


def try_a_deal() -> tuple[str, list[int]] | None:
    """A random seed and our own player's track, if on it that player, seeing only its view, beats the day's CPU."""
    players, game = (LEVELS[PAR_LEVEL], LEVELS[CPU_LEVEL]), deal(new_seed())
    while not game.result:
        game, _ = play(game, *players[game.turn].choose(agent_view(game)))
    return (game.seed, track(game)) if game.result == Result(RACER, "payoff") else None
