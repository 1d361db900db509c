import resource
import statistics
from collections import defaultdict
from functools import partial

import click
import uvloop
from tqdm import tqdm

from spite_engine import view

from . import measures
from .contenders import Colyseus, Relay, Spite
from .workload import script

ALL = [Spite, partial(Spite, "always"), Colyseus, partial(Colyseus, stores=True), Relay]
PLAN = {
    measures.a_move: ALL,
    measures.idle_sockets: [Spite, Colyseus, Relay],
    measures.idle_racers: [Spite],
    measures.many_games: [Spite],
    measures.many_spectators: [Spite],
    measures.beside_experts: [Spite],
    measures.the_store: [Spite],
    measures.ten_rounds: [Spite],
}


@click.command()
@click.argument("only", nargs=-1, type=click.Choice([measure.__name__ for measure in PLAN]))
@click.option("--repeats", default=5, show_default=True, help="Each measurement but ten_rounds is made this often.")
@click.option("--against", metavar="COMMIT", multiple=True, help="Only compare a move's CPU with earlier commits'.")
@click.option("--flat-out", is_flag=True, help="Only compare a move's CPU with both Colyseus servers'.")
@click.option("--instructions", is_flag=True, help="Only count a move's instructions, with valgrind.")
def main(only, repeats, against, flat_out, instructions):
    resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    runs = [
        (measure, contender)
        for repeat in range(repeats)
        for measure, contenders in PLAN.items()
        if (not only or measure.__name__ in only) and not (repeat and measure is measures.ten_rounds)
        for contender in contenders
    ]
    bases = [partial(Spite, commit=commit) for commit in against] or [Colyseus, partial(Colyseus, stores=True)]
    if against or flat_out:
        runs = [(measures.flat_out, contender) for _ in range(repeats) for contender in (*bases, Spite)]
    if instructions:
        bases = [partial(Spite, commit=commit, under=measures.UNDER_CALLGRIND) for commit in against]
        ours = partial(Spite, under=measures.UNDER_CALLGRIND)
        runs = [(measures.instructions, contender) for _ in range(repeats) for contender in (*bases, ours)]
    report(uvloop.run(measure_all(runs)), [base().name for base in bases])


async def measure_all(runs):
    if any(make is Colyseus for _, make in runs):
        async with Colyseus() as colyseus:
            expect_the_same_game(colyseus)
    figures = defaultdict(lambda: defaultdict(list))
    for measure, make in tqdm(runs, unit="run"):
        async with make() as contender:
            for what, value in (await measure(contender)).items():
                figures[what][contender.name].append(value)
    return figures


def expect_the_same_game(colyseus):
    """Its room must follow our rules to the same end, and hide the hands."""
    game = script(0)
    for seat, theirs in zip((0, 1, None), colyseus.views_after(game), strict=True):
        ours = view(game.end, seat)
        assert [pile["cards"] for pile in theirs["centre"]] == ours["centre"]
        assert [player.get("hand") or [] for player in theirs["players"]] == [p["hand"] or [] for p in ours["players"]]
        assert (theirs["result"], theirs["stock"]) == (ours["result"]["reason"], ours["stock"])


def report(figures, bases):
    def cell(values):
        low, middle, high = (
            f"{value:.3g}" if value < 1000 else f"{value:,.0f}"
            for value in (min(values), statistics.median(values), max(values))
        )
        return middle if low == high else f"{middle} ({low} to {high})"

    for what, by_contender in list(figures.items()):
        rows = {what: by_contender}
        for base in filter(by_contender.get, bases if what.startswith("CPU a move") else []):
            rows[f"The same, against {base}"] = {
                name: [value / other for value, other in zip(values, by_contender[base], strict=True)]
                for name, values in by_contender.items()
            }
        for title, row in rows.items():
            print(title, *(f"  {name}: {cell(values)}" for name, values in row.items()), sep="\n")


if __name__ == "__main__":
    main()
