"""A game's socket: frames in, as actions of the caller's seat; the table's patches out."""

from contextlib import suppress
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from ..play.audience import encode
from ..play.refusal import NoSuchGame, Refusal
from ..play.seat import Action, Claims, Seat
from ..play.table import Table
from ..store.errors import Unavailable
from .callers import caller_id, limits_of, node_of, spend
from .errors import as_refusal
from .limits import CPU_TURNS, MESSAGES, PLAYER_SOCKETS
from .messages import ClaimMessage, Frame, MoveMessage, Ping, SayMessage, id_in, read_frame
from .outbox import Outbox


class GameSocket(Outbox):
    player: str | None
    _table: Table

    def send_snapshot(self, v: int, state: dict[str, Any]) -> None:
        build = self._socket.app.state.site.build
        self.send(encode({"type": "snapshot", "v": v, "state": state, "build": build, **self._time()}))

    async def follow(self) -> None:
        node = node_of(self._socket)
        self.player = await caller_id(self._socket)
        self._table = await node.tables.open(self._socket.path_params["id"])
        await node.secrecy.expect_may_see(self._table.match, self.player)
        with limits_of(self._socket).socket(self.player, PLAYER_SOCKETS), node.tables.watch(self._table, self):
            async for text in self.frames():
                try:
                    spend(self._socket, MESSAGES, self.player)
                    await self._answer(read_frame(text))
                except NoSuchGame:
                    raise
                except (Refusal, Unavailable) as error:
                    refusal = as_refusal(error)
                    self.send(
                        encode({"type": "error", "id": id_in(text), "code": refusal.code, "message": str(refusal)})
                    )

    async def _answer(self, frame: Frame) -> None:
        if isinstance(frame, Ping):
            with suppress(Unavailable):  # the socket itself is alive, which is what was asked
                await self._table.catch_up()
            return self.send(encode({"type": "pong", "v": self._table.match.v, **self._time()}))

        seat = await self._seat()
        if isinstance(frame, SayMessage):
            return await node_of(self._socket).company.say(seat, frame.phrase)
        if isinstance(frame, MoveMessage) and self._table.match.header.opponent == "cpu" and "side" in frame.target:
            spend(self._socket, CPU_TURNS, self.player)
        if isinstance(frame, ClaimMessage):
            absent = await node_of(self._socket).company.is_absent(self._table, 1 - seat.number)
            action = Action(Claims(absent), frame.id)
        else:
            action = frame.action()
        if earlier := await seat.act(action, sender=self):
            self.send(encode({"type": "ack", "ack": action.id, "v": earlier}))
        return None

    async def _seat(self) -> Seat:
        if self.player not in self._table.match.people:
            await self._table.catch_up()  # they may just have joined on another node
        number = self._table.match.seat_of(self.player)
        if number is None:
            raise Refusal("not_seated", "You are watching this game, not playing it.")
        return Seat(self._table, number)

    def _time(self) -> dict[str, int]:
        """A device's own clock may be minutes off."""
        header = self._table.match.header
        return {"now": node_of(self._socket).clock()} if header.turn_seconds or header.day else {}


async def game_socket(socket: WebSocket) -> None:
    game = GameSocket(socket)
    await game.serve(game.follow)


routes = [WebSocketRoute("/ws/games/{id}", game_socket)]
