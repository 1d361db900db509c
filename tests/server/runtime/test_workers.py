import asyncio
import os

import pytest

from rig.waiting import at_once
from spite_server.runtime.workers import WorkerLost, WorkerPool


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
