"""A player's own news, wherever they are on the site: their name, their games, and the rematches offered to them."""

from collections.abc import Callable
from typing import NamedTuple

from ..protocol.messages import ServerMessage
from ..protocol.views import Summary
from ..runtime.clock import Clock
from ..sitting.people import Player
from ..store.channel import CHANGED
from ..store.topics import Topic, TopicContext
from ..tables.directory import Directory
from ..tables.open_games import OpenGames
from ..tables.outlines import Outlines
from .rematches import Rematches
from .store import own_channel


class OwnState(NamedTuple):
    player: Player | None
    games: dict[str, Summary]
    """By id: those that are listed, and those that have just stopped being."""
    renewals: int
    """How often it has been read whole."""

    @property
    def listed(self) -> list[Summary]:
        return list(filter(_is_listed, self.games.values()))

    @property
    def search(self) -> str | None:
        """Their game that waits for a stranger."""
        return next(
            (each["id"] for each in self.listed if (each["opponent"], each["status"]) == ("anyone", "waiting")), None
        )


class OwnNews:
    def __init__(
        self,
        around: TopicContext,
        directory: Directory,
        outlines: Outlines,
        open_games: OpenGames,
        rematches: Rematches,
    ) -> None:
        self._directory = directory
        self._outlines = outlines
        self._open_games = open_games
        self._rematches = rematches
        self.topic = Topic(around, self._read, channel=own_channel)

    async def _read(self, player_id: str, before: OwnState | None, heard: set[str]) -> OwnState:
        known = {game["id"]: game for game in before.listed} if before else {}
        if before and CHANGED not in heard:
            return before._replace(games=known | await self._summaries(player_id, list(heard)))
        player = (await self._directory.profiles([player_id]))[player_id].player
        games = {game["id"]: game for game in await self._open_games.summaries(player_id)}
        others = {*known, *await self._rematches.games_offered_to(player_id)} - games.keys()
        return OwnState(
            player, games | await self._summaries(player_id, list(others)), before.renewals + 1 if before else 0
        )

    async def _summaries(self, player_id: str, game_ids: list[str]) -> dict[str, Summary]:
        games = await self._outlines.summaries(
            list(filter(None, (await self._outlines.read(game_ids)).values())), player_id
        )
        for game in games:
            if game["status"] == "over" and await self._rematches.is_offered_to(game["id"], player_id):
                game["rematch_offered"] = True
        return {game["id"]: game for game in games}


def own_teller(send: Callable[[ServerMessage], None], clock: Clock) -> Callable[[OwnState], None]:
    """For one socket: sends all at first, and then each game that differs."""
    told: OwnState | None = None

    def tell(state: OwnState) -> None:
        nonlocal told
        if not state.player:
            return  # their sockets are about to be closed
        before, told = told, state
        known = {game["id"]: game for game in before.listed} if before else {}
        changed = [
            game
            for game in state.games.values()
            if game != known.get(game["id"]) and (_is_listed(game) or game["id"] in known)
        ]
        for game in changed if before else ():
            if not _has_left(game):
                send({"type": "game", "game": game})
        # A game's own message can only tell that it is over, and not that it goes on without them.
        if not before or state.renewals != before.renewals or any(map(_has_left, changed)):
            identity = state.player
            send(
                {
                    "type": "me",
                    "player": {"id": identity.id, "name": identity.name},
                    "games": state.listed,
                    "now": clock(),
                }
            )

    return tell


def _has_left(game: Summary) -> bool:
    return game["you"] is None or (game["status"] != "over" and "forfeited" in game["players"][game["you"]])


def _is_listed(game: Summary) -> bool:
    return not _has_left(game) and (game["status"] != "over" or "rematch_offered" in game)
