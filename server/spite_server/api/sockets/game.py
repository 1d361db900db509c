"""The sockets. A game's takes frames as actions of the caller's seat; the player's own and a day's only tell news."""

from contextlib import ExitStack, suppress
from typing import Any

from starlette.routing import BaseRoute, WebSocketRoute

from ...protocol.refusal import NoSuchGame, Refusal
from ...protocol.requests import GAME_FRAME, NEWS_FRAME, id_in, read_frame
from ...sitting.days import read_day
from ...store.errors import Unavailable
from ...tables.audience import encode
from ...tables.seat import Action, Claims, Seat
from ...tables.table import Table
from ..callers import caller_id
from ..errors import as_refusal
from ..limits import CPU_TURNS, MESSAGES, PLAYER_SOCKETS, REQUESTS
from .bulletins import Topic
from .conversation import Conversation


class GameSocket(Conversation):
    player: str | None
    _table: Table

    def send_snapshot(self, v: int, state: dict[str, Any]) -> None:
        build = self.connection.app.state.site.build
        self.send(encode({"type": "snapshot", "v": v, "state": state, "build": build, **self._time()}))

    async def converse(self) -> None:
        self.player = await caller_id(self.connection)
        with self.node.departures.watching(self.player, self.dismiss):
            self._table = await self.node.tables.open(self.connection.path_params["id"])
            await self.node.secrecy.expect_may_see(self._table.match, self.player)
            if self._seat():
                await self.node.duties.restart_clock(self._table)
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
                return await self.node.company.say(seat, frame.phrase)
            if frame.type == "claim":
                action = Action(Claims(await self.node.company.is_absent(self._table, 1 - seat.number)), frame.id)
            else:
                action = frame.action()
            if frame.type == "move" and self._table.match.header.opponent == "cpu" and "side" in frame.target:
                self.limits.spend(CPU_TURNS, address=self.address, player=self.player)
            if earlier := await seat.act(action, sender=self):
                self.send(encode({"type": "ack", "ack": action.id, "v": earlier}))
        except NoSuchGame:
            raise
        except (Refusal, Unavailable) as error:
            self.send(_error(text, error))
        return None

    async def _pong(self) -> None:
        with suppress(Unavailable):  # the socket itself is alive, which is what was asked
            await self._table.catch_up()
        self.send(encode({"type": "pong", "v": self._table.match.v, **self._time()}))

    def _seat(self) -> Seat | None:
        number = self._table.match.seat_of(self.player)
        return None if number is None else Seat(self._table, number)

    async def _seat_just_taken(self) -> Seat:
        await self._table.catch_up()  # they may have joined on another node
        if seat := self._seat():
            return seat
        raise Refusal("not_seated", "You are watching this game, not playing it.")

    def _time(self) -> dict[str, int]:
        """A device's own clock may be minutes off."""
        header = self._table.match.header
        return {"now": self.node.clock()} if header.turn_seconds or header.day else {}


class OwnSocket(Conversation):
    _player: str | None
    _bulletins: ExitStack

    async def converse(self) -> None:
        self._player = player = await caller_id(self.connection)
        with (
            self.limits.socket(player and f"{player} news", PLAYER_SOCKETS),  # apart, so that none is a game's loss
            self.node.departures.watching(player, self.dismiss),
            self.node.own_news.following(player, self.send),
            ExitStack() as self._bulletins,
        ):
            await self.listen()

    async def hear(self, text: str | None) -> None:
        try:
            self.limits.spend(MESSAGES, address=self.address, player=self._player)
            frame = read_frame(text, NEWS_FRAME)
            if frame.type == "ping":
                return self.send(encode({"type": "pong", "now": self.node.clock()}))
            topics: list[Topic] = [(self.node.lobby.count_playing,)] * frame.site
            if frame.day is not None:
                topics.append((self.node.race.counts, read_day(frame.day, self.node.clock())))
        except Refusal as error:
            return self.send(_error(text, error))
        self._bulletins.close()
        for topic in topics:
            self._bulletins.enter_context(self.node.bulletins.following(topic, self.send))
        return None


class DaySocket(Conversation):
    async def converse(self) -> None:
        self.limits.spend(REQUESTS, address=self.address)
        day = read_day(self.connection.path_params["date"], self.node.clock())
        with self.node.bulletins.following((self.node.race.counts, day), self.send):
            await self.listen()

    async def hear(self, _: str | None) -> None:
        """There is nothing to say here but ping."""
        self.limits.spend(MESSAGES, address=self.address)
        self.send(encode({"type": "pong"}))


def _error(text: str | None, error: Exception) -> str:
    refusal = as_refusal(error)
    return encode({"type": "error", "id": id_in(text), "code": refusal.code, "message": str(refusal)})


routes: list[BaseRoute] = [
    WebSocketRoute("/ws/me", OwnSocket),
    WebSocketRoute("/ws/games/{id}", GameSocket),
    WebSocketRoute("/ws/daily/{date}", DaySocket),
]
