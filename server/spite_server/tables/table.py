"""One game on one node: a cache of its list of changes, and the only way to add to that list."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from ..protocol.refusal import Refusal
from ..runtime import metrics
from ..runtime.clock import Clock
from ..sitting.changes import Change, Deed, Joins, Moves, Person, new_tag, tag_of
from ..sitting.history import History
from ..sitting.schedule import look_again_at, next_duty
from ..sitting.sitting import Match, Step, replay
from ..sitting.views import match_view
from ..store import Store
from ..store.channel import Published
from ..store.players import Player
from .audience import Audience, Viewer

Judge: TypeAlias = Callable[[Match, int], tuple[int, Deed] | None]
"""Given the match and the time, gives the seat and what it does, or `None` if nothing, or raises a `Refusal`."""

log = logging.getLogger(__name__)


class Table:
    match: Match
    _actions: dict[tuple[int, str], int]

    def __init__(
        self,
        history: History,
        store: Store,
        clock: Clock,
        on_duty: Callable[[str], None],
        on_stir: Callable[["Table"], None],
    ) -> None:
        self._store = store
        self._clock = clock
        self._on_duty = on_duty
        self._on_stir = on_stir
        self._lock = asyncio.Lock()
        self._last_sent: str | None = None
        self.restless = False
        """Whether its news will change by itself as time passes."""
        self.people: dict[str, Player | None] = {}
        self.audience = Audience(self.people)
        self._start_from(history)

    def view(self, seat: int | None) -> dict[str, Any]:
        return match_view(self.match, seat, self.people)

    def version_made_by(self, seat: int, action: str) -> int | None:
        return self._actions.get((seat, action))

    async def change(self, judge: Judge, action: str | None = None, sender: Viewer | None = None) -> bool:
        """Judge, commit, and only then tell people. False if the judge found nothing to do.

        A yes can be given from the cache, because the commit checks it. Any other answer needs a fresh look first.
        """
        async with self._lock:
            fresh = False
            while True:
                try:
                    step = self._propose(judge, action)
                except Refusal:
                    if fresh:
                        raise
                    step = None
                if step and await self._commit(step, sender):
                    return True
                if fresh and not step:
                    return False
                await self._fetch()
                fresh = True

    async def catch_up(self) -> None:
        # Looking takes no lock, so that readers do not hold up the players.
        if await self._store.games.last_tag(self.match.id) != self.match.tag:
            async with self._lock:
                await self._fetch()

    async def look_up_people(self, *others: str) -> None:
        self.people.update(await self._store.players.look_up([*self.match.people, *others]))

    def knows(self, published: Published) -> bool:
        """A node hears its own commits too, sometimes before their reply."""
        tag = tag_of(published.entry)
        return published.v < self.match.v or tag in (self.match.tag, self._last_sent)

    async def hear(self, published: Published) -> None:
        async with self._lock:
            if published.follows == self.match.tag:
                await self._advance(next(replay(self.match, [published.entry])))
            elif not self.knows(published):
                await self._fetch()

    def _propose(self, judge: Judge, action: str | None) -> Step | None:
        now = self._clock()
        if (verdict := judge(self.match, now)) is None:
            return None
        seat, deed = verdict
        return self.match.propose(Change(new_tag(), now, seat, action, deed))

    async def _commit(self, step: Step, sender: Viewer | None) -> bool:
        match, change = step.match, step.change
        duty = next_duty(match, change.at)
        listed = match.header.listed and match.started
        self._last_sent = change.tag
        sent_at = time.perf_counter()
        stored = await self._store.games.commit(
            match.id,
            self.match.tag,
            change,
            look_again_at(duty, change.at),
            listed=listed,
            news_for=_concerned(self.match, match),
        )
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - sent_at)
        if not stored:
            return False
        _count(step)
        await self._advance(step, sender)
        if duty.due <= change.at:
            self._on_duty(match.id)
        return True

    async def _fetch(self) -> None:
        entries = await self._store.games.entries(self.match.id, since=self.match.v)
        if entries and tag_of(entries[0]) == self.match.tag:
            for step in replay(self.match, entries[1:]):
                await self._advance(step)
            return
        # Redis has lost what this node saw, as it can in a failover. What Redis holds is the truth.
        history = await History.load(self._store.games, self.match.id)
        await self.look_up_people(*history.match.people)
        self._start_from(history)
        for viewer in self.audience.viewers:
            self.audience.admit(viewer, self.match)

    async def _advance(self, step: Step, sender: Viewer | None = None) -> None:
        if isinstance(step.change.deed, Joins):
            await self.look_up_people(step.change.deed.player)
        before, self.match = self.match, step.match
        self._note_action(step)
        self.audience.show(before, step, sender)
        if self.match.status != before.status and self.audience:
            self._on_stir(self)

    def _start_from(self, history: History) -> None:
        self.match = history.match
        self._actions = {}
        for step in history.steps:
            self._note_action(step)

    def _note_action(self, step: Step) -> None:
        if step.change.action is not None:
            self._actions[step.change.seat, step.change.action] = step.match.v


def _concerned(before: Match, after: Match) -> list[str]:
    """The players for whom a change is news, wherever they are. A CPU's turn is over too soon to be."""
    turn_passed = after.game.turn != before.game.turn and isinstance(after.seats[after.game.turn], Person)
    return after.people if turn_passed or after.status != before.status else []


def _count(step: Step) -> None:
    if isinstance(step.change.deed, Moves):
        metrics.MOVES.inc()
    if (game := step.match.game).result and step.match.started:
        metrics.GAMES_ENDED.labels(game.result.reason).inc()
        log.info(
            "A game ended", extra={"fields": {"game": step.match.id, "turns": game.turns, **game.result._asdict()}}
        )
