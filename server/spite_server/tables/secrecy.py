"""Who may see a game, and when its seed may leave the server."""

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..sitting.sitting import Sitting
from .organisers import Organisers


class Secrecy:
    def __init__(self, organisers: Organisers) -> None:
        self._organisers = organisers

    async def seed_refusal(self, sitting: Sitting) -> Refusal | None:
        """The one place that decides whether a game's seed, or anything that only the seed tells, may go out."""
        return await self._organisers.of(sitting.header.contest).secrecy(sitting) or sitting.unplayed_refusal()

    async def expect_may_see(self, sitting: Sitting, player_id: str | None) -> None:
        """Someone else's game of a shared deal would give its cards away."""
        organiser = self._organisers.of(sitting.header.contest)
        if player_id in sitting.people or not (secret := await organiser.secrecy(sitting)):
            return
        if not await organiser.may_see(sitting, player_id):
            raise Refusal(Code.FORBIDDEN, str(secret))
