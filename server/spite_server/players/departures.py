"""Closing the sockets of a player who has been erased, banned or signed out, on whichever node they are."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.tasks import BackgroundTasks
from ..store import Store
from ..tables.directory import Directory
from ..tables.tables import Tables
from . import store
from .store import DepartureChannel

Dismiss: TypeAlias = Callable[[Exception], None]

_CHECKED_AT_ONCE = 200


class Departures:
    def __init__(self, stores: Store, directory: Directory, tables: Tables, tasks: BackgroundTasks) -> None:
        self._database = stores.database
        self._directory = directory
        self._tables = tables
        self._tasks = tasks
        self._sockets: dict[str, list[tuple[str, Dismiss]]] = defaultdict(list)
        """By player, each with its device."""
        DepartureChannel(stores).follow(self._hear)

    @contextmanager
    def watching(self, player_id: str | None, device: str, dismiss: Dismiss) -> Iterator[None]:
        if player_id is None:
            yield
            return
        self._sockets[player_id].append((device, dismiss))
        try:
            yield
        finally:
            self._sockets[player_id].remove((device, dismiss))
            if not self._sockets[player_id]:
                del self._sockets[player_id]

    def _hear(self, player_id: str | None) -> None:
        """When the subscription starts again, anyone may have left meanwhile."""
        for table in self._tables.watched:
            if player_id is None or player_id in table.people:
                self._tasks.start(table.show_people_again())
        if player_id is None or player_id in self._sockets:
            self._tasks.start(self._check([player_id] if player_id else list(self._sockets)))

    async def _check(self, player_ids: list[str]) -> None:
        for start in range(0, len(player_ids), _CHECKED_AT_ONCE):
            some = player_ids[start : start + _CHECKED_AT_ONCE]
            sockets = [(player, *socket) for player in some for socket in self._sockets.get(player, [])]
            profiles = await self._directory.profiles(some)
            for player_id, device, dismiss in sockets:
                if device not in profiles[player_id].devices:
                    code = Code.BANNED if await self._database.read(store.is_banned, player_id) else Code.UNAUTHORIZED
                    dismiss(Refusal(code, "This device is no longer signed in on this server."))
