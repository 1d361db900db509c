"""A game's socket: frames in, as actions of the caller's seat; the table's patches out."""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from ..play.audience import encode
from ..play.refusal import NoSuchGame, Refusal
from ..play.seat import Action, Seat
from ..play.table import Table
from ..store.errors import Unavailable
from .callers import caller_id, node_of
from .errors import as_refusal
from .messages import Ping, id_in, read_frame
from .outbox import Outbox


class GameSocket(Outbox):
    player: str | None = None

    def send_snapshot(self, v: int, state: dict[str, Any]) -> None:
        self.send(encode({"type": "snapshot", "v": v, "state": state, "build": self._socket.app.state.site.build}))

    async def follow(self, game_id: str) -> None:
        self.player = await caller_id(self._socket)
        async with node_of(self._socket).tables.watch(game_id, self) as table:
            while (received := await self._socket.receive())["type"] == "websocket.receive":
                text = received.get("text")
                try:
                    await self._answer(table, text)
                except NoSuchGame:
                    raise
                except (Refusal, Unavailable) as error:
                    await self._refuse(id_in(text), as_refusal(error))

    async def _refuse(self, action_id: str | None, refusal: Refusal) -> None:
        self.send(encode({"type": "error", "id": action_id, "code": refusal.code, "message": str(refusal)}))
        await asyncio.sleep(0)  # a bad frame waits for nothing, so a flood of them would starve everyone else

    async def _answer(self, table: Table, text: str | None) -> None:
        frame = read_frame(text)
        if isinstance(frame, Ping):
            with suppress(Unavailable):  # the socket itself is alive, which is what was asked
                await table.catch_up()
            self.send(encode({"type": "pong", "v": table.match.v}))
        else:
            await self._act(table, frame.action())

    async def _act(self, table: Table, action: Action) -> None:
        if self.player not in table.match.people:
            await table.catch_up()  # they may just have joined on another node
        seat = table.match.seat_of(self.player)
        if seat is None:
            raise Refusal("not_seated", "You are watching this game, not playing it.")
        if earlier := await Seat(table, seat).act(action, sender=self):
            self.send(encode({"type": "ack", "ack": action.id, "v": earlier}))


async def game_socket(socket: WebSocket) -> None:
    await socket.accept()
    game = GameSocket(socket)
    await game.serve(game.follow(socket.path_params["id"]))


routes = [WebSocketRoute("/ws/games/{id}", game_socket)]
