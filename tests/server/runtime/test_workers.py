import asyncio
import os
import signal

import pytest

from rig.waiting import at_once
from spite_server.runtime.workers import Priority, WorkerLost, WorkerPool


def test_a_job_s_own_error_comes_back_and_one_that_kills_its_worker_is_refused():
    async def run():
        pool = WorkerPool(1)
        first = await pool.run(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run(int, "x")
        assert await pool.run(os.getpid) == first != os.getpid()

        with pytest.raises(WorkerLost, match="failed twice"):
            await pool.run(os._exit, 1)
        assert await pool.run(os.getpid) != first
        pool.stop()

    at_once(lambda: asyncio.run(run()))


def test_an_urgent_job_goes_ahead_of_those_that_wait_and_finds_a_worker_free():
    async def run(size):
        pool, order = WorkerPool(size), []

        async def job(priority):
            await pool.run(os.getpid, priority=priority)
            order.append(priority)

        stuck = [asyncio.create_task(pool.run(signal.pause, priority=Priority.BULK)) for _ in range(size)]
        jobs = [asyncio.create_task(job(priority)) for priority in reversed(Priority)]
        await asyncio.sleep(0)
        if size > 1:
            await jobs[-1]
        for task in stuck:
            task.cancel()
        await asyncio.gather(*jobs)
        pool.stop()
        return order

    assert at_once(lambda: asyncio.run(run(1)), lambda: asyncio.run(run(2))) == [list(Priority)] * 2
