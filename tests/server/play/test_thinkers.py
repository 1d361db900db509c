import asyncio
import os

import pytest

from rig.waiting import at_once
from spite_server.protocol.refusal import Refusal
from spite_server.runtime.workers import Thinkers


def test_a_job_s_own_error_comes_back_and_one_that_kills_its_thinker_is_refused():
    async def run():
        thinkers = Thinkers(most=1, niceness=0)
        first = await thinkers.run(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await thinkers.run(int, "x")
        assert await thinkers.run(os.getpid) == first != os.getpid()

        with pytest.raises(Refusal, match="cannot think"):
            await thinkers.run(os._exit, 1)
        assert await thinkers.run(os.getpid) != first
        thinkers.stop()

    at_once(lambda: asyncio.run(run()))
