"""Players, without sign-up: whoever holds a token is its player."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..runtime.ids import digest, new_code, new_id, new_token, read_code
from ..sitting.people import Player
from ..store import Write
from .names import tidy_name
from .store import LINK_KEPT, AccountStore, Banned


class _SpentLink(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Code.LINK_EXPIRED, "This code is wrong, used, expired or replaced. Check its letters, or make a new one."
        )


Leaver: TypeAlias = Callable[[str], Awaitable[None]]
"""Given a player's id, takes them out of what they share with others."""
Forgetter: TypeAlias = Callable[[str, bool], Iterable[Write]]
"""Given a player's id, and whether they are erased or only banned, gives the writes that take them out of a feature."""


class Accounts:
    def __init__(
        self,
        store: AccountStore,
        clock: Clock,
        leavers: Sequence[Leaver],
        forgetters: Sequence[Forgetter],
        mergers: Sequence[Callable[[str, str], Awaitable[None]]],
    ) -> None:
        self._store = store
        self._clock = clock
        self._leavers = leavers
        self._mergers = mergers
        self._forgetters = forgetters

    async def create(self, name: str, bot: bool, browser: str | None, device_name: str) -> tuple[Player, str]:
        """The player and their token, which is never seen again. Two tabs of one browser get the same player."""
        player, token = Player(new_id(), tidy_name(name), bot), new_token()
        return await self._store.add_token(
            await self._store.create(player, browser), token, device_name
        ) or player, token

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

    async def make_recovery(self, player_id: str, device: str) -> str:
        """A code with which any number of devices can become this player, until another takes its place."""
        await self._store.set_recovery(player_id, code := new_code())
        await self._store.note_holder(player_id, device, code)
        return code

    async def recovery_state(self, player_id: str) -> Literal["made", "advised", "none"]:
        """One is advised once they have a result that meant something."""
        if await self._store.recovery_of(player_id):
            return "made"
        return "advised" if (await self._store.standing(player_id)).tallies.keys() - {"cpu"} else "none"

    async def linked_player(self, code: str, browser: str | None) -> Player:
        """Of a device link or a recovery code."""
        code = read_code(code)
        if player := await self._store.linked_player(
            code, self._clock(), browser
        ) or await self._store.recovered_player(code):
            return player
        raise _SpentLink

    async def redeem_link(self, code: str, player_id: str, browser: str | None, device_name: str) -> tuple[Player, str]:
        """For the player that `linked_player` gave."""
        code, token = read_code(code), new_token()
        holds = await self._store.recovered_player(code) or await self._store.use_link(code, browser)
        if holds and (player := await self._store.add_token(player_id, token, device_name)):
            await self._store.note_holder(player_id, digest(token), code)
            return player, token
        raise _SpentLink

    async def is_twin(self, player: Player, of: str) -> bool:
        """Whether a browser that becomes the other would leave this one behind for good, and the two have never met."""
        if player.id == of or player.bot or await self._store.recovery_of(player.id):
            return False
        _, past = await self._store.results(player.id)
        met = any(game.counted and of in (game.opponent, *(who.player for who in game.further)) for game in past)
        return not met and len(await self._store.devices(player.id)) == 1

    async def merge(self, twin: str, heir: str) -> None:
        for hand_over in self._mergers:
            await hand_over(twin, heir)
        await self.erase(twin)

    async def erase(self, player_id: str) -> None:
        # They leave first, so that if this is cut short they still hold the token to ask again.
        await self._leave(player_id)
        await self._store.erase(player_id, self._traces(player_id, erased=True))

    async def ban(self, player_id: str) -> None:
        await self._store.ban(player_id, self._traces(player_id, erased=False))
        await self._leave(player_id)

    async def _leave(self, player_id: str) -> None:
        for leave in self._leavers:
            await leave(player_id)

    def _traces(self, player_id: str, *, erased: bool) -> list[Write]:
        return [write for forget in self._forgetters for write in forget(player_id, erased)]


def expect_person(player: Player) -> None:
    if player.bot:
        raise Refusal(Code.FORBIDDEN, "A bot may play friends and the CPU, but not strangers or the daily race.")
