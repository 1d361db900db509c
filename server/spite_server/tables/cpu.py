"""The CPU in its seat. It is handed that seat's view and nothing else, in another process."""

from spite_engine import LEVELS

from ..runtime.workers import Thinkers, choose
from ..sitting.changes import Cpu, Moves
from .seat import Action, Seat


def cpu_sitter(level: str) -> Cpu:
    return Cpu(level, LEVELS[level].version)


async def make_cpu_move(seat: Seat, level: str, thinkers: Thinkers) -> None:
    v, view = seat.look()
    move = await thinkers.run(choose, level, view)
    await seat.act(Action(Moves(*move, LEVELS[level].version), v=v))
