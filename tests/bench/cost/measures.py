"""Each measurement. All take a contender that has just started, and give figures by name."""

import asyncio
import json
import re
import statistics
import subprocess
import time
from collections import Counter
from contextlib import suppress

from rig.days import settle
from rig.waiting import until
from spite_server.runtime.clock import wall_clock

from .workload import clear, script, seat

GAMES = 100
RATE = 500
"""Moves a second, over all games, where they are paced."""


async def _played(contender, games, spectators=1, **pace):
    """The tables, still open, and the CPU seconds that their play took."""
    tables = await seat(contender, games, spectators)
    await asyncio.sleep(1)  # the news of their arrival is not the cost of a move
    before = contender.cpu()
    every = pace.get("every", 0)
    await asyncio.gather(*(table.play(**pace, offset=every * i / games) for i, table in enumerate(tables)))
    return tables, contender.cpu() - before


async def _flat_out(contender, games, **options):
    tables, cpu = await _played(contender, games, **options)
    await clear(tables)
    return cpu * 1e6, sum(t.moves for t in tables), sum(t.patches for t in tables), sum(t.bytes for t in tables)


async def _paced(contender, games=GAMES, seconds=8):
    tables, cpu = await _played(contender, games, every=games / RATE, most=seconds * RATE // games)
    await clear(tables)
    cuts = statistics.quantiles([delay * 1000 for table in tables for delay in table.delays], n=100)
    return cpu * 1e6 / sum(table.moves for table in tables), cuts[49], cuts[98]


async def warm_up(contender):
    """Node compiles hot code as it goes, so every contender gets the same start."""
    await _flat_out(contender, 50)


async def flat_out(contender):
    await warm_up(contender)
    cpu, moves, *_ = await _flat_out(contender, GAMES)
    return {"CPU a move (µs)": cpu / moves}


UNDER_CALLGRIND = ["valgrind", "--tool=callgrind", "--instr-atstart=no", "--quiet"]


async def instructions(contender):
    """Of the node alone, and in user space. Unlike its time, this hardly depends on what else the machine is doing."""

    def count(switch):
        subprocess.run(["callgrind_control", *switch, str(contender.node.process.pid)], check=True, capture_output=True)

    await _flat_out(contender, 3)  # each statement is compiled for its first booking
    tables = await seat(contender, 30)
    await asyncio.sleep(5)
    count(["--instr=on"])
    await asyncio.gather(*(table.play(most=5) for table in tables))  # callgrind translates the code on its first run
    count(["--zero"])
    await asyncio.gather(*(table.play() for table in tables))
    await asyncio.to_thread(until, lambda: not contender.redis.zcard("spite:duties"), 120)  # all are booked
    count(["--dump"])
    count(["--instr=off"])
    await clear(tables)
    (dump,) = contender.node.folder.glob("callgrind.out.*.1")
    total = int(re.search(r"^(?:summary|totals): (\d+)", dump.read_text(), re.MULTILINE)[1])
    return {
        "CPU a move (thousand instructions)": total / (sum(table.moves for table in tables) - 5 * len(tables)) / 1000
    }


async def a_move(contender):
    await warm_up(contender)
    cpu, moves, patches, size = await _flat_out(contender, GAMES)
    paced_cpu, median, worst = await _paced(contender)
    return {
        "CPU a move (µs)": cpu / moves,
        "Bytes a move and viewer": size / patches,
        f"CPU a move at {RATE} a second (µs)": paced_cpu,
        "Move to patch, median (ms)": median,
        "Move to patch, 99th percentile (ms)": worst,
    }


async def idle_sockets(contender):
    await clear(await seat(contender, 10, 8))
    before = contender.memory()
    tables = await seat(contender, GAMES, spectators=48)
    await asyncio.sleep(3)
    each = (contender.memory() - before) / 5000 / 1000
    await clear(tables)
    return {"Memory an idle socket, at 5,000 (KB)": each}


async def idle_racers(contender):
    async def idle_cpu(path, body):
        few_at_once = asyncio.Semaphore(8)

        async def sit_down():
            async with few_at_once:
                player = await contender.new_player()
                return await contender.connect(f"/ws/games/{(await contender.post(path, body, player))['id']}", player)

        sockets = await asyncio.gather(*(sit_down() for _ in range(1000)))
        await asyncio.sleep(3)
        before = contender.cpu()
        await asyncio.sleep(20)  # a whole round of pings
        spent = contender.cpu() - before
        await asyncio.gather(*(socket.close() for socket in sockets))
        return spent

    settle(contender.node, wall_clock())
    elsewhere = await idle_cpu("/api/games", {"opponent": "cpu", "level": "easy"})
    racing = await idle_cpu("/api/daily", None)
    return {
        "CPU of 1,000 idle daily racers, against 1,000 idle players elsewhere": racing / elsewhere,
        "CPU of those racers (% of a core)": racing * 5,
    }


async def many_games(contender):
    await warm_up(contender)
    few = [await _flat_out(contender, GAMES, most=40) for _ in range(3)]
    cpu, moves, *_ = await _flat_out(contender, 1000, most=40)
    before = contender.memory()
    paced_cpu, _, worst = await _paced(contender, 1000)
    return {
        "CPU a move, 1,000 games against 100": cpu / moves / (sum(f[0] for f in few) / sum(f[1] for f in few)),
        f"CPU a move, 1,000 games at {RATE} a second (µs)": paced_cpu,
        "99th percentile, the same (ms)": worst,
        "Memory with 1,000 games (MB)": max(before, contender.memory()) / 1e6,
    }


async def many_spectators(contender):
    await warm_up(contender)
    each = {}
    for spectators, games in (100, 5), (1000, 1):
        runs = [await _flat_out(contender, 1, spectators=spectators) for _ in range(games)]
        each[spectators] = sum(run[0] for run in runs) / sum(run[2] for run in runs)
    return {"CPU a delivered patch, 1,000 spectators (µs)": each[1000], "The same against 100": each[1000] / each[100]}


async def beside_experts(contender):
    turns = Counter()

    async def keep_one_thinking(number):
        player = await contender.new_player()
        while True:
            game = await contender.post("/api/games", {"opponent": "cpu", "level": "expert"}, player)
            async with await contender.connect(f"/ws/games/{game['id']}", player) as ws:
                await _discard_at_once(ws, lambda: turns.update([number]))

    await warm_up(contender)
    *_, alone = await _paced(contender)
    thinking = [asyncio.create_task(keep_one_thinking(number)) for number in range(20)]
    while len(turns) < 20:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    turns.clear()
    began = time.perf_counter()
    *_, beside = await _paced(contender)
    rate = turns.total() / (time.perf_counter() - began)
    for task in thinking:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    return {
        "99th percentile beside 20 expert games, against none": beside / alone,
        "99th percentile beside them (ms)": beside,
        "Expert turns a second, meanwhile": rate,
    }


async def _discard_at_once(ws, count):
    message = json.loads(ws.greeting)
    mine = message["state"]["turn"] == 0
    while True:
        if mine:
            await ws.send(
                json.dumps(
                    {"type": "move", "id": str(message["v"]), "v": message["v"], "from": "hand:0", "to": "side:0"}
                )
            )
            count()
        message = json.loads(await ws.recv())
        changed = {op["path"]: op.get("value") for op in message.get("ops", [])}
        if changed.get("/result"):
            return
        mine = changed.get("/turn") == 0


async def ten_rounds(contender):
    def lasts(ttl):
        return ttl == -1 or ttl > 60

    def passing_keys():
        """All but finished games, and what lapses within a minute."""
        keys = [key for key in contender.redis.scan_iter(count=1000) if lasts(contender.redis.ttl(key))]
        return sum(not re.fullmatch(r"spite:game:\w+", key) for key in keys)

    memory, keys = [], []
    for _ in range(10):
        await _flat_out(contender, GAMES)
        await asyncio.sleep(3)  # for the last results to be booked
        memory.append(contender.node.family()[0].memory_info().rss)
        keys.append(passing_keys())
    return {
        "Memory after round 10, against round 5": memory[9] / memory[4],
        "Other keys after round 10, less round 1": keys[9] - keys[0],
    }


async def the_store(contender):
    def each_game():
        keys = filter(re.compile(r"spite:game:").match, contender.redis.scan_iter())
        return sum(contender.redis.memory_usage(key, samples=0) for key in keys) / GAMES / 1000

    tables = await seat(contender, GAMES, 0)
    await asyncio.gather(*(table.play(most=len(script(i).moves) // 2) for i, table in enumerate(tables)))
    half = each_game()
    await clear(tables)
    contender.redis.delete(*contender.redis.keys("spite:game:*"))
    _, moves, *_ = await _flat_out(contender, GAMES)
    figures = {
        "Redis memory, a game half played (KB)": half,
        "Redis memory, a finished game (KB)": each_game(),
        "Moves in such a game": moves / GAMES,
    }
    await asyncio.to_thread(contender.node.spite, "admin", "compact")
    figures["Redis memory, the same once it has left (KB)"] = each_game()
    tables = await seat(contender, 1000)
    await asyncio.sleep(1)
    before = contender.redis_cpu()
    await asyncio.gather(*(table.play(most=4, every=1000 / RATE, offset=i / RATE) for i, table in enumerate(tables)))
    figures[f"Redis CPU a move, 1,000 games at {RATE} a second (µs)"] = (contender.redis_cpu() - before) * 1e6 / 4000
    await clear(tables)
    return figures
