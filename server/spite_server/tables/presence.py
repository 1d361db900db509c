"""Who is at a table, and since when the others have been gone."""

from ..protocol.messages import PresenceMessage
from ..runtime.clock import DAY, MINUTE, Clock
from ..sitting.actions import claim_at
from ..sitting.outline import Outline
from ..sitting.people import Cpu, Person
from ..sitting.schedule import GAME_STANDS
from ..store import Store
from ..store.duties import CALL
from .news import Report
from .organisers import Organisers
from .table import Table
from .uptime import Uptime

ABSENT_AFTER = 3 * MINUTE


def has_kept_waiting(now: int, since: int, *, left_at: int | None) -> bool:
    """Whether those who have waited for a host since then may act for them. `left_at` is `None` if they are there."""
    return now >= since + 10 * MINUTE or (left_at is not None and now >= (left_at or since) + MINUTE)


class Presence:
    def __init__(self, store: Store, organisers: Organisers, clock: Clock, uptime: Uptime) -> None:
        self._store = store
        self._organisers = organisers
        self._clock = clock
        self._uptime = uptime

    async def report(self, table: Table) -> Report:
        news, sitting = await self.read(table), table.sitting
        playing = sitting.status == "playing"
        if playing and sitting.kind.is_slow and not table.audience.is_looking(sitting.game.turn):
            await self._store.duties.hasten(f"{CALL}:{sitting.id}", self._clock())  # the mover may just have left
        leaving = any(at and not absent for at, absent in zip(news["absent_at"], news["absent"], strict=True))
        guests_wait = sitting.status == "waiting" and len(sitting.people) > 1 and not news["host_away"]
        return Report(news, changing=(playing and leaving) or guests_wait)

    async def read(self, table: Table) -> PresenceMessage:
        now, sitting = self._clock(), table.sitting
        # Between people, a leaving is remembered for as long as the game can stand still.
        kept = GAME_STANDS + DAY if sitting.status != "over" and sitting.kind.between_people else MINUTE
        presence = await self._store.presence.report(sitting.id, table.audience.counts, now, kept)
        sitting = table.sitting
        left = [None if isinstance(who, Cpu) else at for who, at in zip(sitting.seats, presence.left_at, strict=True)]
        absent_at = [
            None if at is None or not sitting.started else self._absent_at(max(at, sitting.lineup.began)) for at in left
        ]
        return {
            "type": "presence",
            "online": [at is None for at in left],
            "absent": [at is not None and at <= now for at in absent_at],
            "absent_at": absent_at,
            "changed_at": sitting.changed_at if any(absent_at) else None,
            "claim_at": claim_at(sitting, absent_at),
            "host_away": sitting.status == "waiting" and await self.is_host_away(Outline.of(sitting)),
            "spectators": presence.spectators,
        }

    async def is_host_away(self, game: Outline) -> bool:
        """Whether anyone who sits at this game may do what its host does."""
        seat = next((seat for seat, marks in enumerate(game.marks) if "host" in marks), None)
        if game.status != "waiting" or seat is None:
            return False
        is_near = game.seats[seat] in set(map(Person, await self._organisers.of(game.contest).present(game.contest)))
        left_at = None if is_near else await self._store.presence.left_at(game.id, seat)
        return has_kept_waiting(self._clock(), game.changed_at, left_at=left_at)

    def _absent_at(self, left_at: int) -> int:
        """Someone whose three minutes an outage cut into had no server to come back to, and gets them again."""
        down, up = self._uptime.outage
        return (left_at if left_at + ABSENT_AFTER <= down else max(left_at, up)) + ABSENT_AFTER
