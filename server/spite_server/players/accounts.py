"""Players, without sign-up: whoever holds a token is its player."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..runtime.ids import new_code, new_id, new_token, read_code
from ..sitting.people import Player
from ..store import Write
from ..tables.open_games import OpenGames
from .names import made_up_name, tidy_name
from .store import LINK_KEPT, AccountStore, Banned


class _SpentLink(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Code.LINK_EXPIRED, "This link has been used, or has expired. Make a new one on the other device."
        )


Forgetter: TypeAlias = Callable[[str, bool], Iterable[Write]]
"""Given a player's id, and whether they are erased or only banned, gives the writes that take them out of a feature."""


class Accounts:
    def __init__(
        self, store: AccountStore, open_games: OpenGames, clock: Clock, forgetters: Sequence[Forgetter]
    ) -> None:
        self._store = store
        self._open_games = open_games
        self._clock = clock
        self._forgetters = forgetters

    async def create(self, name: str | None, bot: bool, browser: str | None) -> tuple[Player, str]:
        """The player and their token, which is never seen again. Two tabs of one browser get the same player."""
        player, token = Player(new_id(), made_up_name() if name is None else tidy_name(name), bot), new_token()
        return await self._store.add_token(await self._store.create(player, browser), token) or player, token

    async def holder_of(self, token: str) -> Player | None:
        try:
            return await self._store.holder_of(token)
        except Banned:
            raise Refusal(Code.BANNED, "This player has been banned from this server.") from None

    async def rename(self, player: Player, name: str) -> Player:
        player = player._replace(name=tidy_name(name))
        await self._store.rename(player.id, player.name)
        return player

    async def offer_link(self, player_id: str) -> tuple[str, int]:
        """A code with which one other device can become this player, and how long it lasts."""
        code = new_code()
        await self._store.offer_link(player_id, code, self._clock() + LINK_KEPT)
        return code, LINK_KEPT

    async def linked_player(self, code: str, browser: str | None) -> Player:
        if player := await self._store.linked_player(read_code(code), self._clock(), browser):
            return player
        raise _SpentLink

    async def redeem_link(self, code: str, player_id: str, browser: str | None) -> tuple[Player, str]:
        """For the player that `linked_player` gave."""
        token = new_token()
        if await self._store.use_link(read_code(code), browser) and (
            player := await self._store.add_token(player_id, token)
        ):
            return player, token
        raise _SpentLink

    async def erase(self, player_id: str) -> None:
        # Their games end first, so that if this is cut short they still hold the token to ask again.
        await self._open_games.leave_all(player_id)
        await self._store.erase(player_id, self._traces(player_id, erased=True))

    async def ban(self, player_id: str) -> None:
        await self._store.ban(player_id, self._traces(player_id, erased=False))
        await self._open_games.leave_all(player_id)

    def _traces(self, player_id: str, *, erased: bool) -> list[Write]:
        return [write for forget in self._forgetters for write in forget(player_id, erased)]


def expect_person(player: Player) -> None:
    if player.bot:
        raise Refusal(Code.FORBIDDEN, "A bot may play friends and the CPU, but not strangers or the daily race.")
