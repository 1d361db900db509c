"""`spite arena`: which of two agents is the stronger?"""

import os
from contextlib import closing
from typing import TYPE_CHECKING

import click

from spite_engine import Malformed, Rules

from ..runtime.cores import cores

if TYPE_CHECKING:
    from .contest import Match, Played

STANDARD = Rules()


@click.command(context_settings={"show_default": True})
@click.argument("a")
@click.argument("b")
@click.option("-n", "--games", type=click.IntRange(1, 10**7), default=400, help="Rounded up to an even number.")
@click.option("--seed", show_default="a new one", help="The same seed gives the same deals.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), show_default="all cores", help="Games to play at once.")
@click.option("--timeout", type=click.IntRange(1, 86_400), default=30, help="Seconds that a command has for a move.")
@click.option("--payoff", default=STANDARD.payoff, help="Cards in a pay-off pile, 5 to 26.")
@click.option("--centre-piles", default=STANDARD.centre_piles, help="3 or 4.")
@click.option("--jokers", is_flag=True, help="Add four jokers.")
@click.option("--wild-barred", default="", metavar="RANKS", help="Ranks that a wild card may not stand for: A,2,7.")
@click.option("--stock-out", default=STANDARD.stock_out, metavar="draw|fewest", help="When the stock runs out.")
def arena(
    a: str, b: str, games: int, seed: str | None, jobs: int | None, timeout: int, wild_barred: str, **rules: object
) -> None:
    """Play A against B, each deal from both seats.

    Each is a CPU level, or a command that speaks the protocol of `spite agent`:

    \b
        spite arena "python3 my_bot.py" hard --games 1000
    """
    from tqdm import tqdm

    from .agent_process import AgentFailed
    from .contest import Match, WorkerLost, play_match

    seed = os.urandom(4).hex() if seed is None else seed
    if not seed.isprintable():
        raise click.BadParameter("it must be printable text", param_hint="--seed")
    try:
        house_rules = Rules.from_json({**rules, "wild_barred": wild_barred.replace(",", " ").split()})
    except Malformed as error:
        raise click.UsageError(str(error)) from None

    match = Match((a, b), (games + 1) // 2, seed, house_rules, timeout)
    deals = []
    try:
        with (
            tqdm(total=2 * match.deals, unit="game", leave=False) as progress,
            closing(play_match(match, jobs or cores())) as results,
        ):
            for pair in results:
                deals.append(pair)
                progress.update(len(pair))
    except (AgentFailed, WorkerLost) as error:
        raise click.ClickException(str(error)) from None
    click.echo(_report(match, deals))


def _report(match: "Match", deals: "list[list[Played]]") -> str:
    from spite_engine.arena import CONFIDENCE, Score

    a, b = match.agents
    score = Score.of([[game.points for game in pair] for pair in deals])
    times = []
    for i, name in enumerate(match.agents):
        efforts = [game.efforts[i] for pair in deals for game in pair]
        turns = sum(effort.turns for effort in efforts)
        times.append(f"{name} {1000 * sum(effort.seconds for effort in efforts) / max(turns, 1):.2f} ms")
    return (
        f"{a} against {b}: {2 * len(deals)} games, seed {match.seed}\n"
        f"Score: {score.share:.1%} ({CONFIDENCE:.0%} confidence interval {score.low:.1%} to {score.high:.1%})\n"
        f"Wins: {score.wins}, losses: {score.losses}, draws: {score.draws}\n"
        f"Time a turn: {', '.join(times)}"
    )
