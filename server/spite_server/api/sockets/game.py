"""A game's socket, which takes frames as actions of the caller's seat."""

from contextlib import suppress

from ...protocol.codes import Code
from ...protocol.faults import Unavailable
from ...protocol.messages import PongMessage, SnapshotMessage, encode
from ...protocol.refusal import NoSuchGame, Refusal
from ...protocol.requests import (
    GAME_FRAME,
    ClaimFrame,
    MoveFrame,
    ResignFrame,
    UndoFrame,
    read_frame,
)
from ...protocol.views import GameView
from ...sitting.actions import Action, Claims
from ...sitting.changes import Forfeits, Moves, Undoes
from ...tables.seat import Seat
from ...tables.table import Table
from ..callers import caller_id
from ..limits import CPU_TURNS, MESSAGES, PLAYER_SOCKETS
from .conversation import Conversation


class GameSocket(Conversation):
    player: str | None
    _table: Table

    def send_snapshot(self, v: int, state: GameView) -> None:
        self.send(
            encode(
                self._timed({"type": "snapshot", "v": v, "state": state, "build": self.connection.app.state.site.build})
            )
        )

    async def converse(self) -> None:
        self.player = await caller_id(self.connection)
        with self.node.departures.watching(self.player, self.dismiss):
            self._table = await self.node.tables.open(self.connection.path_params["id"])
            await self.node.secrecy.expect_may_see(self._table.sitting, self.player)
            if self._seat():
                await self.node.game_duties.restart_clock(self._table)
            with self.limits.socket(self.player, PLAYER_SOCKETS), self.node.tables.watch(self._table, self):
                await self.listen()

    async def hear(self, text: str | None) -> None:
        try:
            self.limits.spend(MESSAGES, address=self.address, player=self.player)
            frame = read_frame(text, GAME_FRAME)
            if frame.type == "ping":
                return await self._pong()
            seat = self._seat() or await self._seat_just_taken()
            if frame.type == "say":
                return await self.node.phrases.say(seat, frame.phrase)
            action = await self._action(frame, seat)
            if earlier := await seat.act(action, sender=self):
                self.send(encode({"type": "ack", "ack": frame.id, "v": earlier}))
        except NoSuchGame:
            raise
        except (Refusal, Unavailable) as error:
            self.refuse(text, error)
        return None

    async def _pong(self) -> None:
        with suppress(Unavailable):  # the socket itself is alive, which is what was asked
            await self._table.catch_up()
        self.send(encode(self._timed({"type": "pong", "v": self._table.sitting.v})))

    def _seat(self) -> Seat | None:
        number = self._table.sitting.seat_of(self.player)
        return None if number is None else Seat(self._table, number)

    async def _seat_just_taken(self) -> Seat:
        await self._table.catch_up()  # they may have joined on another node
        if seat := self._seat():
            return seat
        raise Refusal(Code.NOT_SEATED, "You are watching this game, not playing it.")

    async def _action(self, frame: MoveFrame | UndoFrame | ResignFrame | ClaimFrame, seat: Seat) -> Action:
        if frame.type == "move":
            if "side" in frame.target and not self._table.sitting.kind.between_people:
                self.limits.spend(CPU_TURNS, address=self.address, player=self.player)
            return Action(Moves(frame.source, frame.target), frame.id, frame.v, frame.after)
        if frame.type == "undo":
            return Action(Undoes(), frame.id, frame.v, frame.after)
        if frame.type == "resign":
            return Action(Forfeits("resign"), frame.id)
        return Action(Claims(await self.node.presence.is_absent(self._table, 1 - seat.number)), frame.id)

    def _timed(self, message: SnapshotMessage | PongMessage) -> SnapshotMessage | PongMessage:
        """With the server's time, where time counts: a device's own clock may be minutes off."""
        sitting = self._table.sitting
        if sitting.header.turn_seconds or sitting.kind.closes_at:
            message["now"] = self.node.clock()
        return message
