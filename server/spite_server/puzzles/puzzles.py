"""Setting a puzzle, and judging a try."""

from collections.abc import Sequence

from async_lru import alru_cache

from spite_engine import IllegalMove, Move, view
from spite_engine.puzzles import Puzzle, shipped, solution, solves

from ..database import Database
from ..protocol.answers import Puzzles as Batch
from ..protocol.answers import PuzzleTried, PuzzleView
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.views import NO_LABELS, GameView, Named
from ..runtime.clock import Clock
from ..runtime.workers import Priority, WorkerPool
from ..sitting.people import Player
from . import store

_SEATS: tuple[Named, Named] = {"name": "You", "cpu": None}, {"name": "CPU", "cpu": "hard"}


class Puzzles:
    def __init__(self, database: Database, workers: WorkerPool, clock: Clock) -> None:
        self._database = database
        self._workers = workers
        self._clock = clock
        self._solution = alru_cache(maxsize=1000)(self._solve)

    async def one(self, puzzle_id: str) -> PuzzleView:
        puzzle = _find(puzzle_id)
        return _shown(puzzle, (await self._database.read(store.difficulty_of, puzzle)).value)

    async def next_for(self, player_id: str, count: int) -> Batch:
        rating, found = await self._database.read(store.next_for, player_id, count)
        return {"puzzles": [_shown(_find(puzzle_id), value) for puzzle_id, value in found.items()], "rating": rating}

    async def judge(self, player: Player, puzzle_id: str, line: Sequence[Move]) -> PuzzleTried:
        puzzle = _find(puzzle_id)
        try:
            solved = solves(puzzle.game, line)
        except IllegalMove as error:
            raise Refusal(Code.BAD_REQUEST, f"line: {error}") from None
        shortest = [move.to_json() for move in await self._solution(puzzle)]
        rating, change = await self._database.write(store.note_try, player, puzzle, solved, self._clock())
        return {"solved": solved, "solution": shortest, "rating": rating, "rating_change": change}

    async def _solve(self, puzzle: Puzzle) -> list[Move]:
        return await self._workers.run(solution, puzzle.game, priority=Priority.AWAITED)


def _find(puzzle_id: str) -> Puzzle:
    if not (puzzle := shipped().get(puzzle_id.strip().lower())):
        raise Refusal(Code.NOT_FOUND, "There is no such puzzle.")
    return puzzle


def _shown(puzzle: Puzzle, rating: int) -> PuzzleView:
    """As a game's view, so that whatever draws or plays a game can take it."""
    cards = view(puzzle.game, 0)
    state: GameView = {
        "id": puzzle.id,
        "status": "playing",
        "opponent": "cpu",
        "seeded": False,
        "rated": False,
        **NO_LABELS,  # type: ignore[typeddict-item]
        "turn_seconds": None,
        "deadline": None,
        "missed": [0, 0],
        "can": [],
        "deal_hash": "",
        **cards,  # type: ignore[typeddict-item]
        "players": [{**seat, **own} for seat, own in zip(_SEATS, cards["players"], strict=True)],  # type: ignore[typeddict-item]
    }
    return {"id": puzzle.id, "state": state, "rating": rating}
