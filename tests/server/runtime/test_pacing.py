import asyncio
from functools import partial

from spite_server.runtime.pacing import PacedQueue


def test_a_crowd_goes_through_in_order_and_lets_other_work_in_between():
    async def run():
        queue, done = PacedQueue(), []
        for number in range(1000):
            queue.add(partial(done.append, number))
        await asyncio.sleep(0)
        assert 0 < len(done) <= 100
        for _ in range(10):
            await asyncio.sleep(0)
        assert done == list(range(1000))

    asyncio.run(run())
