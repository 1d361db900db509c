"""Players, without sign-up: whoever holds a token is its player."""

import asyncio
from contextlib import suppress
from typing import Any, get_args

from ..daily.streaks import streak_on
from ..lobby.lobby import Lobby
from ..lobby.ratings import rating_view
from ..protocol.paging import PAGE_SIZE, paging
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..runtime.ids import new_code, new_id, new_token, read_code
from ..sitting.days import day_at, kept_days
from ..sitting.views import FORMER_PLAYER
from ..store import Store, keys
from ..store.errors import Corrupt
from ..store.players import Banned, Player
from ..store.standings import Kind, Outcome, PastGame
from .names import made_up_name, tidy_name


class _SpentLink(Refusal):
    def __init__(self) -> None:
        super().__init__("link_expired", "This link has been used, or has expired. Make a new one on the other device.")


class Players:
    def __init__(self, store: Store, lobby: Lobby, clock: Clock) -> None:
        self._store = store.players
        self._games = store.games
        self._lobby = lobby
        self._clock = clock

    async def create(self, name: str | None, bot: bool, browser: str | None) -> tuple[Player, str]:
        """The player and their token, which is never seen again. Two tabs of one browser get the same player."""
        player, token = Player(new_id(), made_up_name() if name is None else tidy_name(name), bot), new_token()
        return await self._store.add_token(await self._store.create(player, browser), token) or player, token

    async def holder_of(self, token: str) -> Player | None:
        try:
            return await self._store.holder_of(token)
        except Banned:
            raise Refusal("banned", "This player has been banned from this server.") from None

    async def rename(self, player: Player, name: str) -> Player:
        player = player._replace(name=tidy_name(name))
        await self._store.rename(player.id, player.name)
        return player

    async def offer_link(self, player_id: str) -> str:
        """A code with which one other device can become this player."""
        code = new_code()
        await self._store.offer_link(player_id, code, self._clock() + keys.DEVICE_LINK_KEPT)
        return code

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
        await self._lobby.leave_all(player_id)
        await self._store.erase(player_id, kept_days(self._clock()))

    async def results(self, player_id: str, page: int) -> dict[str, Any]:
        now = self._clock()
        standing, past = await self._store.results(player_id)
        past = [game for game in past if game.at > now - keys.GAME_KEPT]
        shown = await asyncio.gather(*map(self._completed, past[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]))
        names = await self._store.names([game.opponent for game in shown if game.opponent])

        def past_view(game: PastGame) -> dict[str, Any]:
            name = names.get(game.opponent) if game.opponent else "CPU"
            return game.model_dump(exclude={"level"}) | {
                "opponent": {"name": name, "cpu": game.level} if name else FORMER_PLAYER
            }

        return paging(page, len(past)) | {
            "tallies": {
                kind: {outcome: standing.tallies.get(kind, {}).get(outcome, 0) for outcome in get_args(Outcome)}
                for kind in get_args(Kind)
            },
            "streak": streak_on(standing, day_at(now)),
            "best_streak": standing.best_streak,
            "rating": rating_view(standing.skill),
            "past": list(map(past_view, shown)),
        }

    async def _completed(self, past: PastGame) -> PastGame:
        if past.counted is not None:
            return past
        header = None
        with suppress(Corrupt):
            header = await self._games.header(past.id)
        return past.model_copy(update={"counted": not (header and header.seeded), "day": header and header.day})
