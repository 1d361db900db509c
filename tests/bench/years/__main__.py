"""What years of games cost: a database of a thousand against one of a million, and backups and upgrades as they grow.

scripts/bench years requests --database postgres
"""

import http.client
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import click
import redis

from rig.clients import both_move, opened
from rig.databases import KINDS, Postgres, opened_database
from rig.nodes import SPITE, Node, environment
from rig.rooms import Room
from spite_server.database import Database
from spite_server.database.engines import read_url
from spite_server.hosting.private_redis import private_redis
from spite_server.store.packing import pack

from .filling import entries_of, fill

DATABASE = click.option("--database", type=click.Choice(KINDS), default="sqlite", show_default=True)


class Site:
    def __init__(self, stack, kind):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.redis_url = stack.enter_context(private_redis(self.folder / "redis"))
        self.url = f"sqlite:///{self.folder}/spite.sqlite"
        if kind == "postgres":
            self.url = stack.enter_context(closing(Postgres(fsync=True).start())).new_database()
        # A folder that cannot be made, so that no daily backup runs beside the measurement.
        self.node = stack.enter_context(
            closing(
                Node(self.folder / "node", self.redis_url, DATABASE_URL=self.url, SPITE_BACKUP_DIR="/dev/null/none")
            )
        )

    def fill(self, games, own_games):
        self.room = Room([self.node.start()])
        self.node.stop()
        before = self.size()
        with opened_database(self.url) as db:
            fill(db, games, self.room, own_games)
            if db.dialect.name == "postgresql":
                db.exec_driver_sql("ANALYZE")
        os.sync()
        return (self.size() - before) / games

    def size(self):
        with closing(Database(read_url(self.url))) as database, database.reading() as db:
            return database.size(db)

    def command(self, *args, **variables):
        """Its seconds, and the most memory that it took in MB."""
        began, variables = time.perf_counter(), environment(**self.node.stores | variables)
        child = subprocess.Popen(
            [SPITE, "admin", *map(str, args)], env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, args
        return time.perf_counter() - began, usage.ru_maxrss / 1000


@click.group()
def main():
    pass


@main.command()
@DATABASE
@click.option("--games", default=1_000_000, show_default=True)
@click.option("--rounds", default=100, show_default=True)
def requests(database, games, rounds):
    """Times each request against both sites, turn about."""
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack, opened:
        sites = Site(stack, database), Site(stack, database)
        sites[0].fill(1000, 100)
        print(f"A game takes {sites[1].fill(games, 10_000):,.0f} bytes on disk, with its rows and indexes")
        for site in sites:
            site.node.start()
            site.line = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", site.node.port)))
            site.old = [
                each["id"]
                for page in (1, 2)
                for each in site.room.host.get(f"{site.room.path}/past?page={page}")["past"]
            ]
        for number in range(rounds):
            for index, site in enumerate(sites):
                for what, seconds in _one_of_each(site, number):
                    times[what][index].append(seconds)
    for what, by_site in times.items():
        small, large = (statistics.median(by_site[index]) * 1000 for index in (0, 1))
        print(f"{what}: {small:.1f} ms with 1,000 games, {large:.1f} ms with {games:,}: {large / small:.2f} times")


def _one_of_each(site, number):
    room = site.room

    def get(path):
        site.line.request("GET", path, headers=room.host.headers)
        answer = site.line.getresponse()
        assert answer.status == 200, path
        return json.loads(answer.read())

    site.line.close()
    get("/healthz")
    paths = {
        "Home": "/api/me",
        "The room": room.path,
        "A page of a player's history": "/api/me/results",
        "A page of the room's history": f"{room.path}/past",
        "The score book": f"{room.path}/stats",
        "A year of the score book": f"{room.path}/stats?year={datetime.now(UTC).year}&zone=Africa/Nairobi",
        "A replay": f"/api/games/{site.old[number % 100]}/replay",
    }
    for what, path in paths.items():
        began = time.perf_counter()
        get(path)
        yield what, time.perf_counter() - began
    game, sockets = room.sit_down()
    both_move(*sockets)
    with site.node.redis() as client, client.pubsub() as channel:
        channel.subscribe(f"spite:room:{room.id}")
        channel.get_message(timeout=30)
        began = time.perf_counter()
        sockets[number % 2].act("resign")
        while channel.get_message(timeout=30)["data"] == game:  # the next word is the booking's
            pass
        yield "A booking", time.perf_counter() - began
    for socket in sockets:
        socket.connection.close()


@main.command()
@DATABASE
@click.option("--games", multiple=True, default=(2500, 10_000), show_default=True)
def growth(database, games):
    """Times a backup, a restore, and the upgrade of an old store, at each size."""
    for count in games:
        with ExitStack() as stack, opened:
            site, empty, old = (Site(stack, database) for _ in range(3))
            site.fill(count, 100)
            _write_old_store(old.redis_url, count)
            figures = {
                "backup": site.command("backup", site.folder / "backup"),
                "restore": empty.command("restore", site.folder / "backup"),
                "upgrade": old.command("find", "Otter"),
            }
        print(
            f"{count:,} games:",
            "; ".join(f"{what} {seconds:.1f} s, {most:.0f} MB" for what, (seconds, most) in figures.items()),
        )


def _write_old_store(redis_url, games):
    """As format 2 had it, with a player for every fifty games."""
    packed = pack(entries_of(0, ["a", "b"], "room", Random(1)))
    with redis.Redis.from_url(redis_url) as client, client.pipeline(transaction=False) as pipe:
        pipe.set("spite:format", 2)
        for number in range(games):
            past = {
                "id": f"g{number}",
                "at": number,
                "kind": "cpu",
                "outcome": "win",
                "reason": "payoff",
                "turns": 30,
                "level": "easy",
                "counted": True,
            }
            pipe.set(f"spite:game:g{number}", packed).lpush(f"spite:player:p{number // 50}:past", json.dumps(past))
            if number % 50 == 0:
                pipe.hset(f"spite:player:p{number // 50}", "name", "Brisk Otter").execute()
        pipe.execute()


if __name__ == "__main__":
    main()
