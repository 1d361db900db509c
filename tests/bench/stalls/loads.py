"""Each load. The usual crowd is 100 games, 100 spectators of one, or 100 racers."""

import asyncio
import time
from random import Random

from tqdm import tqdm

from bench.cost.workload import clear, seat
from bench.years.filling import fill
from rig.clients import News, Player
from rig.days import crowd, settle
from rig.long_games import store_long_game
from rig.rooms import Room
from rig.waiting import until
from spite_server.daily.days import closes
from spite_server.rooms.book.scoring import MOST_RESULTS
from spite_server.runtime.clock import MINUTE
from spite_server.store import archive


async def the_longest_game(server):
    player = Player(server.node)
    store_long_game(server.redis, "long", [player.id, "gone"])
    with server.watching("200 viewers open the longest game at once"):
        sockets = await asyncio.gather(*(server.connect("/ws/games/long") for _ in range(200)))
        await asyncio.gather(*(socket.close() for socket in sockets))
    with server.watching("It is resigned and booked"):
        player.socket("long").act("resign")
        player.results(1)
    with server.node.database() as db:
        archive.add_game(db, "cold", archive.packed_game(db, "long"), 0)
    for part in "", "/log", "/record", "/replay":
        with server.watching(f"Its {part[1:] or 'view'} is read"):
            player.get(f"/api/games/cold{part}")
    with server.watching("Its review is begun"):
        until(lambda: player.request("POST", "/api/games/cold/review").json().get("done", 1))


async def a_player_at_the_limit(server):
    player = Player(server.node)
    for number in range(50):
        store_long_game(server.redis, f"long{number}", [player.id, "gone"])
    with server.watching("A player lists 50 such games, whose outlines are missing"):
        assert len(player.get("/api/me")["games"]) == len(News(player).first["games"]) == 50
    with server.watching("They erase themselves"):
        player.request("DELETE", "/api/me").raise_for_status()
        until(lambda: not server.redis.exists("spite:duties"))


async def many_games(server):
    with server.watching("1,000 games are sat down at"):
        tables = await seat(server, 1000)
    with server.watching("They make 500 moves a second"):
        await asyncio.gather(*(table.play(most=4, every=2, offset=i / 500) for i, table in enumerate(tables)))
    with server.watching("Their 3,000 sockets close at once"):
        await clear(tables)
        await asyncio.sleep(1)


async def many_spectators(server):
    with server.watching("1,000 spectators watch one game"):
        (table,) = await seat(server, 1, spectators=1000)
        await table.play(most=50, every=0.1)
    await clear([table])


async def many_racers(server):
    day = settle(server.node, server.clock.now())
    crowd(server.node, day, server.clock.now(), 10_000)
    few_at_once = asyncio.Semaphore(8)

    async def race():
        async with few_at_once:
            player = await server.new_player()
            return await server.connect(f"/ws/games/{(await server.post('/api/daily', None, player))['id']}", player)

    with server.watching("1,500 race for the day's deal"):
        sockets = await asyncio.gather(*(race() for _ in range(1500)))
        await asyncio.sleep(6)
    with server.watching("The day closes on them all"):
        server.clock.set(closes(day) + MINUTE)
        await asyncio.to_thread(until, lambda: not server.redis.exists("spite:duties"), patience=120)
    await asyncio.gather(*(socket.close() for socket in sockets))


async def a_long_history(server):
    room = Room([server.node])
    with server.node.database() as db:
        fill(db, 10_000, room, 10_000)
    with server.watching("A room of 10,000 results is opened, with its first and last page of history"):
        for path in "/api/me", "/api/me/results?page=200", room.path, f"{room.path}/past", f"{room.path}/past?page=200":
            room.host.get(path)
    with server.watching("A game is booked there"):
        room.concede(0)
        room.score(10_001)


async def the_largest_book(server):
    random, host = Random(1), Player(server.node)
    results = [
        {
            "at": 10**12 + number * 3 * 10**6,
            "players": random.sample(range(100), 2),
            "won": [0],
            "points": random.randrange(5, 20),
            "by": 0,
        }
        for number in range(MOST_RESULTS)
    ]
    members = [{"name": f"Member {number}"} for number in range(100)]
    book = {"format": 1, "targets": [[0, 50]], "members": members, "seasons": [{"began": 0, "results": results}]}

    def timed(what, method, path, body=None):
        began = time.perf_counter()
        with server.watching(what):
            answer = host.request(method, path, body, timeout=300).raise_for_status()
        tqdm.write(f"{what}: {time.perf_counter() - began:.1f} s, {len(answer.content):,} bytes")
        return answer

    path = (
        f"/api/rooms/{timed('A book of 100,000 results is imported', 'POST', '/api/rooms/import', book).json()['id']}"
    )
    for part in "stats", "export", "results.csv":
        timed(f"Its {part} is read", "GET", f"{path}/{part}")
    timed("Its first result is struck", "DELETE", f"{path}/results/i1")
    guest = host.get(path)["members"][0]["id"]
    timed("The member who wrote in all of it is merged", "POST", f"{path}/members/{guest}/merge", {"into": host.id})


LOADS = [
    a_long_history,
    the_largest_book,
    the_longest_game,
    a_player_at_the_limit,
    many_games,
    many_spectators,
    many_racers,
]
