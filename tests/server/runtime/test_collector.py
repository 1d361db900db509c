import subprocess
import sys

# In a process of its own, since the collector's settings are the whole process's.
PROGRAM = """
import asyncio, gc, sys, weakref
from spite_server.runtime import collector

class Cycle:
    def __init__(self):
        self.me = self

async def main():
    collector._LOOK_EVERY = 0
    async with collector.short_scans():
        await asyncio.sleep(0)
        kept = [Cycle() for _ in range(2 * sys.getallocatedblocks())]
        assert len(gc.get_objects()) < 20_000, "the next scan is long"
        first = weakref.ref(kept[0])
        del kept
        gc.collect()
        assert first(), "it was not frozen"
        async with asyncio.timeout(30):
            while first():
                await asyncio.sleep(0)

asyncio.run(main())
"""


def test_what_lasts_is_left_out_of_scans_and_is_still_freed_in_the_end():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)
