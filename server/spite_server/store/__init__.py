"""All that knows Redis: the keys, the stored format, the Lua, the feed and the private server."""

from ..coach.store import ReviewStore
from ..daily.store import DayStore
from ..lobby.store import RematchStore
from .address import RedisAddress
from .boards import BoardStore
from .bookings import Booking
from .duties import DutyStore
from .feed import Feed
from .games import GameStore
from .link import Link
from .players import PlayerStore
from .presence import PresenceStore


class Store:
    def __init__(self, address: RedisAddress) -> None:
        self._link = Link(address)
        self.feed = Feed(self._link)
        self.players = PlayerStore(self._link)
        self.games = GameStore(self._link, self.feed)
        self.duties = DutyStore(self._link)
        self.presence = PresenceStore(self._link)
        self.days = DayStore(self._link)
        self.boards = BoardStore(self._link)
        self.reviews = ReviewStore(self._link)
        self.rematches = RematchStore(self._link)

    def booking(self, game_id: str, tag: str) -> Booking:
        return Booking(self._link, game_id, tag)

    async def ping(self) -> None:
        await self._link.call("PING")

    async def close(self) -> None:
        await self._link.close()
