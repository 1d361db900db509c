"""What an operator can do to a player."""

from ..lobby.lobby import Lobby
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..sitting.days import kept_days
from ..store import Store
from ..store.players import Player
from .names import tidy_name


class Moderation:
    def __init__(self, store: Store, lobby: Lobby, clock: Clock) -> None:
        self._store = store
        self._lobby = lobby
        self._clock = clock

    async def find(self, text: str) -> list[Player]:
        wanted = tidy_name(text).casefold()
        return [player async for player in self._store.players.everyone() if wanted in player.name.casefold()]

    async def rename(self, player_id: str, name: str) -> str:
        await self._expect_player(player_id)
        await self._store.players.rename(player_id, name := tidy_name(name))
        return name

    async def ban(self, player_id: str) -> None:
        await self._expect_player(player_id)
        await self._store.players.ban(player_id, kept_days(self._clock()))
        await self._lobby.leave_all(player_id)

    async def unban(self, player_id: str) -> None:
        if not await self._store.players.unban(player_id):
            raise Refusal("not_found", f"No banned player has the id {player_id!r}.")

    async def strike(self, day: str, player_id: str) -> None:
        """They cannot run again that day, since their game still holds its claim."""
        if not await self._store.days.strike(day, player_id):
            raise Refusal("not_found", f"The board of {day} has no player with the id {player_id!r}.")

    async def _expect_player(self, player_id: str) -> None:
        if not (await self._store.players.look_up([player_id]))[player_id]:
            raise Refusal("not_found", f"No player has the id {player_id!r}. Find ids with: spite admin find NAME")
