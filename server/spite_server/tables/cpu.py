"""The CPU in its seat. It is handed that seat's view and nothing else, in another process."""

from spite_engine.agents import find_level

from ..protocol.views import MadeBy
from ..runtime.workers import WorkerPool
from ..sitting.actions import Action
from ..sitting.changes import Moves
from ..sitting.people import Cpu
from .seat import Seat


async def make_cpu_move(seat: Seat, cpu: Cpu, workers: WorkerPool) -> None:
    """By the version that the game began with, so that its record keeps its proof through an upgrade."""
    level = find_level(cpu.level, cpu.version)
    assert level
    v, view = seat.look()
    by: MadeBy | None = "stand_in" if seat.number in seat.table.sitting.lineup.stood_in else None
    move = await workers.run(level.choose, view)
    await seat.act(Action(Moves(move.source, move.target, cpu.version, by), v=v))
