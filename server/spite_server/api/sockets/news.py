"""The sockets that only tell news: the player's own, and a day's."""

from contextlib import ExitStack

from ...protocol.messages import encode
from ...protocol.refusal import Refusal
from ...protocol.requests import NEWS_FRAME, read_frame
from ...runtime.bulletins import Topic
from ...sitting.days import read_day
from ..callers import caller_id
from ..limits import ADDRESS_SOCKETS, MESSAGES, PLAYER_SOCKETS, REQUESTS
from .conversation import Conversation


class OwnSocket(Conversation):
    _player: str | None
    _bulletins: ExitStack

    async def converse(self) -> None:
        self._player = player = await caller_id(self.connection)
        with (
            self.limits.sockets({self.address: ADDRESS_SOCKETS, player and f"{player} news": PLAYER_SOCKETS}),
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
            topics: list[Topic] = [(self.node.watching.count_playing,)] * frame.site
            if frame.day is not None:
                topics.append((self.node.race.counts, read_day(frame.day, self.node.clock())))
        except Refusal as error:
            return self.refuse(text, error)
        self._bulletins.close()
        for topic in topics:
            self._bulletins.enter_context(self.node.bulletins.following(topic, self.send))
        return None


class DaySocket(Conversation):
    async def converse(self) -> None:
        self.limits.spend(REQUESTS, address=self.address)
        day = read_day(self.connection.path_params["date"], self.node.clock())
        with (
            self.limits.sockets({self.address: ADDRESS_SOCKETS}),
            self.node.bulletins.following((self.node.race.counts, day), self.send),
        ):
            await self.listen()

    async def hear(self, _: str | None) -> None:
        """There is nothing to say here but ping."""
        self.limits.spend(MESSAGES, address=self.address)
        self.send(encode({"type": "pong"}))
