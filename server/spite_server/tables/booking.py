"""The last duty of a game: it goes to the database, with all that its result counts for, once.

The database commits first, under the game's id, and only then does the duty end in Redis. So after a crash between the
two, the duty is done again, finds the game there, and adds nothing.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..database import Connection
from ..protocol.messages import BookedMessage
from ..runtime.clock import SECOND, Clock
from ..sitting.changes import Change
from ..sitting.sitting import Sitting
from ..store import Store, archive, keys
from ..store.formats import encode_change, encode_header
from ..store.packing import pack
from .news import Report
from .table import Table

_LATE_AFTER = 3 * SECOND


class Booking(NamedTuple):
    sitting: Sitting
    marks: set[str]
    """What features noted of the game while it was in play."""
    details: dict[int, dict[str, Any]]
    """By seat, what features add to that player's result."""


Booker: TypeAlias = Callable[[Connection, Booking], None]
"""Writes what a game that was played means to one feature. All run in one transaction, in order."""
Tidier: TypeAlias = Callable[[Sitting], Awaitable[None]]
"""Takes a game that is over, played or not, out of a feature's keys in Redis. It may be called twice."""


class Bookkeeper:
    def __init__(self, store: Store, clock: Clock, bookers: Sequence[Booker], tidiers: Sequence[Tidier]) -> None:
        self._store = store
        self._clock = clock
        self._bookers = bookers
        self._tidiers = tidiers

    async def book(self, sitting: Sitting) -> None:
        games, is_kept = self._store.games, sitting.started and sitting.kind.is_kept
        entries = await games.entries(sitting.id)
        if not entries:
            return await self._store.duties.drop(sitting.id)
        if not entries[-1].startswith(sitting.tag):  # a failover has just undone its end
            return None
        if is_kept:
            booking = Booking(sitting, await games.marks(sitting.id), defaultdict(dict))
            await self._store.database.write(self._write, booking, entries)
        for tidy in self._tidiers:
            await tidy(sitting)
        return await games.retire(sitting, keys.BOOKED_KEPT if is_kept else keys.UNPLAYED_KEPT)

    async def report(self, table: Table) -> Report | None:
        """Tells a table when its result is kept waiting, and when that is over."""
        sitting = table.sitting
        if sitting.unplayed_refusal():
            return None
        waits = bool(await self._store.duties.among([sitting.id]))
        is_news = table.audience.has("booked") or (waits and self._clock() > sitting.changed_at + _LATE_AFTER)
        news: BookedMessage = {"type": "booked", "booked": not waits}
        return Report(news if is_news else None, changing=waits)

    def book_whole(self, db: Connection, sitting: Sitting, changes: Sequence[Change]) -> None:
        """A game that has never been in Redis, within the caller's transaction."""
        entries = [encode_header(sitting.header), *map(encode_change, changes)]
        self._write(db, Booking(sitting, set(), defaultdict(dict)), entries)

    def _write(self, db: Connection, booking: Booking, entries: list[str]) -> None:
        if archive.add_game(db, booking.sitting.id, pack(entries), self._clock()):
            for booker in self._bookers:
                booker(db, booking)
