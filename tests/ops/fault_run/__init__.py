"""Whole games of every kind, played while nodes, both stores and the links between them fail; then checked."""

import asyncio
import itertools
from contextlib import closing
from random import Random
from typing import NamedTuple

import httpx
from tqdm import tqdm

from .checker import check
from .clients import History, Venue
from .cluster import PLANNED, Cluster
from .games import KINDS, Regulars

TABLES = 12
LONGEST = 3600
"""Seconds, after which a run gives up."""


class Outcome(NamedTuple):
    faults: dict
    history: History
    problems: list


def fault_run(folder, *, seed, faults, moves, failovers=0, progress=False, **node_variables):
    """Goes on until there have been that many faults, acknowledged moves and planned failovers."""
    with (
        closing(Cluster(folder, failovers > 0, node_variables)) as cluster,
        tqdm(total=moves, unit="move", disable=not progress) as bar,
    ):
        cluster.start()
        history = History()
        asyncio.run(asyncio.wait_for(_run(cluster, history, seed, faults, moves, failovers, bar), LONGEST))
        return Outcome(dict(cluster.faults), history, list(check(cluster, history)))


async def _run(cluster, history, seed, faults, moves, failovers, bar):
    def enough():
        bar.set_postfix(faults=cluster.faults.total(), refresh=False)
        bar.update(history.moves - bar.n)
        struck = cluster.faults
        return struck.total() >= faults and struck[PLANNED] >= failovers and history.moves >= moves

    async def table(number):
        random = Random(f"{seed}:table:{number}")
        regulars = await Regulars.arrive(Venue(cluster.doors, http, history, random), number)
        for turn in itertools.count(number):
            await KINDS[turn % len(KINDS)](regulars)
            if enough():
                break
        return regulars

    async def vandal(number):
        random = Random(f"{seed}:faults:{number}")
        while faults and not enough():
            await asyncio.sleep(random.uniform(0.5, 4))
            await cluster.strike(random)

    async def operator():
        for number in range(failovers):
            await asyncio.sleep(2)
            await cluster.fail_over(by=number % 3)

    limits = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(trust_env=False, timeout=4, limits=limits) as http:
        async with asyncio.TaskGroup() as tasks:
            tables = [tasks.create_task(table(number)) for number in range(TABLES)]
            tasks.create_task(operator())
            for number in range(2):  # so that faults overlap
                tasks.create_task(vandal(number))
        # Twice, since a node that has just woken may still be answering requests that their senders gave up on.
        for _ in range(2):
            await asyncio.gather(*(table.result().clear_up() for table in tables))
