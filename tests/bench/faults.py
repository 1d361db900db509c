"""The long fault run: scripts/setup ops && scripts/bench faults"""

import tempfile
from pathlib import Path

import click

from ops.fault_run import fault_run


@click.command()
@click.option("--seed", default="long", show_default=True)
@click.option("--faults", default=200, show_default=True)
@click.option("--moves", default=100_000, show_default=True)
@click.option("--failovers", default=0, help="Run under Sentinel, with this many planned failovers among the faults.")
def main(**options):
    with tempfile.TemporaryDirectory() as folder:
        struck, history, problems = fault_run(Path(folder), progress=True, **options)
    for fault, count in sorted(struck.items()):
        print(f"{count:5} {fault}")
    print(f"{sum(struck.values())} faults, {history.moves:,} acknowledged moves in {len(history.acks):,} games,")
    print(f"{history.resent:,} actions sent again, {len(problems)} problems", *problems, sep="\n")
    raise SystemExit(bool(problems))


if __name__ == "__main__":
    main()
