"""Two nodes and their stores, with relays on the links, and what can go wrong with them."""

import asyncio
import itertools
import signal
from collections import Counter
from contextlib import ExitStack, closing

from ops.servers import Server, Watched
from rig.databases import Postgres
from rig.nodes import Node
from rig.relay import Relay
from rig.waiting import free_port

PLANNED = "planned failover"


class Cluster:
    """The store is one Redis, or with `sentinel` a primary with two replicas, which the nodes reach directly."""

    def __init__(self, folder, sentinel, node_variables):
        self._folder, self._sentinel, self._variables = folder, sentinel, node_variables
        self._numbers = itertools.count()
        self._stack = ExitStack()
        self.close = self._stack.close
        self.nodes, self.doors = [], []
        """A door is the port at which clients reach a node."""
        self.faults = Counter()
        self._sound = []
        """What is not being struck just now, each with its name and the faults that it can have."""

    def start(self):
        if self._sentinel:
            # Slow to call it down, so that every failover is a planned one.
            self.redis = Watched(self._server, down_after=60_000)
            self._variables = self.redis.variables | self._variables
        else:
            self.redis = self._server()
        self._sound.append(("Redis", self.redis, [kill, pause]))
        postgres = self._stack.enter_context(closing(Postgres(fsync=True).start()))
        self._sound.append(("the database", postgres, [kill, pause]))
        for name in "ab":
            line = self._relay("a node's link to the database", postgres.port)
            node = Node(
                self._folder / name,
                self._redis_url(),
                DATABASE_URL=postgres.url("postgres", line.port),
                **self._variables,
            )
            node.port = free_port()
            self._stack.callback(node.close)
            self.nodes.append(node.start())
            self._sound.append(("a node", _Restartable(node), [kill, pause, restart]))
            self.doors.append(self._relay("clients' links to a node", node.port).port)

    async def strike(self, random):
        entry = name, target, faults = self._sound.pop(random.randrange(len(self._sound)))
        fault = random.choice(faults)
        # Mostly brief, but often enough past a lease and a time-out.
        await fault(target, random.choice([0.05, 0.3, 1, 4, 6]))
        self.faults[f"{fault.__name__} {name}"] += 1
        self._sound.append(entry)

    async def fail_over(self, by):
        """While the store is sound. Nodes and clients' links go on failing."""
        while not (entry := next((each for each in self._sound if each[1] is self.redis), None)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self._sound.remove(entry)
        await asyncio.to_thread(self.redis.fail_over, by)
        self.faults[PLANNED] += 1
        self._sound.append(entry)

    def _server(self, *config, **options):
        server = Server(self._folder / f"redis-{next(self._numbers)}", *config, **options).start()
        self._stack.callback(server.kill)
        return server

    def _redis_url(self):
        if self._sentinel:
            return self.redis.url
        relay = self._relay("a node's link to Redis", self.redis.port)
        return f"redis://127.0.0.1:{relay.port}"

    def _relay(self, name, port):
        relay = Relay(port)
        self._stack.callback(relay.close)
        self._sound.append((name, relay, [cut, delay, silence]))
        return relay


class _Restartable:
    """A node as a process supervisor runs it: one that cannot reach a store at start is started again."""

    def __init__(self, node):
        self.kill, self.stop, self.pause, self.resume = node.kill, node.stop, node.pause, node.resume
        self._node = node

    def start(self):
        for _ in range(60):
            try:
                return self._node.start()
            except AssertionError:
                assert "Cannot use the" in self._node.output.splitlines()[-1]
        raise AssertionError("the node did not start again")


async def kill(target, seconds):
    await asyncio.to_thread(target.kill)
    await asyncio.sleep(seconds / 2)
    await asyncio.to_thread(target.start)


async def restart(node, _):
    await asyncio.to_thread(node.stop, signal.SIGTERM)
    await asyncio.to_thread(node.start)


async def pause(target, seconds):
    target.pause()
    await asyncio.sleep(seconds)
    target.resume()


async def cut(relay, seconds):
    for _ in range(3):
        relay.cut()
        await asyncio.sleep(seconds / 10)


async def delay(relay, seconds):
    relay.delay = 0.3
    await asyncio.sleep(seconds)
    relay.delay = 0


async def silence(relay, seconds):
    relay.silence()
    await asyncio.sleep(seconds)
    relay.silent = False  # the connections that it caught stay silent for good
