"""What a page of the daily board, and a racer's update, cost with 100 players and with 100,000.

scripts/bench boards
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from rig.clients import Player, opened
from rig.days import crowd, settle
from rig.nodes import Node
from spite_server.daily.store import DayStore
from spite_server.hosting.private_redis import private_redis
from spite_server.runtime.clock import DAY, wall_clock
from spite_server.store import Store
from spite_server.store.address import RedisAddress

SIZES = (100, 100_000)
ROUNDS = 300


async def measure(sides):
    times = {}
    for _ in tqdm(range(ROUNDS), "Measuring"):
        for size, (player, store, day) in sides.items():
            for what, work in {
                "first page": lambda p=player: asyncio.to_thread(p.get, "/api/daily/today"),
                "last page": lambda p=player, n=size: asyncio.to_thread(p.get, f"/api/daily/today?page={n // 50}"),
                "the racers' rivals": lambda s=store, d=day: DayStore(s, wall_clock).some_racers(d, 20, 5),
            }.items():
                began = time.perf_counter()
                await work()
                times.setdefault(what, {}).setdefault(size, []).append(time.perf_counter() - began)
    for _, store, _ in sides.values():
        await store.close()
    return times


def main():
    with ExitStack() as stack:
        folder, sides = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for size in SIZES:
            node = Node(folder / str(size), stack.enter_context(private_redis(folder / f"redis-{size}")))
            stack.callback(node.close)
            player = Player(node.start())
            day = settle(node, wall_clock())
            crowd(node, day, wall_clock(), size)
            player.socket(player.post("/api/daily")["id"]).act("resign")
            sides[size] = player, Store(RedisAddress(node.redis_url), DAY), day
        for what, by_size in asyncio.run(measure(sides)).items():
            small, large = (statistics.median(by_size[size]) * 1000 for size in SIZES)
            print(f"{what}: {small:.2f} ms with 100, {large:.2f} ms with 100,000: {large / small:.2f} times")


if __name__ == "__main__":
    with opened:
        main()
