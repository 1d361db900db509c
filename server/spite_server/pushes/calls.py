"""The duty of calling players to a game: for a turn that finds them away, a seat that waits, or a loss on time."""

import logging
from typing import NamedTuple

import orjson

from ..protocol.faults import Corrupt
from ..protocol.refusal import NoSuchGame
from ..runtime import metrics
from ..runtime.clock import DAY, HOUR, MINUTE, SECOND, Clock
from ..runtime.languages import text
from ..runtime.tasks import BackgroundTasks
from ..sitting.outline import timed_out
from ..sitting.people import Person, players_among
from ..sitting.sitting import Sitting
from ..store import Store
from ..store.duties import CALL
from ..tables.duty_queue import DutyQueue
from ..tables.organisers import Organisers
from ..tables.table import Table
from ..tables.tables import Tables
from .store import CallLog, Subscription
from .subscriptions import Subscriptions

_TIME_TO_ARRIVE = 3 * SECOND
_DOUBTED_FOR = MINUTE
"""A phone that has gone to sleep leaves its socket open for most of this."""
_LOOK_AGAIN_IN = 10 * SECOND
_LEASE = 15 * SECOND
"""Longer than a push service is waited for."""
_STALE_AFTER = DAY
_COMPLAINTS = {
    "unauthorized": "A push service refused this server's token, with status %s. Check the clock and SPITE_CONTACT.",
    "refused": "A push service refused a push, with status %s",
}

log = logging.getLogger(__name__)


class _Call(NamedTuple):
    reason: str
    occasion: str
    """Nobody is called twice for the same one."""
    since: int
    away: list[str]


class Calls:
    def __init__(
        self,
        store: Store,
        subscriptions: Subscriptions,
        tables: Tables,
        duties: DutyQueue,
        tasks: BackgroundTasks,
        organisers: Organisers,
        clock: Clock,
    ) -> None:
        self._store = store
        self._made = CallLog(store)
        self._subscriptions = subscriptions
        self._tables = tables
        self._duties = duties
        self._tasks = tasks
        self._organisers = organisers
        self._clock = clock

    async def attend(self, game_id: str) -> None:
        """It only starts the pushes, so that a service that hangs keeps no clock waiting."""
        try:
            table = await self._tables.open(game_id)
        except (NoSuchGame, Corrupt):
            (tag,) = await self._store.games.last_tags([game_id])
            return await self._store.duties.settle_call(game_id, tag, None)
        sitting, now = table.sitting, self._clock()
        calls = [await self._call_of(sitting), *_losses(sitting)]
        waits = [wait for call in calls if call for wait in await self._make(table, call, now)]
        return await self._store.duties.settle_call(game_id, sitting.tag, now + min(waits) if waits else None)

    async def _make(self, table: Table, call: _Call, now: int) -> list[int]:
        """Gives the times after which to look again."""
        if now < call.since + _TIME_TO_ARRIVE:
            return [min(_TIME_TO_ARRIVE, call.since + _TIME_TO_ARRIVE - now)]
        if now >= max(call.since + _STALE_AFTER, table.sitting.deadline or 0):
            return []
        waits = []
        if call.reason == "turn" and not call.away:  # a node that dies tells nobody that its sockets have gone
            waits += [_LOOK_AGAIN_IN] if now < call.since + _DOUBTED_FOR else [HOUR] * table.sitting.kind.is_slow
        for player_id in call.away:
            for subscription in await self._subscriptions.of(player_id):
                wait = await self._made.take_on(subscription, call.occasion, _LEASE)
                if wait == 0:
                    self._tasks.start(self._push(table, call, subscription))
                if wait is not None:
                    waits.append(wait or _LEASE)
        return waits

    async def _call_of(self, sitting: Sitting) -> _Call | None:
        if sitting.status == "waiting":
            away, occasion = await self._organisers.of(sitting.header.contest).awaited(sitting)
            return _Call("seat", occasion, sitting.header.at, away) if away else None
        if sitting.status == "over" or not isinstance(mover := sitting.mover, Person):
            return None
        if not await self._subscriptions.reaches(mover.player):
            return None
        is_there = await self._store.presence.is_looking(sitting.id, len(sitting.seats), sitting.game.turn)
        return _Call(
            "turn", f"{sitting.id}:{sitting.game.turns}", sitting.turn_began, [] if is_there else [mover.player]
        )

    async def _push(self, table: Table, call: _Call, to: Subscription) -> None:
        game_id = table.sitting.id
        others = (table.people.get(player) for player in table.sitting.people if player != to.player)
        names = _listed(to.language, [f"\u2068{other.name}\u2069" for other in others if other])
        message = {
            "title": text(to.language, f"push.{call.reason}"),
            "body": text(to.language, f"push.{call.reason}_with" if names else "push.open", names=names),
            "lang": to.language,
            "url": f"/g/{game_id}",
            "tag": game_id,
        }
        receipt = await self._subscriptions.push(to, game_id, orjson.dumps(message))
        outcome = _outcome(receipt.status) if receipt else "gone"
        metrics.PUSHES.labels(outcome).inc()
        if outcome in ("unauthorized", "refused"):
            log.error(_COMPLAINTS[outcome], receipt and receipt.status)
        if outcome == "gone":
            await self._subscriptions.end(to.player, to.device, to.endpoint)
        elif receipt and outcome in ("busy", "unauthorized"):
            backed_off = max(_LOOK_AGAIN_IN, (self._clock() - call.since) // 2)
            await self._made.put_off(to, call.occasion, min(HOUR, receipt.retry_after * SECOND or backed_off))
        else:
            # For as long as this occasion can last. A loss at a larger table lasts until the others have finished.
            turn = (table.sitting.header.turn_seconds or 0) * SECOND
            await self._made.mark_told(to, call.occasion, _STALE_AFTER + turn * (100 if call.reason == "lost" else 1))
        self._duties.start(f"{CALL}:{game_id}")


def _outcome(status: int | None) -> str:
    if status is None or status == 429 or status >= 500:
        return "busy"
    return {401: "unauthorized", 403: "unauthorized", 404: "gone", 410: "gone"}.get(
        status, "sent" if status < 300 else "refused"
    )


def _losses(sitting: Sitting) -> list[_Call]:
    """On time, in a slow game. At a larger table the game goes on."""
    forfeits = [each.seat for each in sitting.game.forfeits if each.reason == "timeout" and sitting.kind.is_slow]
    losers = {timed_out(sitting), *players_among(sitting.seats[seat] for seat in forfeits)}
    return [_Call("lost", f"{sitting.id}:lost", sitting.changed_at, [loser]) for loser in losers if loser]


def _listed(language: str, names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return text(language, "push.names", others=", ".join(names[:-1]), last=names[-1])
