"""A table's news is state beside its game's own, such as who is online."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from ..protocol.faults import Corrupt, TooNew
from ..protocol.messages import TableNews
from ..protocol.refusal import NoSuchGame
from ..store.topics import Topic, TopicContext
from .table import Table


class Report(NamedTuple):
    news: TableNews | None
    changing: bool = False
    """Whether it will change by itself as time passes, with no message to say so."""


Reporter: TypeAlias = Callable[[Table], Awaitable[Report | None]]
"""Reads one kind of a table's news, if it has any."""


class NewsSender:
    def __init__(self, around: TopicContext) -> None:
        self._reporters: list[Reporter] = []
        self._topic = Topic(
            around, self._read, again=lambda reports: 2 * any(each.changing for each in reports), rest=0.5
        )
        self.changed: Callable[[Table], None] = self._topic.changed

    def add(self, reporters: Sequence[Reporter]) -> None:
        self._reporters += reporters

    @contextmanager
    def sending(self, table: Table) -> Iterator[None]:
        def post(reports: list[Report]) -> None:
            for report in reports:
                if report.news:
                    table.audience.post(report.news)

        with self._topic.following(table, post):
            yield

    async def _read(self, table: Table, *_: object) -> list[Report]:
        try:
            await table.catch_up()
        except (NoSuchGame, Corrupt, TooNew) as error:
            for viewer in table.audience.viewers:
                viewer.dismiss(error)
        return [report for reporter in self._reporters if (report := await reporter(table))]
