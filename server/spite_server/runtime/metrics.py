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


class StoreFigures(NamedTuple):
    """Of the whole store."""

    games: int
    overdue: int
    writable: bool
    used: int
    limit: int
    durable: bool
    evicted: int


class _StoreGauges(NamedTuple):
    figures: StoreFigures | None

    def collect(self) -> Iterator[Metric]:
        store = self.figures
        yield GaugeMetricFamily("spite_store_up", "Whether Redis answered", store is not None)
        yield GaugeMetricFamily("spite_store_writable", "Whether Redis takes writes", bool(store and store.writable))
        if store:
            yield GaugeMetricFamily("spite_games", "Games waiting or in play, on all nodes", store.games)
            yield GaugeMetricFamily("spite_duties_overdue", "Duties over a second late, on all nodes", store.overdue)
            yield GaugeMetricFamily(
                "spite_store_durable", "Whether Redis is set to keep all that it takes", store.durable
            )
            yield CounterMetricFamily("spite_store_evicted_keys", "Keys that Redis has thrown away", store.evicted)
            yield GaugeMetricFamily("spite_store_used_bytes", "The memory that Redis uses", store.used)
            yield GaugeMetricFamily("spite_store_limit_bytes", "Its maxmemory, or else its machine's", store.limit)


def exposition(store: StoreFigures | None) -> bytes:
    return generate_latest(_all_workers()) + generate_latest(_StoreGauges(store))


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
