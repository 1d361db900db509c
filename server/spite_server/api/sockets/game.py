"""A game's socket, which takes frames as actions of the caller's seat."""

from contextlib import suppress

from pydantic import TypeAdapter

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
    read_parameter,
)
from ...protocol.views import GameView
from ...sitting.actions import Action, Claims, may_return
from ...sitting.changes import Forfeits, Undoes, shared_move
from ...sitting.people import Cpu
from ...tables.seat import Seat
from ...tables.table import Table
from ..callers import caller_id, device_of, open_table
from ..limits import ADDRESS_SOCKETS, CPU_TURNS, MESSAGES, PLAYER_SOCKETS
from .conversation import Conversation

_SEAT = TypeAdapter(int)


class GameSocket(Conversation):
    player: str | None
    seat: int | None
    hidden = False
    _table: Table

    def send_snapshot(self, v: int, state: GameView) -> None:
        self.send(
            encode(
                self._timed({"type": "snapshot", "v": v, "state": state, "build": self.connection.app.state.site.build})
            )
        )

    async def converse(self) -> None:
        self.player = await caller_id(self.connection)
        with self.node.departures.watching(self.player, device_of(self.connection), self.dismiss):
            self._table = await open_table(self.connection, self.player)
            await self.node.secrecy.expect_may_see(self._table.sitting, self.player)
            owners = {self.address: ADDRESS_SOCKETS, self.player: PLAYER_SOCKETS}
            self.seat = self._table.sitting.asked_seat(self.player, self._asked_seat())
            if seat := self._seat():
                owners = {f"{self.player} at {self._table.sitting.id}": PLAYER_SOCKETS}  # no other keeps them out
                with suppress(Unavailable):
                    await self._come_back(seat)
                    await self.node.game_duties.restart_clock(self._table)
            with self.limits.sockets(owners), self.node.tables.watch(self._table, self):
                await self.listen()

    async def hear(self, text: str | None) -> None:
        try:
            seat = self._seat()
            self.limits.spend(MESSAGES, address=self.address, player=self.player, seated=seat is not None)
            frame = read_frame(text, GAME_FRAME)
            if seat and seat.number in self._table.sitting.lineup.stood_in:
                await self._come_back(seat)  # the claim crossed with their socket's opening
            if frame.type == "ping":
                self._table.set_hidden(self, self.hidden if frame.hidden is None else frame.hidden)
                return await self._pong()
            seat = seat or await self._seat_just_taken()
            if frame.type == "say":
                return await self.node.phrases.say(seat, frame.phrase)
            action = await self._claim(frame) if frame.type == "claim" else self._action(frame)
            if earlier := await seat.act(action, sender=self):
                self.send(encode({"type": "ack", "ack": frame.id, "v": earlier}))
        except NoSuchGame:
            raise
        except (Refusal, Unavailable) as error:
            self.refuse(text, error)
        return None

    def _asked_seat(self) -> int | None:
        asked = self.connection.query_params.get("seat")
        try:
            return None if asked is None else read_parameter("seat", asked, _SEAT)
        except Refusal as refusal:  # which a socket would be told to try again
            raise Refusal(Code.FORBIDDEN, str(refusal)) from None

    async def _pong(self) -> None:
        with suppress(Unavailable):  # the socket itself is alive, which is what was asked
            await self._table.catch_up()
        self.send(encode(self._timed({"type": "pong", "v": self._table.sitting.v})))

    def _seat(self) -> Seat | None:
        return None if self.seat is None else Seat(self._table, self.seat)

    async def _come_back(self, seat: Seat) -> None:
        if may_return(self._table.sitting, seat.number):
            await seat.take_back()

    async def _seat_just_taken(self) -> Seat:
        await self._table.catch_up()  # they may have joined on another node
        if seat := self._seat():
            return seat
        raise Refusal(Code.NOT_SEATED, "You are watching this game, not playing it.")

    def _action(self, frame: MoveFrame | UndoFrame | ResignFrame) -> Action:
        if frame.type == "move":
            if "side" in frame.target and Cpu in map(type, self._table.sitting.seats):
                self.limits.spend(CPU_TURNS, address=self.address, player=self.player, seated=True)
            return Action(shared_move(frame.source, frame.target), frame.id, frame.v, frame.after)
        if frame.type == "undo":
            return Action(Undoes(), frame.id, frame.v, frame.after)
        return Action(Forfeits("resign"), frame.id)

    async def _claim(self, frame: ClaimFrame) -> Action:
        return Action(Claims((await self.node.presence.read(self._table))["absent_at"]), frame.id)

    def _timed(self, message: SnapshotMessage | PongMessage) -> SnapshotMessage | PongMessage:
        """With the server's time, where time counts: a device's own clock may be minutes off."""
        sitting = self._table.sitting
        if sitting.header.turn_seconds or sitting.kind.closes_at:
            message["now"] = self.node.clock()
        return message
