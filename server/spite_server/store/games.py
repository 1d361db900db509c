"""Games: creating one, appending a change, reading the list back, and booking its end."""

from typing import NamedTuple

from . import keys
from .entries import TAG_LENGTH, Change, Header, Joins, Person, tag_of
from .link import Link, Script

_CREATE = Script("create")
_COMMIT = Script("commit")
_BOOK = Script("book")


class Published(NamedTuple):
    """What a commit says on the game's channel."""

    v: int
    follows: str
    """The tag of the entry before."""
    entry: str

    @classmethod
    def read(cls, message: str) -> "Published | None":
        """`None` for any other message."""
        v, _, rest = message.partition(" ")
        return cls(int(v), tag_of(rest), rest[TAG_LENGTH:]) if v.isdecimal() else None


class Claim(NamedTuple):
    """A key that names the one game made for some purpose, however often it is asked for."""

    key: str
    kept: int


class GameStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(self, game_id: str, header: Header, due: int, claim: Claim | None = None) -> str:
        """Gives the id of the game that holds the claim."""
        indexes = [keys.open_games(sitter.player) for sitter in header.seats if isinstance(sitter, Person)]
        if header.listed and None not in header.seats:
            indexes.append(keys.LISTED)
        claim = claim or Claim(keys.game(game_id), 0)
        script_keys = [keys.game(game_id), keys.DUTIES, claim.key, *indexes]
        return str(await self._link.run(_CREATE, script_keys, game_id, header.encode(), due, header.at, claim.kept))

    async def commit(self, game_id: str, follows: str, change: Change, due: int, *, listed: bool) -> bool:
        """False, and nothing is stored, unless the game's last tag is `follows`."""
        script_keys = [keys.game(game_id), keys.DUTIES]
        if listed:
            script_keys.append(keys.LISTED)
        if isinstance(change.deed, Joins):
            script_keys.append(keys.open_games(change.deed.player))
        return bool(await self._link.run(_COMMIT, script_keys, game_id, follows, change.encode(), due, change.at))

    async def book(self, game_id: str, players: list[str], kept: int) -> None:
        indexes = [keys.LISTED, *map(keys.open_games, players)]
        await self._link.run(_BOOK, [keys.game(game_id), keys.DUTIES, *indexes], game_id, kept)

    async def nudge(self, game_id: str) -> None:
        """Tells the nodes that follow a game to read its news again."""
        await self._link.call("PUBLISH", keys.game(game_id), "?")

    async def entries(self, game_id: str, since: int = 0) -> list[str]:
        """From the entry that made version `since`; the header made version 0. Empty if there is no such game."""
        return list(await self._link.call("LRANGE", keys.game(game_id), since, -1))

    async def last_tag(self, game_id: str) -> str | None:
        entry = await self._link.call("LINDEX", keys.game(game_id), -1)
        return entry and tag_of(entry)

    async def listed(self, since: int, most: int) -> list[str]:
        """Latest first."""
        command = ("ZRANGE", keys.LISTED, "+inf", since, "BYSCORE", "REV", "LIMIT", 0, most)
        return list(await self._link.call(*command))

    async def open_games(self, player_id: str, most: int) -> list[str]:
        """Newest first."""
        return list(await self._link.call("ZRANGE", keys.open_games(player_id), 0, most - 1, "REV"))
