"""The player's own socket, which only tells news."""

from contextlib import ExitStack

from ...lobby.site import SiteCounts
from ...protocol.messages import encode
from ...protocol.refusal import Refusal
from ...protocol.requests import NEWS_FRAME, read_frame
from ...rooms.news import Visit
from ...sitting.days import read_day
from ..callers import caller_id, device_of
from ..limits import ADDRESS_SOCKETS, MESSAGES, PLAYER_SOCKETS
from .conversation import Conversation


class OwnSocket(Conversation):
    _player: str | None
    _visit: Visit | None
    _bulletins: ExitStack
    _held: list[bytes] | None
    """News of rooms that was ready before `me`, which comes first."""

    async def converse(self) -> None:
        self._player = player = await caller_id(self.connection)
        self._held = []
        with (
            self.limits.sockets({self.address: ADDRESS_SOCKETS, player and f"{player} news": PLAYER_SOCKETS}),
            self.node.departures.watching(player, device_of(self.connection), self.dismiss),
            self.node.own_news.following(player, self._tell_own),
            self.node.room_news.following(player, self._tell_of_rooms) as self._visit,
            ExitStack() as self._bulletins,
        ):
            await self.listen()

    def _tell_own(self, message: bytes) -> None:
        held, self._held = self._held or [], None
        for each in message, *held:
            self.send(each)

    def _tell_of_rooms(self, message: bytes) -> None:
        if self._held is None:
            self.send(message)
        else:
            self._held.append(message)

    def _tell_of_site(self, counts: SiteCounts) -> None:
        self.send(encode(counts.message_for(self._player)))

    async def hear(self, text: str | None) -> None:
        try:
            self.limits.spend(MESSAGES, address=self.address, player=self._player)
            frame = read_frame(text, NEWS_FRAME)
            if frame.type == "ping":
                return self.send(encode({"type": "pong", "now": self.node.clock()}))
            day = None if frame.day is None else read_day(frame.day, self.node.clock(), frame.zone)
        except Refusal as error:
            return self.refuse(text, error)
        if self._visit:
            self.node.room_news.open(self._visit, frame.room, frame.zone)
        self._bulletins.close()
        following = self.node.bulletins.following
        if frame.site:
            self._bulletins.enter_context(following(self._tell_of_site, self.node.site.counts))
        if day:
            self._bulletins.enter_context(
                following(lambda counts: self.send(encode(counts)), self.node.race.counts, day, frame.zone)
            )
        return None
