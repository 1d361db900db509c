import resource
import statistics
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import click
import uvloop
from tqdm import tqdm

from bench.cost.contenders import Spite
from rig.nodes import Clock

from .loads import LOADS


class Watched(Spite):
    def start(self):
        self.clock, self._delays, self.worst = Clock(self._folder), self._folder / "delays", {}
        watched = [sys.executable, Path(__file__).with_name("watched.py"), self._delays, self.clock.file]
        self._options = {"command": watched, "PYTHONPATH": Path(__file__).parents[2]}
        self._delays.touch()
        super().start()

    @contextmanager
    def watching(self, what):
        before = len(self._delays.read_text().splitlines())
        yield
        delays = [map(float, line.split()) for line in self._delays.read_text().splitlines()[before:]]
        self.worst[what] = [max(column) for column in zip((3, 3), *delays, strict=True)]


async def run_all(loads):
    worst = defaultdict(list)
    for load in tqdm(loads, unit="run"):
        async with Watched() as server:
            await load(server)
            for what, delays in server.worst.items():
                worst[what].append(delays)
    return worst


@click.command()
@click.argument("only", nargs=-1, type=click.Choice([load.__name__ for load in LOADS]))
@click.option("--repeats", default=3, show_default=True)
def main(only, repeats):
    resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    worst = uvloop.run(run_all([load for load in LOADS if load.__name__ in only or not only] * repeats))
    print("The loop's worst delay in ms, as median (greatest) of the repeats: by the clock; in the node's own CPU time")
    for what, runs in worst.items():
        cells = (f"{statistics.median(column):4.0f} ({max(column):3.0f})" for column in zip(*runs, strict=True))
        print(*cells, what, sep="  ")


if __name__ == "__main__":
    main()
