"""The player's own socket, which only tells news."""

from contextlib import ExitStack

from ...daily.days import read_day
from ...lobby.own_news import OwnState, own_teller
from ...protocol.messages import ServerMessage, encode
from ...protocol.refusal import Refusal
from ...protocol.requests import NEWS_FRAME, FollowFrame, read_frame
from ...rooms.news import RoomFollower
from ..callers import caller_id, device_of
from ..limits import ADDRESS_SOCKETS, MESSAGES, PLAYER_SOCKETS
from .conversation import Conversation


class OwnSocket(Conversation):
    _player: str | None
    _rooms: RoomFollower | None = None
    _own: OwnState | None = None
    _asked = FollowFrame(type="follow")
    _search: str | None = None

    async def converse(self) -> None:
        self._player = player = await caller_id(self.connection)
        self._tell_games = own_teller(self._tell, self.node.clock)
        with (
            self.limits.sockets({self.address: ADDRESS_SOCKETS, player and f"{player} news": PLAYER_SOCKETS}),
            self.node.departures.watching(player, device_of(self.connection), self.dismiss),
            ExitStack() as self._counts,
            ExitStack() as self._searching,
            ExitStack() as self._lasting,
        ):
            if player:
                self._lasting.enter_context(self.node.own_news.topic.following(player, self._hear_own))
            else:
                self._tell({"type": "me", "player": None, "games": [], "now": self.node.clock()})
            await self.listen()

    async def hear(self, text: str | None) -> None:
        try:
            self.limits.spend(MESSAGES, address=self.address, player=self._player)
            frame = read_frame(text, NEWS_FRAME)
            if frame.type == "ping":
                return self._tell({"type": "pong", "now": self.node.clock()})
            day = None if frame.day is None else read_day(frame.day, self.node.clock(), frame.zone)
        except Refusal as error:
            return self.refuse(text, error)
        self._asked = frame
        self._counts.close()
        if frame.site:
            self._counts.enter_context(
                self.node.site_counts.following(None, lambda counts: self._tell(counts.message_for(self._player)))
            )
        if day:
            self._counts.enter_context(self.node.race.counts.following((day, frame.zone), self._tell))
        return self._follow()

    def _tell(self, message: ServerMessage) -> None:
        self.send(encode(message))

    def _hear_own(self, own: OwnState) -> None:
        self._own = own
        self._tell_games(own)
        if own.player and not self._rooms:  # only now, since `me` comes first
            self._rooms = self._lasting.enter_context(RoomFollower(self.node.room_news, own.player.id, self._tell))
        self._follow()

    def _follow(self) -> None:
        if self._rooms:
            self._rooms.open(self._asked.room, self._asked.zone)
        # One that has ended is followed until there is another, since its last message tells how.
        search = ((self._own and self._own.search) or self._search) if self._asked.search else None
        if search != self._search:
            self._search = search
            self._searching.close()
            if search:
                self._searching.enter_context(self.node.searching.following(search, self._tell))
