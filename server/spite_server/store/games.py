"""Games: creating one, pairing two strangers in one, appending a change, and reading the list back."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from ..sitting.changes import Change, Header, Joins, Person, Sitter, Withdraws, new_tag, tag_of
from . import keys
from .channel import NUDGE, Said
from .feed import Feed
from .link import Link, Script
from .presence import TIME_TO_CONNECT

_CREATE = Script("games", "create")
_COMMIT = Script("games", "commit")
_TAGS = Script("games", "tags")
_SEARCH = Script("games", "sockets", "search", package="spite_server.lobby")


class Claim(NamedTuple):
    """A key that names the one game made for some purpose, however often it is asked for."""

    key: str
    kept: int = keys.GAME_KEPT
    replaces: str = ""
    """A game that may lose the claim."""


def lists_of(header: Header, seats: Sequence[Sitter | None]) -> list[str]:
    """Every sorted set that may name a game until it is booked."""
    people = [sitter.player for sitter in seats if isinstance(sitter, Person)]
    lists = [keys.LISTED, *map(keys.open_games, people)]
    if header.opponent == "anyone":
        terms = keys.terms(header.rules, header.turn_seconds)
        lists += [keys.searches(terms), *(keys.own_search(player, terms) for player in people)]
    return lists


class GameStore:
    def __init__(self, link: Link, feed: Feed) -> None:
        self._link = link
        self._feed = feed

    async def create(self, game_id: str, header: Header, due: int, claim: Claim | None = None) -> str:
        """Gives the id of the game that holds the claim."""
        people = [sitter.player for sitter in header.seats if isinstance(sitter, Person)]
        lists = list(map(keys.open_games, people))
        if header.listed and None not in header.seats:
            lists.append(keys.LISTED)
        claim = claim or Claim(keys.game(game_id))
        script_keys = [keys.game(game_id), keys.DUTIES, claim.key, *lists]
        args = game_id, header.encode(), due, header.at, claim.kept, claim.replaces
        return str(await self._link.run(_CREATE, script_keys, *args, *map(keys.player, people)))

    async def holder_of(self, claim: Claim) -> str | None:
        holder: str | None = await self._link.call("GET", claim.key)
        return holder

    async def search(self, player_id: str, game_id: str, header: Header, due: int) -> str:
        """Gives the player's game against a stranger. The id and header are used only if a new one has to wait."""
        terms, now = keys.terms(header.rules, header.turn_seconds), header.at
        ask = {
            "id": game_id,
            "header": header.encode(),
            "join": Change(new_tag(), now, 1, None, Joins(player_id)).encode(),
            "withdraw": Change(new_tag(), now, 0, None, Withdraws()).encode(),
            "due": str(due),
            "now": str(now),
            "fresh_since": str(now - TIME_TO_CONNECT),
            "asker": keys.player(player_id),
            "player_key": keys.player("%s"),
            "game_key": keys.game("%s"),
            "presence_key": keys.presence("%s"),
            "node_key": keys.node("%s"),
        }
        own = keys.own_search(player_id, terms), keys.open_games(player_id)
        script_keys = [keys.searches(terms), *own, keys.LISTED, keys.DUTIES]
        return str(await self._link.run(_SEARCH, script_keys, orjson.dumps(ask).decode()))

    async def end_search(self, player_id: str, game_id: str, header: Header) -> None:
        await self._link.call(
            "ZREM", keys.own_search(player_id, keys.terms(header.rules, header.turn_seconds)), game_id
        )

    async def commit(
        self, game_id: str, follows: str, change: Change, due: int, *, listed: bool, news_for: Sequence[str]
    ) -> bool:
        """False, and nothing is stored, unless the game's last tag is `follows`."""
        script_keys = [keys.game(game_id), keys.DUTIES]
        if listed:
            script_keys.append(keys.LISTED)
        if isinstance(change.deed, Joins):
            script_keys.append(keys.open_games(change.deed.player))
        knowing = int(script_keys[0] in self._feed.confirmed)
        args = game_id, follows, change.encode(), due, change.at, knowing
        return bool(await self._link.run(_COMMIT, script_keys, *args, *map(keys.player, news_for)))

    async def nudge(self, game_id: str) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), NUDGE)

    async def say(self, game_id: str, said: Said) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), said.encode())

    async def entries(self, game_id: str, since: int = 0) -> list[str]:
        """From the entry that made version `since`; the header made version 0. Empty if there is no such game."""
        return list(await self._link.call("LRANGE", keys.game(game_id), since, -1))

    async def header(self, game_id: str) -> Header | None:
        entry = await self._link.call("LINDEX", keys.game(game_id), 0)
        return Header.decode(entry) if entry else None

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
