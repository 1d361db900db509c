"""What a page of the daily board costs with 100 players and with 100,000.

scripts/bench boards
"""

import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tqdm import tqdm

from rig.clients import Player, opened
from rig.days import crowd, settle
from rig.nodes import Node
from spite_server.runtime.clock import wall_clock

SIZES = (100, 100_000)
ROUNDS = 100


def main():
    times = {}
    with ExitStack() as stack:
        folder, players = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for size in SIZES:
            node = stack.enter_context(closing(Node(folder / str(size)))).start()
            node.redis_url = f"unix://{node.spite('admin', 'socket').stdout.strip()}"
            crowd(node, settle(node, wall_clock()), wall_clock(), size)
            players[size] = player = Player(node)
            player.socket(player.post("/api/daily")["id"]).act("resign")
        for _ in tqdm(range(ROUNDS), "Measuring"):
            for size, player in players.items():
                for what, page in ("first page", 1), ("last page", size // 50):
                    began = time.perf_counter()
                    player.get(f"/api/daily/today?page={page}")
                    times.setdefault(what, {}).setdefault(size, []).append(time.perf_counter() - began)
    for what, by_size in times.items():
        small, large = (statistics.median(by_size[size]) * 1000 for size in SIZES)
        print(f"{what}: {small:.2f} ms with 100, {large:.2f} ms with 100,000: {large / small:.2f} times")


if __name__ == "__main__":
    with opened:
        main()
