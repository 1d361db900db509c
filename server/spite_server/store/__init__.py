"""All that knows Redis: the keys, the stored format, the Lua, the feed and the private server."""

from .address import RedisAddress
from .boards import BoardStore
from .days import DayStore
from .duties import DutyStore
from .feed import Feed
from .games import GameStore
from .link import Link
from .players import PlayerStore
from .presence import PresenceStore
from .rematches import RematchStore
from .reviews import ReviewStore


class Store:
    def __init__(self, address: RedisAddress) -> None:
        self.link = Link(address)
        self.feed = Feed(self.link)
        self.players = PlayerStore(self.link)
        self.games = GameStore(self.link, self.feed)
        self.duties = DutyStore(self.link)
        self.presence = PresenceStore(self.link)
        self.days = DayStore(self.link)
        self.boards = BoardStore(self.link)
        self.reviews = ReviewStore(self.link)
        self.rematches = RematchStore(self.link)
