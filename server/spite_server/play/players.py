"""Players, without sign-up: whoever holds a token is its player."""

from ..store.players import Player, PlayerStore
from .ids import new_id, new_token
from .names import made_up_name, tidy_name


class Players:
    def __init__(self, store: PlayerStore) -> None:
        self._store = store

    async def create(self, name: str | None) -> tuple[Player, str]:
        """The player and their token, which is never seen again."""
        player, token = Player(new_id(), made_up_name() if name is None else tidy_name(name)), new_token()
        await self._store.create(player, token)
        return player, token

    async def holder_of(self, token: str) -> Player | None:
        return await self._store.holder_of(token)

    async def rename(self, player: Player, name: str) -> Player:
        player = player._replace(name=tidy_name(name))
        await self._store.rename(player.id, player.name)
        return player
