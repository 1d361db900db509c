"""A day of the daily race: its deal, its finished runs, and who is racing now."""

from ..runtime.clock import DAY
from ..store import keys
from ..store.link import Link, Script
from ..store.standings import DailyDeal, Run

_PRUNE = Script("prune_racers", package=__package__)


class DayStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def deal(self, day: str) -> DailyDeal | None:
        text = await self._link.call("GET", keys.daily_deal(day))
        return DailyDeal.decode(text) if text else None

    async def settle(self, day: str, deal: DailyDeal) -> DailyDeal:
        """The first to be offered stands."""
        kept = keys.GAME_KEPT + 3 * DAY  # it is settled a day ahead, and must outlast its board
        earlier = await self._link.call("SET", keys.daily_deal(day), deal.encode(), "NX", "GET", "PX", kept)
        return DailyDeal.decode(earlier) if earlier else deal

    async def finished(self, day: str) -> int:
        return int(await self._link.call("ZCARD", keys.daily_board(day)))

    async def runs(self, day: str, player_ids: list[str]) -> dict[str, Run]:
        texts = await self._link.call("HMGET", keys.daily_runs(day), *player_ids) if player_ids else []
        return {player: Run.decode(text) for player, text in zip(player_ids, texts, strict=True) if text}

    async def strike(self, day: str, player_id: str) -> bool:
        found, _ = await self._link.transaction(
            ["ZREM", keys.daily_board(day), player_id], ["HDEL", keys.daily_runs(day), player_id]
        )
        return bool(found)

    async def players_at(self, day: str, places: list[int]) -> list[str]:
        """Places count from 0."""
        found = await self._link.calls(*(("ZRANGE", keys.daily_board(day), place, place) for place in places))
        return [player for players in found for player in players]

    async def racing(self, day: str, seen_since: int) -> int:
        return int(await self._link.run(_PRUNE, [keys.racers(day), keys.racers_seen(day)], seen_since))

    async def mark_racer(self, day: str, player_id: str, payoff_left: int, seen_at: int) -> None:
        for_each = ((keys.racers(day), payoff_left), (keys.racers_seen(day), seen_at))
        await self._link.transaction(
            *(("ZADD", key, score, player_id) for key, score in for_each),
            *(("PEXPIRE", key, 2 * DAY, "NX") for key, _ in for_each),
        )

    async def racers_near(self, day: str, payoff_left: int, each_way: int) -> dict[str, int]:
        tail = ("LIMIT", 0, each_way, "WITHSCORES")
        behind, ahead = await self._link.calls(
            ["ZRANGE", keys.racers(day), payoff_left, "+inf", "BYSCORE", *tail],
            ["ZRANGE", keys.racers(day), f"({payoff_left}", "-inf", "BYSCORE", "REV", *tail],
        )
        found = behind + ahead
        return dict(zip(found[::2], map(int, found[1::2]), strict=True))
