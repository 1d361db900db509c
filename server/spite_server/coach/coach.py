"""Hints, reviews and tries. All rest only on what the asker could see, so none gives a hidden card away."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import orjson
from async_lru import alru_cache

from spite_engine import LEVELS, Game, IllegalMove, Move
from spite_engine.coach import Hint, Tried, hint, judge_try, judge_turn, review, turn_count

from ..protocol.answers import HintAt, ReviewSoFar
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.tasks import BackgroundTasks
from ..runtime.workers import Priority, WorkerPool
from ..sitting.abilities import seat_that_may
from ..sitting.sitting import Sitting
from ..tables.seat import Seat
from ..tables.table import Table
from .store import ReviewStore, review_key

T = TypeVar("T")


class Coach:
    def __init__(self, reviews: ReviewStore, tasks: BackgroundTasks, workers: WorkerPool) -> None:
        self._reviews = reviews
        self._tasks = tasks
        self._workers = workers
        self._hint_for = alru_cache(maxsize=1000)(self._work_out_hint)
        self._turn_count = alru_cache(maxsize=100)(self._count_turns)

    async def hint(self, table: Table, player_id: str) -> HintAt:
        sitting = table.sitting
        seat = seat_that_may("hint", sitting, player_id)
        if sitting.game.turn != seat:
            raise Refusal(Code.NOT_YOUR_TURN, "It is another player's turn.")
        v, view = Seat(table, seat).look()
        advice = await self._hint_for(orjson.dumps(view))
        return {"v": v, **advice}

    async def review(self, sitting: Sitting, player_id: str, spend: Callable[[], None]) -> ReviewSoFar:
        """Its progress, and the review once that is complete. `spend` may refuse to start the work."""
        seat = seat_that_may("review", sitting, player_id)
        key = review_key(sitting.id, seat, LEVELS["expert"].version)
        total = await self._turn_count(sitting.game, seat)
        progress: ReviewSoFar = {"done": await self._reviews.count_judged(key), "total": total}
        if progress["done"] == total:
            return {**progress, **review((await self._reviews.judged(key)).values())}
        if not await self._reviews.is_taken(key):
            spend()
            if await self._reviews.take_on(key):
                numbers = set(range(total)) - (await self._reviews.judged(key)).keys()
                self._tasks.start(self._judge(key, sitting.game, seat, sorted(numbers)))
        return progress

    async def judge_try(self, sitting: Sitting, player_id: str, move: int, line: Sequence[Move]) -> Tried:
        """The answer holds nothing that only the seed tells, so a shared deal need not be open yet."""
        try:
            return await self._work_out(
                judge_try, sitting.game, seat_that_may("review", sitting, player_id), move, line
            )
        except IllegalMove as error:
            raise Refusal(Code.BAD_REQUEST, f"That cannot be tried: {error}.") from None

    async def _work_out_hint(self, view: bytes) -> Hint:
        return await self._work_out(hint, orjson.loads(view))

    async def _count_turns(self, game: Game, seat: int) -> int:
        return await self._work_out(turn_count, game, seat)

    async def _work_out(self, work: Callable[..., T], *args: object) -> T:
        return await self._workers.run(work, *args, priority=Priority.AWAITED)

    async def _judge(self, key: str, game: Game, seat: int, numbers: list[int]) -> None:
        # A turn at a time, so that several reviews share the pool.
        for number in numbers:
            await self._reviews.add(
                key, number, await self._workers.run(judge_turn, game, seat, number, priority=Priority.BULK)
            )
