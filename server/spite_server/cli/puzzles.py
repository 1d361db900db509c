"""`spite puzzles`: find puzzles in games that the CPU plays."""

import click

from ..runtime.cores import cores


@click.command(context_settings={"show_default": True})
@click.option("--seed", default="puzzles", help="The same seed gives the same puzzles.")
@click.option("-n", "--games", type=click.IntRange(1, 10**6), default=1400, help="Games to look through.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), show_default="all cores", help="Games to play at once.")
def puzzles(seed: str, games: int, jobs: int | None) -> None:
    """Find puzzles in games between two hard CPUs, and print one on each line.

    With no options, these are the puzzles that the server ships with.
    """
    from itertools import chain
    from multiprocessing import Pool

    from tqdm import tqdm

    from spite_engine.puzzles import found_in, selected

    if not seed.isprintable():
        raise click.BadParameter("it must be printable text", param_hint="--seed")
    with Pool(jobs or cores()) as pool:
        found = pool.imap(found_in, (f"{seed}:{number}" for number in range(games)))
        for puzzle in selected(chain.from_iterable(tqdm(found, total=games, unit="game", leave=False, disable=None))):
            click.echo(puzzle.to_line())
