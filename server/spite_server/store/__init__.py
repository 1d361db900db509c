"""Where games are kept: in Redis while they are in play, with their duties and presence, and then in the database.

A feature keeps the rest in a `store` module of its own. Nothing else may name a key or a table.
"""

from ..database import Database
from .address import RedisAddress
from .duties import DutyStore
from .feed import Feed
from .games import GameStore
from .link import Link
from .locks import Locks
from .presence import PresenceStore
from .profiles import ProfileStore


class Store:
    def __init__(self, address: RedisAddress, database: Database) -> None:
        self.database = database
        self.link = Link(address)
        self.feed = Feed(self.link)
        self.games = GameStore(self.link, self.feed, database)
        self.duties = DutyStore(self.link)
        self.presence = PresenceStore(self.link)
        self.profiles = ProfileStore(self.link)
        self.locks = Locks(self.link)

    async def ping(self) -> None:
        await self.link.call("PING")

    async def close(self) -> None:
        await self.link.close()
        self.database.close()
