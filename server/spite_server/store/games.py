"""Games: creating one, appending a change, reading the list back, and the lists that name games."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..protocol.refusal import NoSuchGame
from ..runtime.ids import is_id
from ..sitting.changes import Change, Header, Joins
from ..sitting.history import History
from ..sitting.schedule import Duty
from ..sitting.sitting import Sitting, Step
from . import keys
from .channel import NUDGE, Said
from .duties import score_of
from .feed import Feed, Follower
from .formats import decode_change, decode_header, encode_change, encode_header, tag_of
from .link import Link, Script

_CREATE = Script("games", "create")
_COMMIT = Script("games", "commit")
_TAGS = Script("games", "tags")


class Reservation(NamedTuple):
    """A key that names the one game made for some purpose, however often it is asked for."""

    key: str
    kept: int = keys.GAME_KEPT
    replaces: str = ""
    """A game that may lose its place."""


class GameStore:
    def __init__(self, link: Link, feed: Feed) -> None:
        self._link = link
        self._feed = feed
        self.kept = keys.GAME_KEPT
        """How long a finished game is."""

    async def create(self, sitting: Sitting, duty: Duty, reservation: Reservation | None) -> str:
        """Gives the id of the game that holds the reservation."""
        header, people = sitting.header, sitting.people
        lists = [*map(keys.open_games, people), *[keys.LISTED] * (header.listed and sitting.started)]
        reservation = reservation or Reservation(keys.game(sitting.id))
        script_keys = [keys.game(sitting.id), keys.DUTIES, reservation.key, *lists]
        args = sitting.id, encode_header(header), score_of(duty), header.at, reservation.kept, reservation.replaces
        return str(await self._link.run(_CREATE, script_keys, *args, *map(keys.player, people)))

    async def holder_of(self, reservation: Reservation) -> str | None:
        holder: str | None = await self._link.call("GET", reservation.key)
        return holder

    async def commit(self, follows: str, step: Step, duty: Duty, news_for: Sequence[str]) -> bool:
        """False, and nothing is stored, unless the game's last tag is `follows`."""
        sitting, change = step.sitting, step.change
        script_keys = [keys.game(sitting.id), keys.DUTIES]
        if sitting.header.listed and sitting.started:
            script_keys.append(keys.LISTED)
        if isinstance(change.deed, Joins):
            script_keys.append(keys.open_games(change.deed.player))
        knowing = int(script_keys[0] in self._feed.confirmed)
        args = sitting.id, follows, encode_change(change), score_of(duty), change.at, knowing
        return bool(await self._link.run(_COMMIT, script_keys, *args, *map(keys.player, news_for)))

    async def history(self, game_id: str) -> History:
        if not (is_id(game_id) and (entries := await self._link.call("LRANGE", keys.game(game_id), 0, -1))):
            raise NoSuchGame
        return History.of(game_id, decode_header(entries[0]), map(decode_change, entries[1:]))

    async def changes_after(self, sitting: Sitting) -> Iterator[Change] | None:
        """`None` if the store's list does not lead through this sitting."""
        entries = await self._link.call("LRANGE", keys.game(sitting.id), sitting.v, -1)
        return map(decode_change, entries[1:]) if entries and tag_of(entries[0]) == sitting.tag else None

    def follow(self, game_id: str, follower: Follower) -> None:
        self._feed.follow(keys.game(game_id), follower)

    def unfollow(self, game_id: str) -> None:
        self._feed.unfollow(keys.game(game_id))

    async def nudge(self, game_id: str) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), NUDGE)

    async def say(self, game_id: str, said: Said) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), said.encode())

    async def header(self, game_id: str) -> Header | None:
        entry = await self._link.call("LINDEX", keys.game(game_id), 0)
        return decode_header(entry) if entry else None

    async def last_tag(self, game_id: str) -> str | None:
        entry: str | None = await self._link.call("LINDEX", keys.game(game_id), -1)
        return entry and tag_of(entry)

    async def last_tags(self, game_ids: list[str]) -> list[str]:
        """Empty for a game that is gone."""
        return list(await self._link.run(_TAGS, list(map(keys.game, game_ids))))

    async def listed(self, since: int, most: int) -> list[str]:
        """Latest first."""
        command = ("ZRANGE", keys.LISTED, "+inf", since, "BYSCORE", "REV", "LIMIT", 0, most)
        return list(await self._link.call(*command))

    async def count_listed(self, since: int) -> int:
        return int(await self._link.call("ZCOUNT", keys.LISTED, since, "+inf"))

    async def count_open(self, player_id: str) -> int:
        return int(await self._link.call("ZCARD", keys.open_games(player_id)))

    async def forget_open(self, player_id: str, game_ids: list[str]) -> None:
        await self._link.call("ZREM", keys.open_games(player_id), *game_ids)

    async def open_games(self, player_id: str, most: int) -> list[str]:
        """Newest first."""
        return list(await self._link.call("ZRANGE", keys.open_games(player_id), 0, most - 1, "REV"))
