"""Who may see a game, and when a seed may leave the server."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from ..sitting.kinds import Round
from ..sitting.sitting import Sitting

HasFinished: TypeAlias = Callable[[str, str], Awaitable[bool]]
"""Given a shared deal and a player: whether they have finished their own game of it."""
HasEnded: TypeAlias = Callable[[Round], Awaitable[bool]]


class Secrecy:
    def __init__(self, clock: Clock, has_finished: HasFinished, has_ended: HasEnded) -> None:
        self._clock = clock
        self._has_finished = has_finished
        self._has_ended = has_ended

    async def seed_refusal(self, sitting: Sitting) -> Refusal | None:
        """The one place that decides whether a game's seed, or anything that only the seed tells, may go out."""
        if sitting.kind.shared_deal and not sitting.is_closed(self._clock()):
            return Refusal(Code.DAY_OPEN, "This is the daily deal, which stays secret until 14:00 UTC the next day.")
        if await self._is_round_on(sitting):
            return Refusal(
                Code.ROUND_OPEN, "Other tables are playing this deal, which stays secret until the round ends."
            )
        return sitting.unplayed_refusal()

    async def expect_may_see(self, sitting: Sitting, player_id: str | None) -> None:
        """Someone else's game of a shared deal would give its cards away."""
        deal = sitting.kind.shared_deal
        if player_id in sitting.people:
            return
        if await self._is_round_on(sitting):
            raise Refusal(Code.FORBIDDEN, "Every table of this round has the same deal. Wait until the round ends.")
        if (
            deal
            and not sitting.is_closed(self._clock())
            and not (player_id and await self._has_finished(deal, player_id))
        ):
            raise Refusal(
                Code.FORBIDDEN, "Finish your own game of this daily deal first, or wait until its day is closed."
            )

    async def _is_round_on(self, sitting: Sitting) -> bool:
        own = sitting.kind.round
        return own is not None and not (sitting.status == "over" and await self._has_ended(own))
