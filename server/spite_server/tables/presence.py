"""Who is at a table, and since when the others have been gone."""

from ..protocol.messages import PresenceMessage
from ..runtime.clock import DAY, MINUTE, Clock
from ..sitting.actions import claim_at
from ..sitting.people import Cpu
from ..sitting.schedule import GAME_STANDS
from ..sitting.sitting import Sitting
from ..store import Store
from .news import Report
from .table import Table
from .uptime import Uptime

ABSENT_AFTER = 3 * MINUTE
HOST_GONE_AFTER = MINUTE
HOST_IDLE_AFTER = 10 * MINUTE
"""Those who wait for a host may act for them once the host has left, or has kept them waiting, for so long."""


class Presence:
    def __init__(self, store: Store, clock: Clock, uptime: Uptime) -> None:
        self._store = store
        self._clock = clock
        self._uptime = uptime

    async def report(self, table: Table) -> Report:
        news, sitting = await self.read(table), table.sitting
        guests_wait = sitting.status == "waiting" and len(sitting.people) > 1 and not news["host_away"]
        if sitting.kind.is_slow and sitting.status == "playing" and not table.audience.is_looking(sitting.game.turn):
            await self._store.duties.call_again(sitting.id, self._clock())
        waiting = any(at and not absent for at, absent in zip(news["absent_at"], news["absent"], strict=True))
        return Report(news, changing=(waiting and sitting.status == "playing") or guests_wait)

    async def read(self, table: Table) -> PresenceMessage:
        now, sitting = self._clock(), table.sitting
        # Between people, a leaving is remembered for as long as the game can stand still.
        kept = GAME_STANDS + DAY if sitting.status != "over" and sitting.kind.between_people else MINUTE
        presence = await self._store.presence.report(sitting.id, table.audience.counts, now, kept)
        sitting = table.sitting
        left = [None if isinstance(who, Cpu) else at for who, at in zip(sitting.seats, presence.left_at, strict=True)]
        absent_at = [
            None if at is None or not sitting.started else self._absent_at(max(at, sitting.company.began))
            for at in left
        ]
        return {
            "type": "presence",
            "online": [at is None for at in left],
            "absent": [at is not None and at <= now for at in absent_at],
            "absent_at": absent_at,
            "changed_at": sitting.changed_at if any(absent_at) else None,
            "claim_at": claim_at(sitting, absent_at),
            "host_away": sitting.status == "waiting" and now >= _host_away_at(sitting, left),
            "spectators": presence.spectators,
        }

    def _absent_at(self, left_at: int) -> int:
        """Someone whose three minutes an outage cut into had no server to come back to, and gets them again."""
        down, up = self._uptime.outage
        return (left_at if left_at + ABSENT_AFTER <= down else max(left_at, up)) + ABSENT_AFTER


def _host_away_at(sitting: Sitting, left: list[int | None]) -> int:
    left_at = left[sitting.seat_of(sitting.host) or 0]
    idle_at = sitting.changed_at + HOST_IDLE_AFTER
    return idle_at if left_at is None else min(idle_at, (left_at or sitting.header.at) + HOST_GONE_AFTER)
