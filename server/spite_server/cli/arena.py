"""`spite arena`: which of two agents is the stronger?"""

import os
from typing import TYPE_CHECKING

import click

from ..runtime.cores import cores
from .rule_flags import rules_from_flags, with_rule_flags

if TYPE_CHECKING:
    from .contest import Contest, Played


@click.command(context_settings={"show_default": True})
@click.argument("a")
@click.argument("b")
@click.option("-n", "--games", type=click.IntRange(1, 10**7), default=400, help="Rounded up to whole deals.")
@click.option("--seed", show_default="a new one", help="The same seed gives the same deals.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), show_default="all cores", help="Games to play at once.")
@click.option("--timeout", type=click.IntRange(1, 86_400), default=30, help="Seconds that a command has for a move.")
@with_rule_flags
def arena(a: str, b: str, games: int, seed: str | None, jobs: int | None, timeout: int, **rules: object) -> None:
    """Play A against B, each deal from every seat.

    At a larger table A plays alone against copies of B, or with --partners as a pair against the other pairs.

    Each is a CPU level, or a command that speaks the protocol of `spite agent`:

    \b
        spite arena "python3 my_bot.py" hard --games 1000
    """
    import asyncio

    from tqdm import tqdm

    from ..runtime.workers import WorkerLost
    from .agent_process import AgentFailed
    from .contest import Contest, play_contest

    seed = os.urandom(4).hex() if seed is None else seed
    if not seed.isprintable():
        raise click.BadParameter("it must be printable text", param_hint="--seed")
    table = rules_from_flags(rules)
    teams = len(table.teams)
    contest = Contest((a, b), -(-games // teams), seed, table, timeout)
    deals: list[list[Played]] = []

    def note(played: "list[Played]") -> None:
        deals.append(played)
        progress.update(len(played))

    try:
        with tqdm(total=teams * contest.deals, unit="game", leave=False) as progress:
            asyncio.run(play_contest(contest, jobs or cores(), note))
    except (AgentFailed, WorkerLost) as error:
        raise click.ClickException(str(error)) from None
    click.echo(_report(contest, deals))


def _report(contest: "Contest", deals: "list[list[Played]]") -> str:
    from spite_engine.arena import CONFIDENCE, Score

    a, b = contest.agents
    score = Score.of([[game.share for game in games] for games in deals])
    times = []
    for i, name in enumerate(contest.agents):
        efforts = [game.efforts[i] for games in deals for game in games]
        turns = sum(effort.turns for effort in efforts)
        times.append(f"{name} {1000 * sum(effort.seconds for effort in efforts) / max(turns, 1):.2f} ms")
    teams = len(contest.rules.teams)
    if contest.rules.partners:
        a, b = f"A pair of {a}", f"a pair of {b}" if teams == 2 else f"pairs of {b}"
    if teams > 2:
        b = f"{teams - 1}{'' if contest.rules.partners else ' of'} {b} (an even share is {1 / teams:.1%})"
    return (
        f"{a} against {b}: {teams * len(deals)} games, seed {contest.seed}\n"
        f"Score: {score.share:.1%} ({CONFIDENCE:.0%} confidence interval {score.low:.1%} to {score.high:.1%})\n"
        f"Wins: {score.wins}, losses: {score.losses}, draws: {score.draws}\n"
        f"Time a turn: {', '.join(times)}"
    )
