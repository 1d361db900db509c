"""The `spite` command, which writes down how late a 1 ms timer runs: `python watched.py FILE SHIFT_FILE serve ...`."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from rig.shifted import shifted_clock
from spite_server.cli import main
from spite_server.node import Node


def look(wall, cpu):
    """The thread's own time leaves out what other programs took of the core."""
    now = time.perf_counter(), time.thread_time()
    if now[0] - wall > 0.003:
        with Path(sys.argv[1]).open("a") as file:
            print((now[0] - wall) * 1000, (now[1] - cpu) * 1000, file=file)
    asyncio.get_running_loop().call_later(0.001, look, *now)


@asynccontextmanager
async def running(node, unwatched=Node.running):
    async with unwatched(node):
        look(time.perf_counter(), time.thread_time())
        yield


if __name__ == "__main__":
    Node.running = running
    main(sys.argv[3:], obj=partial(shifted_clock, Path(sys.argv[2])))
