"""The CPU in its seat. It is handed that seat's view and nothing else, in another process."""

from spite_engine import LEVELS

from ..runtime.workers import WorkerPool
from ..sitting.changes import Cpu, Moves
from .seat import Action, Seat


def cpu_sitter(level: str) -> Cpu:
    return Cpu(level, LEVELS[level].version)


async def make_cpu_move(seat: Seat, level: str, workers: WorkerPool) -> None:
    v, view = seat.look()
    move = await workers.run(LEVELS[level].choose, view)
    await seat.act(Action(Moves(*move, LEVELS[level].version), v=v))
