"""`spite train`: learn the expert's weights."""

from collections import deque
from importlib.util import find_spec
from pathlib import Path
from typing import IO

import click

from spite_engine import Malformed

from ..runtime.cores import cores

RECENT_ROUNDS = 100
"""How many rounds the score on the progress bar covers, and how often the file is written."""


@click.command(context_settings={"show_default": True})
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--table",
    type=click.Choice(["two", "alone", "partners", "crowd", "pairs"]),
    default="two",
    help="Whose network: for two seats, alone at three or four, two pairs, alone at five or six, or three pairs.",
)
@click.option("-n", "--games", type=click.IntRange(1, 10**9), default=250_000, help="Games to learn from.")
@click.option("--seed", type=click.IntRange(0), default=1, help="Settles the first weights and the deals.")
@click.option("--rate", type=click.FloatRange(0, 0.1), default=0.0006, help="The first learning rate. It falls to 0.")
@click.option("--start", type=click.File("rb"), help="Weights to go on from, in place of random ones.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), show_default="all cores", help="Threads to work with.")
def train(
    file: Path, table: str, games: int, seed: int, rate: float, start: IO[bytes] | None, jobs: int | None
) -> None:
    """Learn weights for the level expert, in play against itself and hard, and write them to FILE."""
    if not find_spec("numba"):
        raise click.ClickException("training needs numba: install spite-and-malice[train]")
    from tqdm import tqdm

    from spite_engine.agents.expert.network import Network
    from spite_engine.agents.expert.tables import TABLES
    from spite_training.course import Round, rounds

    try:
        first = Network.read(start) if start else None
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint="--start") from None
    if first and len(first.features) > TABLES[table].features:
        raise click.BadParameter("these weights are for a larger table", param_hint="--start")
    recent: deque[Round] = deque(maxlen=RECENT_ROUNDS)
    try:
        file.open("ab").close()  # a bad path is found before the long wait
        with tqdm(total=games, unit="game", smoothing=0.02) as progress:
            played = 0
            for number, latest in enumerate(rounds(table, games, seed, rate, first, jobs or cores()), start=1):
                recent.append(latest)
                if sparred := sum(each.sparred for each in recent):
                    score = sum(each.points for each in recent) / sparred
                    progress.set_postfix_str(f"{score:.0%} against hard", refresh=False)
                progress.update(latest.games)
                played += latest.games
                if number % RECENT_ROUNDS == 0 or played == games:
                    with file.open("wb") as stream:
                        latest.network.write(stream)
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from None
    click.echo(f"Wrote {file}, learned from {games:,} games.")
