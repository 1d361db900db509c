"""A search for a stranger that goes on while its player does something else, such as play the CPU.

It stands for as long as any page of theirs follows it. While they are not looking at it they are not paired, but asked
when someone comes. To say yes is to look at it again.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from ..protocol.messages import SearchMessage
from ..protocol.refusal import NoSuchGame
from ..runtime.clock import SECOND, Clock
from ..runtime.ids import new_id
from ..sitting.actions import withdrawing
from ..sitting.people import Person
from ..sitting.schedule import next_duty
from ..sitting.sitting import Sitting
from ..store import Store
from ..store.topics import Topic, TopicContext
from ..tables.open_games import OpenGames
from ..tables.table import Table
from ..tables.tables import Tables
from .store import SearchStore

_TIME_TO_ANSWER = 15 * SECOND


class _Placeholder:
    """A viewer who is never looking, and so keeps the player there without having them paired."""

    seat: int | None = None
    hidden = True

    def __init__(self, player: str) -> None:
        self.player: str | None = player

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    send = send_snapshot = dismiss = _ignore


class Searching:
    def __init__(self, store: Store, around: TopicContext, tables: Tables, open_games: OpenGames, clock: Clock) -> None:
        self._store = store
        self._searches = SearchStore(store)
        self._tables = tables
        self._open_games = open_games
        self._clock = clock
        self._topic = Topic(around, self._read, again=lambda news: 0.25 * (news["state"] not in ("found", "ended")))
        self._held: dict[str, ExitStack | None] = {}

    @contextmanager
    def following(self, game_id: str, tell: Callable[[SearchMessage], None]) -> Iterator[None]:
        self._held.setdefault(game_id, None)
        try:
            with self._topic.following(game_id, tell):
                yield
        finally:
            if not self._topic.is_followed(game_id) and (held := self._held.pop(game_id)):
                held.close()

    async def _read(self, game_id: str, *_: object) -> SearchMessage:
        news: SearchMessage = {"type": "search", "id": game_id, "state": "ended"}
        try:
            table = await self._tables.open(game_id)
        except NoSuchGame:
            return news
        if table.sitting.status == "waiting":
            self._hold(table)
            news = await self._attend(table, news)
            await table.catch_up()
        sitting = table.sitting
        if sitting.status == "waiting":
            return news
        if held := self._held.get(game_id):
            held.close()
        news = {"type": "search", "id": game_id, "state": "ended"}
        if found := game_id if sitting.started else await self._store.games.next_game(game_id):
            return {**news, "state": "found", "game": found}
        return {**news, "cause": sitting.withdrawn} if sitting.withdrawn else news

    def _hold(self, table: Table) -> None:
        if self._held.get(table.sitting.id, True) is None:
            self._held[table.sitting.id] = stack = ExitStack()
            stack.enter_context(self._tables.watch(table, _Placeholder(table.sitting.people[0])))

    async def _attend(self, table: Table, news: SearchMessage) -> SearchMessage:
        sitting, now = table.sitting, self._clock()
        header, player_id = sitting.header, sitting.people[0]
        waiting = await self._searches.searchers(header.rules, header.turn_seconds, now) - {player_id}
        others_wait = bool(waiting and waiting - await self._searches.passed_over(player_id))
        is_looking = await self._store.presence.is_looking(sitting.id, len(sitting.seats), 0)
        until = await self._searches.asked_until(
            sitting.id, now + _TIME_TO_ANSWER if others_wait and not is_looking else None
        )
        if not is_looking and await self._is_busy(player_id):
            await table.change(partial(withdrawing, "busy"))
        elif until and now >= until:
            await table.change(partial(withdrawing, "unanswered"))
        elif is_looking and waiting:
            again = Sitting.begin(new_id(), header._replace(at=now))
            await self._searches.search(player_id, again, next_duty(again, now), only=sitting.id)
        return (
            {**news, "state": "asked", "until": until}
            if until
            else {**news, "state": "asking" if others_wait else "waiting"}
        )

    async def _is_busy(self, player_id: str) -> bool:
        """The CPU does not mind waiting, but a person or a contest would."""
        for game in await self._open_games.outlines(player_id):
            if game.status == "playing" and (game.opponent != "cpu" or game.contest):
                seat = game.seats.index(Person(player_id))
                if await self._store.presence.is_looking(game.id, len(game.seats), seat):
                    return True
        return False
