"""One game on one node: a cache of its list of changes, and the only way to add to that list."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from ..protocol.refusal import Refusal
from ..protocol.views import GameView
from ..runtime import metrics
from ..runtime.clock import Clock
from ..sitting.changes import Change, Effect, Inherits, Joins, Moves, new_tag
from ..sitting.people import Cpu, Player
from ..sitting.schedule import as_stored, next_duty
from ..sitting.sitting import Sitting, Step, replay
from ..sitting.views import game_view
from ..store import Store
from ..store.channel import Published
from .audience import Audience, Viewer
from .directory import Directory
from .duty_queue import DutyQueue
from .loading import Loader

Proposal: TypeAlias = Callable[[Sitting, int], tuple[int, Effect] | None]
"""Given the sitting and the time, gives the seat and what it does, or `None` if nothing, or raises a `Refusal`."""

log = logging.getLogger(__name__)


class TableContext(NamedTuple):
    """What all of a node's tables share."""

    store: Store
    loader: Loader
    clock: Clock
    duties: DutyQueue
    directory: Directory
    has_news: Callable[["Table"], None]


class Table:
    def __init__(self, sitting: Sitting, actions: dict[tuple[int, str], int], around: TableContext) -> None:
        self.sitting = sitting
        self._actions = actions
        self._store, self._loader, self._clock, self._duties, self._directory, self._has_news = around
        self._lock = asyncio.Lock()
        self._last_sent: str | None = None
        self.people: dict[str, Player | None] = {}
        self.audience = Audience(self.people, len(sitting.seats))

    def view(self, seat: int | None) -> GameView:
        return game_view(self.sitting, seat, self.people)

    def version_made_by(self, seat: int, action: str | None) -> int | None:
        return self._actions.get((seat, action or ""))

    async def change(self, proposal: Proposal, action: str | None = None, sender: Viewer | None = None) -> bool:
        """Decides, commits, and only then tells people. False if there was nothing to do.

        A yes can be given from the cache, because the commit checks it. Any other answer needs a fresh look first.
        """
        await self._lock.acquire()
        try:
            fresh = False
            while True:
                before, now, step = self.sitting, self._clock(), None
                try:
                    if verdict := proposal(before, now):
                        step = before.propose(Change(new_tag(), now, verdict[0], action, verdict[1]))
                except Refusal:
                    if fresh:
                        raise
                if step:
                    duty, self._last_sent = next_duty(step.sitting, now), step.change.tag
                    if await self._store.games.commit(before, step, as_stored(duty, now)):
                        break
                elif fresh:
                    return False
                await self._fetch()
                fresh = True
            _count(step)
            await self._advance(step, sender)
            if duty.due <= now:
                self._duties.start(before.id)
            return True
        finally:
            self._lock.release()

    async def catch_up(self) -> None:
        # Looking takes no lock, so that readers do not hold up the players.
        if not self.is_at(*await self._store.games.last_tags([self.sitting.id])):
            async with self._lock:
                await self._fetch()

    async def await_a_person(self, seconds: float) -> None:
        """Until the CPUs have had their turns, or for so long. It polls, to spare every move the waking of a waiter."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.sitting.status == "playing" and isinstance(self.sitting.mover, Cpu):  # noqa: ASYNC110
                    await asyncio.sleep(0.005)

    def is_at(self, tag: str) -> bool:
        """A game that is over leaves Redis, and has no tag there."""
        return tag == self.sitting.tag or (not tag and self.sitting.status == "over")

    def set_hidden(self, viewer: Viewer, hidden: bool) -> None:
        if hidden != viewer.hidden:
            viewer.hidden = hidden
            self._has_news(self)

    async def look_up_people(self, *others: str) -> None:
        self.people.update(
            await self._directory.people([*self.sitting.people, *filter(None, self.sitting.header.kept_for), *others])
        )

    async def show_people_again(self) -> None:
        """After one of them has gone from this server."""
        async with self._lock:
            before = dict(self.people)
            await self.look_up_people()
            if self.people != before or None in self.people.values():
                for viewer in self.audience.viewers:
                    self.audience.admit(viewer, self.sitting)
        self._has_news(self)

    def knows(self, published: Published) -> bool:
        """A node hears its own commits too, sometimes before their reply."""
        return published.v < self.sitting.v or published.tag in (self.sitting.tag, self._last_sent)

    async def hear(self, published: Published) -> None:
        async with self._lock:
            if published.follows == self.sitting.tag:
                await self._advance(next(replay(self.sitting, [published.change()])))
            elif not self.knows(published):
                await self._fetch()

    async def _fetch(self) -> None:
        if (changes := await self._store.games.changes_after(self.sitting)) is not None:
            for step in replay(self.sitting, changes):
                await self._advance(step)
            return
        # Redis may have lost what this node saw, as it can in a failover. What Redis holds is the truth.
        sitting, actions = await self._loader.latest(self.sitting.id)
        if sitting.tag == self.sitting.tag:  # it has only gone to the database
            return
        await self.look_up_people(*sitting.people)
        self.sitting, self._actions = sitting, actions
        for viewer in self.audience.viewers:
            self.audience.admit(viewer, self.sitting)

    async def _advance(self, step: Step, sender: Viewer | None = None) -> None:
        change, after, _ = step
        if isinstance(change.effect, (Joins, Inherits)):
            await self.look_up_people(change.effect.player)
        before, self.sitting = self.sitting, after
        if change.action is not None:
            self._actions[change.seat, change.action] = after.v
        self.audience.show(before, step, sender)
        reseated = after.status != before.status or after.lineup.seats is not before.lineup.seats
        # Against someone who has gone, a change of turn moves the time of a claim.
        if (reseated and self.audience) or (after.game.turn != before.game.turn and self.audience.misses_someone):
            self._has_news(self)


def _count(step: Step) -> None:
    if isinstance(step.change.effect, Moves):
        metrics.MOVES.inc()
    if (game := step.sitting.game).result and step.sitting.started:
        metrics.GAMES_ENDED.labels(game.result.reason).inc()
        log.info(
            "A game ended", extra={"fields": {"game": step.sitting.id, "turns": game.turns, **game.result._asdict()}}
        )
