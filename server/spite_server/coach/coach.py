"""Hints and reviews. Both rest only on what the asker could see, so neither gives a hidden card away."""

from collections.abc import Callable
from typing import Any

from spite_engine import LEVELS, Game
from spite_engine.coach import hint, judge_turn, review, turn_count

from ..protocol.refusal import Refusal
from ..runtime.tasks import BackgroundTasks
from ..runtime.workers import WorkerPool
from ..sitting.sitting import Match
from ..store import keys
from ..tables.seat import Seat
from ..tables.table import Table
from .store import ReviewStore


class Coach:
    def __init__(
        self, reviews: ReviewStore, tasks: BackgroundTasks, for_turns: WorkerPool, for_long_jobs: WorkerPool
    ) -> None:
        self._reviews = reviews
        self._tasks = tasks
        self._for_turns = for_turns
        self._for_long_jobs = for_long_jobs

    async def hint(self, table: Table, player_id: str) -> dict[str, Any]:
        match = table.match
        seat = _seat(match, player_id)
        if match.header.opponent != "cpu" or match.header.day:
            raise Refusal("no_hints", "Hints are only for unranked games against the CPU.")
        if match.status == "over":
            raise Refusal("game_over", "The game is over.")
        if match.game.turn != seat:
            raise Refusal("not_your_turn", "It is the other player's turn.")
        v, view = Seat(table, seat).look()
        return {"v": v, **await self._for_turns.run(hint, view)}

    async def review(self, match: Match, player_id: str, spend: Callable[[], None]) -> dict[str, Any]:
        """Its progress, and the review once that is complete. `spend` may refuse to start the work."""
        seat = _seat(match, player_id)
        if refusal := match.unplayed_refusal():
            raise refusal
        key, total = keys.review(match.id, seat, LEVELS["expert"].version), turn_count(match.game, seat)
        judged = await self._reviews.judged(key)
        progress = {"done": len(judged), "total": total}
        if len(judged) == total:
            return progress | review(judged.values())
        if not await self._reviews.is_taken(key):
            spend()
            if await self._reviews.take_on(key):
                self._tasks.start(self._judge(key, match.game, seat, sorted(set(range(total)) - judged.keys())))
        return progress

    async def _judge(self, key: str, game: Game, seat: int, numbers: list[int]) -> None:
        # A turn at a time, so that several reviews share the pool.
        for number in numbers:
            await self._reviews.add(key, number, await self._for_long_jobs.run(judge_turn, game, seat, number))


def _seat(match: Match, player_id: str) -> int:
    seat = match.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated", "The coach helps only a game's own players.")
    return seat
