"""A player's own news, wherever they are on the site: their name, their games, and the rematches offered to them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..api.sockets.bulletins import Send
from ..runtime.clock import Clock
from ..runtime.tasks import BackgroundTasks
from ..sitting.views import summary
from ..store import Store, keys
from ..store.channel import NUDGE
from ..store.errors import Unavailable
from ..tables.audience import encode
from ..tables.tables import Tables
from .lobby import Lobby
from .rematches import Rematches

_REST = 0.25
"""Seconds between two readings for one player."""


@dataclass
class _Inbox:
    """All of one player's sockets on this node."""

    player_id: str
    sockets: dict[Send, bool] = field(default_factory=dict)
    """Whether each has been told everything once."""
    stale: set[str] = field(default_factory=set)
    """Games' ids, or a nudge for everything."""
    games: dict[str, dict[str, Any]] = field(default_factory=dict)
    """As last told."""
    reading: bool = False


class OwnNews:
    def __init__(
        self, store: Store, tables: Tables, lobby: Lobby, rematches: Rematches, clock: Clock, tasks: BackgroundTasks
    ) -> None:
        self._store = store
        self._tables = tables
        self._lobby = lobby
        self._rematches = rematches
        self._clock = clock
        self._tasks = tasks
        self._inboxes: dict[str, _Inbox] = {}

    @contextmanager
    def following(self, player_id: str | None, send: Send) -> Iterator[None]:
        if player_id is None:
            send(encode({"type": "me", "player": None, "games": [], "now": self._clock()}))
            yield
            return
        if inbox := self._inboxes.get(player_id):
            self._hear(inbox, NUDGE)
        else:  # the first reading comes with the subscription's start, so that nothing falls between the two
            inbox = self._inboxes[player_id] = _Inbox(player_id)
            self._store.feed.follow(keys.player(player_id), partial(self._hear, inbox))
        inbox.sockets[send] = False
        try:
            yield
        finally:
            del inbox.sockets[send]
            if not inbox.sockets:
                del self._inboxes[player_id]
                self._store.feed.unfollow(keys.player(player_id))

    def _hear(self, inbox: _Inbox, about: str | None) -> None:
        inbox.stale.add(about or NUDGE)
        if not inbox.reading:
            inbox.reading = True
            self._tasks.start(self._read(inbox))

    async def _read(self, inbox: _Inbox) -> None:
        try:
            while inbox.stale and inbox.sockets:
                stale, inbox.stale = inbox.stale, set()
                try:
                    await (self._tell_all(inbox) if NUDGE in stale else self._tell_games(inbox, list(stale)))
                except Unavailable:
                    inbox.stale |= stale
                await asyncio.sleep(_REST)
        finally:
            inbox.reading = False

    async def _tell_all(self, inbox: _Inbox) -> None:
        player_id = inbox.player_id
        if not (player := (await self._store.players.look_up([player_id]))[player_id]):
            return  # their sockets are about to be closed
        finished = await self._summaries(player_id, await self._store.rematches.offered_to(player_id))
        games = [*await self._lobby.to_continue(player_id), *filter(_is_listed, finished)]
        inbox.games = {game["id"]: game for game in games}
        message = encode(
            {"type": "me", "player": {"id": player.id, "name": player.name}, "games": games, "now": self._clock()}
        )
        for send in inbox.sockets:
            inbox.sockets[send] = True
            send(message)

    async def _tell_games(self, inbox: _Inbox, game_ids: list[str]) -> None:
        for game in await self._summaries(inbox.player_id, game_ids):
            before = inbox.games.pop(game["id"], None)
            if _is_listed(game):
                inbox.games[game["id"]] = game
            if game != before and (before or _is_listed(game)):
                for send in [send for send, told_all in inbox.sockets.items() if told_all]:
                    send(encode({"type": "game", "game": game}))

    async def _summaries(self, player_id: str, game_ids: list[str]) -> list[dict[str, Any]]:
        return [
            summary(table.match, table.match.seat_of(player_id), table.people)
            | ({"rematch_offered": True} if await self._rematches.is_offered_to(table, player_id) else {})
            for table in await self._tables.open_sound(game_ids)
        ]


def _is_listed(game: dict[str, Any]) -> bool:
    return game["status"] != "over" or "rematch_offered" in game
