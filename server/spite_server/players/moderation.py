"""What an operator can do to a player."""

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..sitting.people import Player
from ..store import Store
from .accounts import Accounts
from .names import tidy_name
from .store import AccountStore


class Moderation:
    def __init__(self, store: Store, account_store: AccountStore, accounts: Accounts) -> None:
        self._players = store.players
        self._store = account_store
        self._accounts = accounts

    async def find(self, text: str) -> list[Player]:
        wanted = tidy_name(text).casefold()
        return [player async for player in self._store.everyone() if wanted in player.name.casefold()]

    async def rename(self, player_id: str, name: str) -> str:
        await self._expect_player(player_id)
        await self._store.rename(player_id, name := tidy_name(name))
        return name

    async def ban(self, player_id: str) -> None:
        await self._expect_player(player_id)
        await self._accounts.ban(player_id)

    async def unban(self, player_id: str) -> None:
        if not await self._store.unban(player_id):
            raise Refusal(Code.NOT_FOUND, f"No banned player has the id {player_id!r}.")

    async def _expect_player(self, player_id: str) -> None:
        if not (await self._players.look_up([player_id]))[player_id]:
            raise Refusal(Code.NOT_FOUND, f"No player has the id {player_id!r}. Find ids with: spite admin find NAME")
