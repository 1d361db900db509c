"""Closing the sockets of a player who has been erased or banned, on whichever node they are."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.tasks import BackgroundTasks
from ..store import Store
from .store import AccountStore

Dismiss: TypeAlias = Callable[[Exception], None]

_CHECKED_AT_ONCE = 200


class Departures:
    def __init__(self, store: Store, accounts: AccountStore, tasks: BackgroundTasks) -> None:
        self._players = store.players
        self._accounts = accounts
        self._tasks = tasks
        self._sockets: dict[str, list[Dismiss]] = defaultdict(list)
        accounts.follow_departures(self._hear)

    @contextmanager
    def watching(self, player_id: str | None, dismiss: Dismiss) -> Iterator[None]:
        if player_id is None:
            yield
            return
        self._sockets[player_id].append(dismiss)
        try:
            yield
        finally:
            self._sockets[player_id].remove(dismiss)
            if not self._sockets[player_id]:
                del self._sockets[player_id]

    def _hear(self, player_id: str | None) -> None:
        """When the subscription starts again, anyone may have left meanwhile."""
        if player_id is None or player_id in self._sockets:
            self._tasks.start(self._check([player_id] if player_id else list(self._sockets)))

    async def _check(self, player_ids: list[str]) -> None:
        for start in range(0, len(player_ids), _CHECKED_AT_ONCE):
            found = await self._players.look_up(player_ids[start : start + _CHECKED_AT_ONCE])
            for player_id in [player_id for player_id, player in found.items() if not player]:
                code = Code.BANNED if await self._accounts.is_banned(player_id) else Code.UNAUTHORIZED
                for dismiss in self._sockets.get(player_id, []):
                    dismiss(Refusal(code, "This player is no longer on this server."))
