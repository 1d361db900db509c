"""Reading a whole game, without holding up the others."""

from collections.abc import Iterator
from functools import partial

from ..runtime.pacing import Pacer
from ..sitting.changes import Change
from ..sitting.history import History
from ..sitting.sitting import Sitting, Step, replay
from ..store import Store


class Loader:
    def __init__(self, store: Store, pacer: Pacer) -> None:
        self._games = store.games
        self._pacer = pacer

    async def history(self, game_id: str) -> History:
        first, changes = await self._begin(game_id)
        return History(first, await self._pacer.collect(replay(first, changes)))

    async def latest(self, game_id: str) -> tuple[Sitting, dict[tuple[int, str], int]]:
        """The game as it stands, and by seat and id, the version that each action made."""
        sitting, changes = await self._begin(game_id)
        actions = {}

        def note(step: Step) -> None:
            nonlocal sitting
            sitting = step.sitting
            if step.change.action is not None:
                actions[step.change.seat, step.change.action] = sitting.v

        await self._pacer.collect(map(note, replay(sitting, changes)))
        return sitting, actions

    async def _begin(self, game_id: str) -> tuple[Sitting, Iterator[Change]]:
        header, changes = await self._games.read(game_id)
        return await self._pacer.call(partial(Sitting.begin, game_id, header)), changes
