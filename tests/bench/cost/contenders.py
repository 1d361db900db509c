"""The servers: how each is started, sat down at and spoken to."""

import itertools
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import redis
from websockets.asyncio.client import connect

from rig.nodes import Node, environment
from rig.releases import install
from rig.waiting import free_port, until
from spite_server.hosting.programs import find_program

COLYSEUS = Path(__file__).with_name("colyseus")


class Contender:
    """Starts its processes on entering, so that each measurement has fresh ones."""

    async def __aenter__(self):
        self._stack, self._processes = ExitStack(), []
        self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        # The servers close an idle connection after five seconds, which is httpx's own default.
        self._http = httpx.AsyncClient(trust_env=False, timeout=60, limits=httpx.Limits(keepalive_expiry=1))
        try:
            self.start()
        except BaseException:
            self._stack.close()
            raise
        return self

    async def __aexit__(self, *_):
        await self._http.aclose()
        self._stack.close()

    def cpu(self):
        """Seconds, user and system, of the server and its Redis."""
        return sum(sum(process.cpu_times()[:4]) for process in self._processes)

    def memory(self):
        return sum(process.memory_info().rss for process in self._processes)

    def run(self, command, port, **options):
        child = self._stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL, **options))
        self._stack.callback(child.kill)
        self._processes.append(psutil.Process(child.pid))

        def listening():
            assert child.poll() is None, command
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        until(listening)

    def run_redis(self, fsync):
        port = free_port()
        options = ["--port", str(port), "--bind", "127.0.0.1", "--save", "", "--appendonly", "yes"]
        self.run([find_program().path, *options, "--appendfsync", fsync], port, cwd=self._folder)
        return port

    async def post(self, path, body=None, headers=None):
        response = await self._http.post(f"http://127.0.0.1:{self.port}{path}", json=body, headers=headers)
        return response.raise_for_status().json()

    async def get(self, path, headers=None):
        return (await self._http.get(f"http://127.0.0.1:{self.port}{path}", headers=headers)).raise_for_status().text

    async def connect(self, path, headers=None):
        """Reads the first frame too."""
        url = f"ws://127.0.0.1:{self.port}{path}"
        ws = await connect(
            url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60, max_queue=None
        )
        ws.greeting = await ws.recv()
        return ws

    def move(self, n, source, target):
        return f'{{"type":"move","id":"m{n}","v":{n + 1},"from":"{source}","to":"{target}"}}'


class Spite(Contender):
    def __init__(self, fsync="everysec", commit=None, under=(), **options):
        self.name = f"{commit or 'This server'}, {fsync}"
        self._python = install(commit).python if commit else sys.executable
        self._fsync, self._under, self._options = fsync, under, options

    def start(self):
        port = self.run_redis(self._fsync)
        options = {"command": [*self._under, str(Path(self._python).with_name("spite"))]} | self._options
        self.node = Node(self._folder / "node", f"redis://127.0.0.1:{port}", **options)
        self._stack.callback(self.node.close)
        self.port = self.node.start().port
        self._processes.append(self.node.family()[0])
        self.redis = self._stack.enter_context(redis.Redis(port=port, host="127.0.0.1", decode_responses=True))

    def redis_cpu(self):
        return sum(self._processes[0].cpu_times()[:2])

    async def new_player(self):
        return {"Authorization": f"Bearer {(await self.post('/api/players'))['token']}"}

    async def open_table(self, seed, spectators):
        players = [await self.new_player() for _ in range(2)]
        game = (await self.post("/api/games", {"opponent": "friend", "seed": seed}, players[0]))["id"]
        await self.post(f"/api/games/{game}/join", None, players[1])
        return [await self.connect(f"/ws/games/{game}", who) for who in [*players, *[None] * spectators]]

    def is_patch(self, frame):
        assert not frame.startswith(b'{"type":"error"'), frame
        return frame.startswith(b'{"type":"patch"')


class Relay(Contender):
    name = "Bare relay"
    _rooms = itertools.count()

    def start(self):
        self.port = free_port()
        self.run([sys.executable, Path(__file__).with_name("relay.py"), str(self.port)], self.port)

    async def open_table(self, _, spectators):
        room = next(self._rooms)
        return [await self.connect(f"/{room}") for _ in range(2 + spectators)]

    def is_patch(self, _):
        return True


class Colyseus(Contender):
    """Spoken to in its wire format, so that one load generator serves them all."""

    _JOIN_ROOM, _ROOM_DATA, _PATCH = 10, 13, 15

    def __init__(self, stores=False):
        self.name, self._stores = "Colyseus" + " that stores" * stores, stores

    def start(self):
        installed = COLYSEUS / "node_modules" / "installed"
        if not installed.exists() or installed.read_text() != (COLYSEUS / "package.json").read_text():
            print(f"Installing Colyseus in {installed.parent}", file=sys.stderr)
            subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=COLYSEUS, check=True)
            shutil.copy(COLYSEUS / "package.json", installed)
        self.port = free_port()
        command = ["node", "server.js", str(self.port), *([str(self.run_redis("everysec"))] if self._stores else [])]
        self.run(command, self.port, cwd=COLYSEUS, env=environment(NODE_ENV="production"))

    def views_after(self, script):
        """By its own client."""
        game = json.dumps({"url": f"http://127.0.0.1:{self.port}", "seed": script.seed, "moves": script.moves})
        return json.loads(
            subprocess.check_output(["node", "check.js"], input=game, cwd=COLYSEUS, text=True, timeout=60)
        )

    async def open_table(self, seed, spectators):
        sockets, ask = [], "create/table"
        for _ in range(2 + spectators):
            seat = await self.post(f"/matchmake/{ask}", {"seed": seed})
            ask = f"joinById/{seat['roomId']}"
            sockets.append(await self.connect(f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"))
            await sockets[-1].send(bytes([self._JOIN_ROOM]))
            await sockets[-1].recv()  # the whole state
        return sockets

    def move(self, n, source, target):
        """A message's type, and then a MessagePack map."""
        v, strings = b"\xcd" + n.to_bytes(2), [bytes([0xA0 + len(s)]) + s.encode() for s in (source, target)]
        return bytes([self._ROOM_DATA]) + b"\xa4move\x83\xa1v%b\xa4from%b\xa2to%b" % (v, *strings)

    def is_patch(self, frame):
        assert frame[0] != self._ROOM_DATA, frame
        return frame[0] == self._PATCH
