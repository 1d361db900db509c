"""Games whose moves are worked out beforehand, and the load generator that sends them."""

import asyncio
import time
from functools import cache
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from spite_engine import LEVELS, deal, play, view


class Script(NamedTuple):
    seed: str
    moves: list
    """Each a seat, a source and a target."""
    end: object


@cache
def script(number):
    game, moves = deal(f"bench:{number}"), []
    while not game.result:
        move = LEVELS["easy"].choose(view(game, game.turn))
        moves.append((game.turn, *move))
        game, _ = play(game, *move)
    return Script(game.seed, moves, game)


class Table:
    """One game's sockets: the two seats', then the spectators'. Every move brings each of them one patch."""

    def __init__(self, contender, script, sockets):
        self._contender, self._script, self._sockets = contender, script, sockets
        self._heard = [0] * len(sockets)
        self._sent_at = []
        self._awaited = None
        self.bytes = 0
        self.delays = []
        """From sending each move to the opponent's patch."""
        self._readers = [asyncio.create_task(self._read(i, socket)) for i, socket in enumerate(sockets)]

    @property
    def moves(self):
        return len(self._sent_at)

    @property
    def patches(self):
        return sum(self._heard)

    async def play(self, most=None, every=0, offset=0):
        """Each move goes when the last is acknowledged, and with `every`, no sooner than on that beat."""
        began = time.perf_counter() + offset
        for n, (seat, source, target) in enumerate(self._script.moves[self.moves : most], self.moves):
            if every and (wait := began + n * every - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            self._sent_at.append(time.perf_counter())
            await self._sockets[seat].send(self._contender.move(n, source, target))
            await self._hear(seat, n + 1)
        for viewer in range(len(self._sockets)):
            await self._hear(viewer, self.moves)

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        await asyncio.gather(*self._readers)

    async def _hear(self, viewer, count):
        if self._heard[viewer] < count:
            self._awaited = viewer, count, asyncio.get_running_loop().create_future()
            await self._awaited[2]

    async def _read(self, viewer, socket):
        try:
            while True:
                frame = await socket.recv(decode=False)
                if self._contender.is_patch(frame):
                    n = self._heard[viewer]
                    self._heard[viewer] += 1
                    self.bytes += len(frame) + (2 if len(frame) < 126 else 4)
                    if viewer == 1 - self._script.moves[n][0]:
                        self.delays.append(time.perf_counter() - self._sent_at[n])
                    if self._awaited and self._awaited[:2] == (viewer, n + 1):
                        self._awaited[2].set_result(None)
        except (ConnectionClosed, AssertionError) as error:
            if self._awaited and not self._awaited[2].done():
                self._awaited[2].set_exception(error)


async def seat(contender, games, spectators=1):
    few_at_once = asyncio.Semaphore(8)

    async def one(number):
        async with few_at_once:
            game = script(number % 100)
            return Table(contender, game, await contender.open_table(game.seed, spectators))

    return await asyncio.gather(*map(one, range(games)))


async def clear(tables):
    await asyncio.gather(*(table.close() for table in tables))
