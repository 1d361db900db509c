"""Hints, reviews and tries. All rest only on what the asker could see, so none gives a hidden card away."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import orjson
from async_lru import alru_cache

from spite_engine import LEVELS, Game, IllegalMove
from spite_engine.coach import Hint, Review, Tried, hint, judge_try, judge_turn, review, turn_count

from ..database import Database
from ..protocol.answers import HintAt, ReviewSoFar
from ..protocol.codes import Code
from ..protocol.faults import Unavailable
from ..protocol.refusal import Refusal
from ..protocol.requests import NewTry
from ..runtime.clock import Clock
from ..runtime.tasks import BackgroundTasks
from ..runtime.workers import Priority, WorkerPool
from ..sitting.abilities import seat_that_may
from ..sitting.people import Person
from ..sitting.sitting import Sitting
from ..tables.seat import Seat
from ..tables.table import Table
from . import lessons
from .store import ReviewStore, review_key

T = TypeVar("T")


class Coach:
    def __init__(
        self, database: Database, reviews: ReviewStore, tasks: BackgroundTasks, workers: WorkerPool, clock: Clock
    ) -> None:
        self._database = database
        self._clock = clock
        self._reviews = reviews
        self._tasks = tasks
        self._workers = workers
        self._hint_for = alru_cache(maxsize=1000)(self._work_out_hint)
        self._turn_count = alru_cache(maxsize=100)(self._count_turns)

    async def hint(self, table: Table, player_id: str) -> HintAt:
        sitting = table.sitting
        seat = seat_that_may("hint", sitting, player_id, sitting.game.turn)
        if sitting.game.turn != seat:
            raise Refusal(Code.NOT_YOUR_TURN, "It is another player's turn.")
        v, view = Seat(table, seat).look()
        advice = await self._hint_for(orjson.dumps(view))
        return {"v": v, **advice}

    async def review(
        self, sitting: Sitting, player_id: str, asked: int | None, spend: Callable[[], None]
    ) -> ReviewSoFar:
        """Its progress, and the review once that is complete. `spend` may refuse to start the work."""
        seat = seat_that_may(
            "review", sitting, player_id, asked if asked is None else sitting.asked_seat(player_id, asked)
        )
        key = review_key(sitting.id, seat, LEVELS["expert"].version)
        total = await self._turn_count(sitting.game, seat)
        progress: ReviewSoFar = {"done": await self._reviews.count_judged(key), "total": total}
        if progress["done"] == total:
            return {**progress, **await self._conclude(key, sitting, seat)}
        if not await self._reviews.is_taken(key):
            spend()
            if await self._reviews.take_on(key):
                numbers = set(range(total)) - (await self._reviews.judged(key)).keys()
                self._tasks.start(self._judge(key, sitting, seat, sorted(numbers)))
        return progress

    async def judge_try(self, sitting: Sitting, player_id: str, asked: NewTry) -> Tried:
        """The answer holds nothing that only the seed tells, so a shared deal need not be open yet."""
        seat = seat_that_may("review", sitting, player_id, asked.seat)
        try:
            tried = await self._work_out(judge_try, sitting.game, seat, asked.move, asked.moves)
        except IllegalMove as error:
            raise Refusal(Code.BAD_REQUEST, f"That cannot be tried: {error}.") from None
        if asked.practice:
            was_good = tried["verdict"] in ("same", "as_good")
            await self._database.write(lessons.note_try, player_id, sitting.id, asked.move, was_good, self._clock())
        return tried

    async def _conclude(self, key: str, sitting: Sitting, seat: int) -> Review:
        """The review, whose lessons are kept for whoever sat there."""
        judged = list((await self._reviews.judged(key)).values())
        if isinstance(who := sitting.seats[seat], Person):
            with suppress(Unavailable):  # it can be read all the same, and is kept when it is next read
                await self._database.write(lessons.keep, who.player, sitting, seat, judged)
        return review(judged)

    async def _work_out_hint(self, view: bytes) -> Hint:
        return await self._work_out(hint, orjson.loads(view))

    async def _count_turns(self, game: Game, seat: int) -> int:
        return await self._work_out(turn_count, game, seat)

    async def _work_out(self, work: Callable[..., T], *args: object) -> T:
        return await self._workers.run(work, *args, priority=Priority.AWAITED)

    async def _judge(self, key: str, sitting: Sitting, seat: int, numbers: list[int]) -> None:
        # A turn at a time, so that several reviews share the pool.
        for number in numbers:
            await self._reviews.add(
                key, number, await self._workers.run(judge_turn, sitting.game, seat, number, priority=Priority.BULK)
            )
        await self._conclude(key, sitting, seat)
