"""A day of the daily race: its deal, its finished runs, its boards, and who is racing now."""

from collections.abc import Mapping

from ..runtime.clock import DAY, Clock
from ..sitting.days import day_at
from ..store import Store, Write
from ..store.boards import Board
from ..store.games import Reservation
from ..store.scripts import Script
from ..store.standings import Stored

_DAY_KEPT = 90 * DAY

_PRUNE = Script("prune_racers", package=__package__)


def _daily_deal(day: str) -> str:
    """String: the seed and par's run (JSON)."""
    return f"spite:day:{day}"


def _daily_game(day: str, player_id: str) -> str:
    """String: the id of the player's ranked game."""
    return f"spite:day:{day}:game:{player_id}"


def _daily_board(day: str) -> str:
    """Sorted set: the players who have finished, best first."""
    return f"spite:day:{day}:board"


def _daily_runs(day: str) -> str:
    """Hash: each of those players' run (JSON)."""
    return f"spite:day:{day}:runs"


def _streaks(day: str) -> str:
    """Sorted set: the streaks that are alive on this day, by minus their length."""
    return f"spite:day:{day}:streaks"


def _racers(day: str) -> str:
    """Sorted set: who is racing now, by their pay-off cards."""
    return f"spite:day:{day}:racers"


def _racers_seen(day: str) -> str:
    """Sorted set: the same players, by when they were last connected."""
    return f"spite:day:{day}:seen"


def _finishers(day: str) -> str:
    """List: the latest players to finish, newest first."""
    return f"spite:day:{day}:latest"


class Run(Stored):
    """One go at a day's deal."""

    game: str
    at: int = 0
    won: bool
    played_out: bool
    seconds: int
    payoff_left: int
    track: list[int]
    """The pay-off cards left after each of the player's own turns."""
    streak: int = 0
    """As it stood on that day. Format 1 has none."""


class DailyDeal(Stored):
    seed: str
    level: str
    par: list[int]
    """The track of the player who proved that it can be won."""

    def __repr__(self) -> str:
        return "<DailyDeal>"  # keeps the seed out of logs


class DayStore:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._link = store.link
        self._clock = clock

    def board(self, day: str) -> Board:
        return Board(self._link, _daily_board(day))

    def streak_board(self, day: str) -> Board:
        return Board(self._link, _streaks(day))

    def reservation(self, day: str, player_id: str) -> Reservation:
        return Reservation(_daily_game(day, player_id))

    def rank_run(self, player_id: str, day: str, run: Run, score: int) -> list[Write]:
        board, runs = _daily_board(day), _daily_runs(day)
        return [
            ("ZADD", board, score, player_id),
            ("HSET", runs, player_id, run.encode()),
            ("PEXPIRE", board, _DAY_KEPT),
            ("PEXPIRE", runs, _DAY_KEPT),
            ("LPUSH", _finishers(day), player_id),
            ("LTRIM", _finishers(day), 0, 19),
            ("PEXPIRE", _finishers(day), 3 * DAY),
            ("ZREM", _racers(day), player_id),
            ("ZREM", _racers_seen(day), player_id),
        ]

    def rank_streak(self, player_id: str, day: str, length: int) -> list[Write]:
        return [("ZADD", _streaks(day), -length, player_id), ("PEXPIRE", _streaks(day), 3 * DAY)]

    def off_every_day(self, player_id: str, erased: bool) -> list[Write]:
        """Someone who is only banned keeps their ranked games, and so cannot run those days again."""
        now = self._clock()
        days = [day_at(moment) for moment in range(now - _DAY_KEPT - 3 * DAY, now + 2 * DAY, DAY)]
        boards = _daily_board, _streaks, _racers, _racers_seen
        return [
            *(("ZREM", board(day), player_id) for board in boards for day in days),
            *(("HDEL", _daily_runs(day), player_id) for day in days),
            *(("DEL", _daily_game(day, player_id)) for day in days if erased),
        ]

    async def deal(self, day: str) -> DailyDeal | None:
        text = await self._link.call("GET", _daily_deal(day))
        return DailyDeal.decode(text) if text else None

    async def settle(self, day: str, deal: DailyDeal) -> DailyDeal:
        """The first to be offered stands."""
        kept = _DAY_KEPT + 3 * DAY  # it is settled a day ahead, and must outlast its board
        earlier = await self._link.call("SET", _daily_deal(day), deal.encode(), "NX", "GET", "PX", kept)
        return DailyDeal.decode(earlier) if earlier else deal

    async def finished(self, day: str) -> int:
        return int(await self._link.call("ZCARD", _daily_board(day)))

    async def runs(self, day: str, player_ids: list[str]) -> dict[str, Run]:
        texts = await self._link.call("HMGET", _daily_runs(day), *player_ids) if player_ids else []
        return {player: Run.decode(text) for player, text in zip(player_ids, texts, strict=True) if text}

    async def strike(self, day: str, player_id: str) -> bool:
        found, _ = await self._link.transaction_when_full(
            ["ZREM", _daily_board(day), player_id], ["HDEL", _daily_runs(day), player_id]
        )
        return bool(found)

    async def players_at(self, day: str, places: list[int]) -> list[str]:
        """Places count from 0."""
        found = await self._link.calls(*(("ZRANGE", _daily_board(day), place, place) for place in places))
        return [player for players in found for player in players]

    async def latest_finishers(self, day: str) -> list[str]:
        return list(await self._link.call("LRANGE", _finishers(day), 0, -1))

    async def racing(self, day: str, seen_since: int) -> int:
        return int(await self._link.run(_PRUNE, [_racers(day), _racers_seen(day)], seen_since))

    async def mark_racers(self, day: str, payoff_left: Mapping[str, int], now: int) -> None:
        marks = {_racers(day): payoff_left, _racers_seen(day): dict.fromkeys(payoff_left, now)}
        commands: list[Write] = []
        for key, scores in marks.items():
            if scores:
                commands.append(("ZADD", key, *(word for player, score in scores.items() for word in (score, player))))
                commands.append(("PEXPIRE", key, 2 * DAY, "NX"))
        await self._link.calls(*commands)

    async def some_racers(self, day: str, most_left: int, of_each: int) -> dict[str, int]:
        """A few with each count of pay-off cards, which holds the nearest to anyone."""
        counts = range(most_left + 1)
        found = await self._link.calls(
            *(("ZRANGE", _racers(day), left, left, "BYSCORE", "LIMIT", 0, of_each) for left in counts)
        )
        return {player: left for left, players in zip(counts, found, strict=True) for player in players}
