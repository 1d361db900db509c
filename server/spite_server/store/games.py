"""Games: creating one, appending a change, reading the list back, and the lists that name games."""

from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..database import Database
from ..protocol.refusal import NoSuchGame
from ..runtime.clock import DAY
from ..runtime.ids import is_id
from ..sitting.changes import Change, Header, Moves
from ..sitting.outline import Outline, alters_outline, called, news_for, timed_out
from ..sitting.schedule import Duty
from ..sitting.sitting import Sitting, Step
from . import archive, keys
from .channel import CHANGED, Said
from .duties import CALL, score_of
from .feed import Feed, Follower
from .formats import decode_change, decode_header, decode_outline, encode_change, encode_header, encode_outline, tag_of
from .link import Link, WrongType
from .packing import unpack
from .scripts import Script

_CREATE = Script("games", "create")
_COMMIT = Script("games", "commit", when_full=False)
_COMMIT_AN_END = Script("games", "commit", when_full=True)
"""A game that has ended leaves Redis, and a player can be erased only once their games have."""
_PATTERNS = keys.game, keys.outline, keys.player, keys.open_games, keys.profile, keys.group
_COMMIT_KEYS = keys.DUTIES, keys.LISTED, *(key("%s") for key in _PATTERNS), CALL
_RETIRE = Script("games", "profiles", "retire", when_full=True)
_KEEP_OUTLINE = Script("games", "keep_outline")
_TAGS = Script("games", "tags")

_MOST_TO_CATCH_UP = 200


class Reservation(NamedTuple):
    """A key that names the one game made for some purpose, however often it is asked for."""

    key: str
    kept: int = DAY
    replaces: str = ""
    """A game that may lose its place."""


class GameStore:
    def __init__(self, link: Link, feed: Feed, database: Database) -> None:
        self._link = link
        self._feed = feed
        self._database = database

    async def create(self, sitting: Sitting, duty: Duty, reservation: Reservation | None) -> str:
        """Gives the id of the game that holds the reservation."""
        header, people, groups = sitting.header, sitting.players, _groups(sitting)
        calls = sitting.kind.between_people and (groups or sitting.started)
        lists = [
            *map(keys.open_games, people),
            *map(keys.group_games, groups),
            *[keys.LISTED] * (header.listed and sitting.started),
        ]
        reservation = reservation or Reservation(keys.game(sitting.id))
        script_keys = [keys.game(sitting.id), keys.DUTIES, reservation.key, *lists]
        args = sitting.id, encode_header(header), score_of(duty), header.at, reservation.kept, reservation.replaces
        channels = *map(keys.player, people), *map(keys.group, groups)
        return str(
            await self._link.run(_CREATE, script_keys, *args, f"{CALL}:{sitting.id}" if calls else "", *channels)
        )

    async def holder_of(self, reservation: Reservation) -> str | None:
        holder: str | None = await self._link.call("GET", reservation.key)
        return holder

    def commit(self, before: Sitting, step: Step, duty: Duty) -> Awaitable[int]:
        """Gives 0, and nothing is stored, unless the store's list still ends as `before` does."""
        change, sitting, _ = step
        altered = alters_outline(before, step)
        own = (
            sitting.id,
            before.tag,
            encode_change(change),
            score_of(duty),
            change.at if sitting.header.listed and sitting.started else "",
            int(keys.game(sitting.id) in self._feed.confirmed),
            encode_outline(Outline.of(sitting)) if altered else "",
            _errands(before, step) if altered else "",
        )
        return self._link.run_in_batch(_COMMIT_AN_END if sitting.status == "over" else _COMMIT, _COMMIT_KEYS, own)

    async def read(self, game_id: str) -> tuple[Header, Iterator[Change]]:
        """From whichever store has it. The changes are decoded as they are drawn."""
        if not is_id(game_id):
            raise NoSuchGame
        # In this order, since a game is in the database before it leaves Redis.
        entries: Iterator[str]
        if live := await self._link.call("LRANGE", keys.game(game_id), 0, -1):
            entries = iter(live)
        elif packed := await self._database.read(archive.packed_game, game_id):
            entries = unpack(packed)
        else:
            raise NoSuchGame
        return decode_header(next(entries)), map(decode_change, entries)

    async def exists(self, game_id: str) -> bool:
        if not is_id(game_id):
            return False
        return await self.last_tags([game_id]) != [""] or bool(
            await self._database.read(archive.games_among, [game_id])
        )

    async def mark(self, game_id: str, word: str) -> None:
        await self._link.calls(["SADD", keys.marks(game_id), word], ["PEXPIRE", keys.marks(game_id), 400 * DAY])

    async def marks(self, game_id: str) -> set[str]:
        return set(await self._link.call("SMEMBERS", keys.marks(game_id)))

    async def entries(self, game_id: str) -> list[str]:
        return list(await self._link.call("LRANGE", keys.game(game_id), 0, -1))

    async def retire(self, sitting: Sitting, kept: int) -> None:
        """Ends the duty of a game that has been booked. It stays here for so long."""
        groups, own = _groups(sitting), (keys.outline, keys.presence, keys.marks)
        script_keys = [
            keys.game(sitting.id),
            keys.DUTIES,
            *(key(sitting.id) for key in own),
            keys.LISTED,
            *map(keys.group_games, groups),
        ]
        patterns = (key("%s") for key in (keys.open_games, keys.profile, keys.device))
        channel = "".join(map(keys.group, groups))
        await self._link.run(
            _RETIRE, script_keys, sitting.id, sitting.tag, kept, *patterns, CHANGED, channel, *sitting.players
        )

    async def drop_booked(self, game_ids: Sequence[str]) -> int:
        """Those of these that are in the database and out of play leave Redis now. Gives how many did."""
        lapsing = await self._link.calls(*(("PTTL", keys.game(game_id)) for game_id in game_ids))
        booked = await self._database.read(
            archive.games_among, [each for each, left in zip(game_ids, lapsing, strict=True) if left > 0]
        )
        own = keys.game, keys.outline, keys.presence, keys.next_game
        await self._link.calls(*(("DEL", *(key(game_id) for key in own)) for game_id in booked))
        return len(booked)

    async def all_ids(self) -> AsyncIterator[list[str]]:
        """Of the games in Redis, some at a time."""
        async for found in self._link.scan(keys.game("*"), "TYPE", "list"):
            yield [key.removeprefix(keys.game("")) for key in found]

    async def changes_after(self, sitting: Sitting) -> list[Change] | None:
        """`None` if the game must be read anew: its list does not lead through this sitting, or has run far ahead."""
        with suppress(WrongType):
            entries = await self._link.call("LRANGE", keys.game(sitting.id), sitting.v, sitting.v + _MOST_TO_CATCH_UP)
            if 0 < len(entries) <= _MOST_TO_CATCH_UP and tag_of(entries[0]) == sitting.tag:
                return list(map(decode_change, entries[1:]))
        return None

    async def outlines(self, game_ids: Sequence[str]) -> dict[str, Outline | None]:
        """Of those that are still there."""
        found = await self._link.calls(
            *(command for each in game_ids for command in (("EXISTS", keys.game(each)), ("GET", keys.outline(each))))
        )
        stored = zip(game_ids, found[::2], found[1::2], strict=True)
        return {game_id: decode_outline(game_id, text) for game_id, exists, text in stored if exists}

    async def keep_outline(self, sitting: Sitting) -> None:
        script_keys = [keys.game(sitting.id), keys.outline(sitting.id)]
        await self._link.run(_KEEP_OUTLINE, script_keys, sitting.tag, encode_outline(Outline.of(sitting)))

    async def forget_outline(self, game_id: str) -> None:
        await self._link.call("DEL", keys.outline(game_id))

    def follow(self, game_id: str, follower: Follower) -> None:
        self._feed.follow(keys.game(game_id), follower)

    def unfollow(self, game_id: str) -> None:
        self._feed.unfollow(keys.game(game_id))

    async def announce(self, game_id: str) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), CHANGED)

    async def lead_on(self, game_id: str, next_id: str) -> None:
        await self._link.call("SET", keys.next_game(game_id), next_id, "PX", keys.UNPLAYED_KEPT)
        await self.announce(game_id)

    async def next_game(self, game_id: str) -> str | None:
        next_id: str | None = await self._link.call("GET", keys.next_game(game_id))
        return next_id

    async def say(self, game_id: str, said: Said) -> None:
        await self._link.call("PUBLISH", keys.game(game_id), said.encode())

    async def last_tags(self, game_ids: list[str]) -> list[str]:
        """Empty for a game that is not in Redis."""
        return list(await self._link.run(_TAGS, list(map(keys.game, game_ids))))

    async def listed(self, since: int, most: int) -> dict[str, int]:
        """When each last changed, the latest first."""
        found = await self._link.call(
            "ZRANGE", keys.LISTED, "+inf", since, "BYSCORE", "REV", "LIMIT", 0, most, "WITHSCORES"
        )
        return {game_id: int(float(at)) for game_id, at in zip(found[::2], found[1::2], strict=True)}

    async def count_listed(self, since: int) -> int:
        return int(await self._link.call("ZCOUNT", keys.LISTED, since, "+inf"))

    async def in_group(self, group: str) -> list[str]:
        """Newest first."""
        return list(await self._link.call("ZRANGE", keys.group_games(group), 0, -1, "REV"))

    async def forget_in_group(self, group: str, game_ids: list[str]) -> None:
        await self._link.call("ZREM", keys.group_games(group), *game_ids)

    async def count_open(self, player_id: str) -> int:
        return int(await self._link.call("ZCARD", keys.open_games(player_id)))

    async def open_among(self, player_id: str, game_ids: list[str]) -> list[str]:
        scores = await self._link.call("ZMSCORE", keys.open_games(player_id), *game_ids) if game_ids else []
        return [game_id for game_id, score in zip(game_ids, scores, strict=True) if score is not None]

    async def forget_open(self, player_id: str, game_ids: list[str]) -> None:
        await self._link.call("ZREM", keys.open_games(player_id), *game_ids)

    async def open_games(self, player_id: str, most: int) -> list[str]:
        """Newest first."""
        return list(await self._link.call("ZRANGE", keys.open_games(player_id), 0, most - 1, "REV"))


def _groups(sitting: Sitting) -> list[str]:
    contest = sitting.header.contest
    return [contest.group] if contest and contest.group else []


def _errands(before: Sitting, step: Step) -> str:
    """What a commit does besides, as words that `commit.lua` knows by their first sign."""
    change, after, _ = step
    errands = [f"!{player}" for player in news_for(before, after)]
    if errands:
        if (contest := after.header.contest) and contest.group:
            errands.append(f"#{contest.group}")
        for player in called(before, after), after.kind.is_slow and timed_out(after):
            if player:
                errands.append(f"@{player}")
    if type(change.effect) is not Moves:
        old, new = set(before.contenders), set(after.contenders)
        errands += [*(f"+{player}" for player in new - old), *(f"-{player}" for player in old - new)]
    return " ".join(errands)
