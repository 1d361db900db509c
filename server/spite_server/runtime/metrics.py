"""What `/metrics` counts. With several workers, the library adds their counts up through files in a shared folder."""

import asyncio
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names it. The library reads it on import, so it is set before the workers start."""

_OWN = CollectorRegistry()

SOCKETS = Gauge("spite_sockets", "Open sockets", multiprocess_mode="livesum", registry=_OWN)
MOVES = Counter("spite_moves", "Moves stored, the CPU's too", registry=_OWN)
GAMES_ENDED = Counter("spite_games_ended", "Games ended", ["reason"], registry=_OWN)
REFUSALS = Counter("spite_refusals", "Clients' mistakes, and limits reached", ["code"], registry=_OWN)
FAULTS = Counter("spite_faults", "The server's own failures: unavailable, damaged or bug", ["kind"], registry=_OWN)
PUSHES = Counter("spite_pushes", "Pushes, by what their service said", ["outcome"], registry=_OWN)
LOOP_DELAY = Histogram(
    "spite_loop_delay_seconds",
    "How late the event loop ran a timer, looked at every 100 ms",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 3),
    registry=_OWN,
)
COMMIT_SECONDS = Histogram(
    "spite_commit_seconds",
    "From the first change of a batch to Redis's answer",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 3),
    registry=_OWN,
)

for _kind in ("unavailable", "damaged", "bug"):
    FAULTS.labels(_kind)  # shown as 0 from the start, so that an alert sees the first


async def watch_the_loop() -> None:
    while True:
        due = time.perf_counter() + 0.1
        await asyncio.sleep(0.1)
        LOOP_DELAY.observe(time.perf_counter() - due)


class Figure(NamedTuple):
    """One that is read when it is asked for."""

    name: str
    meaning: str
    value: float


class _Figures(NamedTuple):
    figures: list[Figure]

    def collect(self) -> Iterator[Metric]:
        for name, meaning, value in self.figures:
            yield (CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily)(
                f"spite_{name}", meaning, value
            )


def exposition(figures: list[Figure]) -> bytes:
    return generate_latest(_all_workers()) + generate_latest(_Figures(figures))


def _all_workers() -> CollectorRegistry:
    if not (folder := os.environ.get(SHARED_FOLDER)):
        return _OWN
    for file in Path(folder).glob("gauge_livesum_*.db"):
        pid = int(re.findall(r"\d+", file.name)[-1])
        if not psutil.pid_exists(pid):
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
