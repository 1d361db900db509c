"""Players, without sign-up: whoever holds a token is its player."""

from typing import Any, get_args

from ..clock import Clock
from ..store import keys
from ..store.players import Banned, Player, PlayerStore
from ..store.standings import Kind, Outcome, PastGame
from .days import day_at, kept_days
from .ids import new_id, new_token
from .lobby import Lobby
from .names import made_up_name, tidy_name
from .paging import PAGE_SIZE, paging
from .ratings import rating_view
from .refusal import Refusal
from .streaks import streak_on
from .views import FORMER_PLAYER


class Players:
    def __init__(self, store: PlayerStore, lobby: Lobby, clock: Clock) -> None:
        self._store = store
        self._lobby = lobby
        self._clock = clock

    async def create(self, name: str | None, bot: bool) -> tuple[Player, str]:
        """The player and their token, which is never seen again."""
        player, token = Player(new_id(), made_up_name() if name is None else tidy_name(name), bot), new_token()
        await self._store.create(player, token)
        return player, token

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
        code = new_token()
        await self._store.offer_link(player_id, code, self._clock() + keys.DEVICE_LINK_KEPT)
        return code

    async def redeem_link(self, code: str) -> tuple[Player, str]:
        token = new_token()
        if player := await self._store.redeem_link(code.strip(), self._clock(), token):
            return player, token
        raise Refusal("link_expired", "This link has been used, or has expired. Make a new one on the other device.")

    async def erase(self, player_id: str) -> None:
        # Their games end first, so that if this is cut short they still hold the token to ask again.
        await self._lobby.leave_all(player_id)
        await self._store.erase(player_id, kept_days(self._clock()))

    async def results(self, player_id: str, page: int) -> dict[str, Any]:
        now = self._clock()
        standing, past = await self._store.results(player_id)
        past = [game for game in past if game.at > now - keys.GAME_KEPT]
        shown = past[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]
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
