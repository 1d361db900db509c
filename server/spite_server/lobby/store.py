"""Searches for a stranger, offers of a rematch, and the game that two CPUs play."""

from collections.abc import Iterable
from typing import NamedTuple

import orjson

from spite_engine import Rules
from spite_engine.house_rules import HOUSE_RULES

from ..runtime.clock import DAY, MINUTE
from ..sitting.changes import Change, Header, Joins, Withdraws, new_tag
from ..sitting.schedule import Duty
from ..sitting.sitting import Sitting
from ..store import Store, keys
from ..store.duties import score_of
from ..store.formats import encode_change, encode_header
from ..store.games import Reservation
from ..store.link import Command
from ..store.presence import TIME_TO_CONNECT
from ..store.scripts import Script

_OFFER_KEPT = DAY
_MOST_OFFERS = 10
_PASSED_OVER_FOR = 5 * MINUTE

_SEARCH = Script("games", "sockets", "search", package=__package__)
_SEARCHERS = Script("sockets", "searchers", package=__package__)

EXHIBITION = Reservation("spite:exhibition", keys.UNPLAYED_KEPT)
"""String: the id of the latest game between two CPUs."""


def _terms(house_rules: Rules, turn_seconds: int | None) -> str:
    """Strangers are paired only if this is equal. The first five rules go by place, and later ones by name."""
    rules = house_rules.to_json()

    def text(value: object) -> str:
        if isinstance(value, list):
            return "".join(each if isinstance(each, str) else f"{each};" for each in value)
        return str(int(value) if isinstance(value, bool) else value)

    first = [text(rules.pop(rule.name)) for rule in HOUSE_RULES if rule.always_written]
    return ",".join([*first, str(turn_seconds or ""), *(f"{name}={text(each)}" for name, each in rules.items())])


def _terms_of(header: Header) -> str:
    return _terms(header.rules, header.turn_seconds)


def _searches(terms: str) -> str:
    """Sorted set: the games that wait for a stranger, by when their host last asked, or 0 while they stand by."""
    return f"spite:searches:{terms}"


def _own_search(player_id: str, terms: str) -> str:
    """Sorted set: the game that the player's search made or found, until it is booked."""
    return f"spite:player:{player_id}:search:{terms}"


def _question(game_id: str) -> str:
    """String: by when the player of a search must say whether they will play the stranger who has come."""
    return f"spite:game:{game_id}:question"


def _passed_over(player_id: str) -> str:
    """Set: the strangers to whom a searching player has just said "not now", or who have said it to them."""
    return f"spite:player:{player_id}:passed"


def _rematch_offers(game_id: str) -> str:
    """Set: the seats that want a rematch."""
    return f"spite:game:{game_id}:offers"


def _rematch_offered_at(game_id: str) -> str:
    """Hash: when each of those seats last asked."""
    return f"spite:game:{game_id}:offered"


def _rematch(game_id: str) -> str:
    """String: the id of the rematch."""
    return f"spite:game:{game_id}:rematch"


def _offers_to(player_id: str) -> str:
    """Sorted set: the finished games in which the player was offered a rematch, by when."""
    return f"spite:player:{player_id}:offers"


class SearchStore:
    def __init__(self, store: Store) -> None:
        self._link = store.link

    async def search(self, player_id: str, sitting: Sitting, duty: Duty, only: str = "") -> str:
        """Gives the player's game against a stranger. The sitting is stored only if a new one has to wait.

        With `only`, nothing happens unless that search of theirs still waits.
        """
        terms, now = _terms_of(sitting.header), sitting.header.at
        ask = {
            "id": sitting.id,
            "only": only,
            "next_key": keys.next_game("%s"),
            "header": encode_header(sitting.header),
            "join": encode_change(Change(new_tag(), now, 1, None, Joins(player_id))),
            "withdraw": encode_change(Change(new_tag(), now, 0, None, Withdraws("paired"))),
            "due": str(score_of(duty)),
            "now": str(now),
            "fresh_since": str(now - TIME_TO_CONNECT),
            "asker": keys.player(player_id),
            "player_key": keys.player("%s"),
            "outline_key": keys.outline("%s"),
            "game_key": keys.game("%s"),
            "presence_key": keys.presence("%s"),
            "node_key": keys.node("%s"),
        }
        own = _own_search(player_id, terms), keys.open_games(player_id)
        script_keys = [_searches(terms), *own, keys.LISTED, keys.DUTIES]
        return str(await self._link.run(_SEARCH, script_keys, orjson.dumps(ask).decode()))

    async def end(self, player_id: str, game_id: str, header: Header) -> None:
        await self._link.call("ZREM", _own_search(player_id, _terms_of(header)), game_id)

    async def remove(self, sitting: Sitting) -> None:
        terms = _terms_of(sitting.header)
        lists = _searches(terms), *(_own_search(player, terms) for player in sitting.people)
        await self._link.calls(*(("ZREM", key, sitting.id) for key in lists))

    async def asked_until(self, game_id: str, deadline: int | None) -> int | None:
        """The deadline that was first given for its player's answer. Without one, the question is taken back."""
        if deadline is None:
            await self._link.call("DEL", _question(game_id))
            return None
        return int(await self._link.call("SET", _question(game_id), deadline, "NX", "GET", "PX", MINUTE) or deadline)

    async def stand_by(self, sitting: Sitting) -> None:
        await self._link.call("ZADD", _searches(_terms_of(sitting.header)), "XX", 0, sitting.id)

    async def pass_over(self, player_id: str, others: Iterable[str]) -> None:
        pairs = [pair for other in others for pair in ((player_id, other), (other, player_id))]
        adds: list[Command] = [("SADD", _passed_over(one), other) for one, other in pairs]
        await self._link.calls(*adds, *(("PEXPIRE", key, _PASSED_OVER_FOR) for _, key, _ in adds))

    async def passed_over(self, player_id: str) -> set[str]:
        return set(await self._link.call("SMEMBERS", _passed_over(player_id)))

    async def searchers(self, rules: Rules, turn_seconds: int | None, now: int) -> frozenset[str]:
        args = keys.game("%s"), keys.presence("%s"), keys.node("%s"), now - TIME_TO_CONNECT
        return frozenset(await self._link.run(_SEARCHERS, [_searches(_terms(rules, turn_seconds))], *args))


def own_channel(player_id: str) -> str:
    return keys.player(player_id)


class Offers(NamedTuple):
    """A finished game takes no more changes, so these have keys of their own."""

    offers: dict[int, int]
    """When each seat that wants one last asked."""
    game: str | None


class RematchStore:
    def __init__(self, store: Store) -> None:
        self._link = store.link

    async def read(self, game_id: str) -> Offers:
        seats, times, game = await self._link.calls(
            ["SMEMBERS", _rematch_offers(game_id)],
            ["HGETALL", _rematch_offered_at(game_id)],
            ["GET", _rematch(game_id)],
        )
        offered_at = dict(zip(times[::2], times[1::2], strict=True))
        return Offers({int(seat): int(offered_at.get(seat, 0)) for seat in seats}, game)

    async def offer(self, game_id: str, seats: list[int], to: list[str], now: int) -> None:
        offers, times, lists = _rematch_offers(game_id), _rematch_offered_at(game_id), map(_offers_to, to)
        commands: list[Command] = [("SADD", offers, *seats), *(("HSET", times, seat, now) for seat in seats)]
        for key in lists:
            commands += [("ZADD", key, now, game_id), ("ZREMRANGEBYRANK", key, 0, -_MOST_OFFERS - 1)]
        await self._link.transaction(*commands, *(("PEXPIRE", command[1], _OFFER_KEPT) for command in commands))

    async def forget(self, player_id: str) -> None:
        await self._link.call("DEL", _offers_to(player_id))

    async def offered_to(self, player_id: str) -> list[str]:
        """Games in which an offer may still stand."""
        return list(await self._link.call("ZRANGE", _offers_to(player_id), 0, -1))

    async def take_back(self, game_id: str, seats: Iterable[int]) -> None:
        await self._link.call("SREM", _rematch_offers(game_id), *seats)

    def reservation(self, game_id: str) -> Reservation:
        return Reservation(_rematch(game_id))
