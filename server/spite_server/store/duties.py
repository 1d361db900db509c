"""When each subject next needs a node's attention. A game's subject is its id, and any other's is `kind:id`."""

from typing import NamedTuple

from ..sitting.schedule import LEASE, Duty
from . import keys
from .link import Link
from .scripts import Script

_BULK_FROM = 10**14
"""Added to the time of a bulk duty. So one set holds both sorts, and a commit moves a game over in one write."""

CALL = "call"
"""The kind of subject that is a game whose players may have to be called to it."""


_LEASE = Script("lease", when_full=False)
_RELEASE = Script("release")
_POSTPONE = Script("games", "postpone")


class Outage(NamedTuple):
    """The latest time in which no node served."""

    down: int
    up: int


class Leased(NamedTuple):
    outage: Outage
    urgent: list[str]
    bulk: list[str]


def score_of(duty: Duty) -> int:
    return duty.due + _BULK_FROM if duty.is_bulk else duty.due


class DutyStore:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def lease(self, now: int, most_urgent: int, most_bulk: int, *, returning: bool) -> Leased:
        """Subjects whose duty is due. The lease only moves their due time, so one that is not done comes up again.

        A node that is `returning` has just started, or has been cut off.
        """
        args = now, LEASE, most_urgent, most_bulk, _BULK_FROM, int(returning)
        down, up, urgent, bulk = await self._link.run(_LEASE, [keys.DUTIES, keys.SERVING], *args)
        return Leased(Outage(int(down), int(up)), urgent, bulk)

    async def release(self, subject: str, now: int) -> None:
        await self._link.run(_RELEASE, [keys.DUTIES], subject, now, LEASE, _BULK_FROM)

    async def postpone(self, game_id: str, tag: str, duty: Duty) -> None:
        """Only if the game's last tag is still `tag`: a later commit has set a due time of its own."""
        await self._link.run(_POSTPONE, [keys.game(game_id), keys.DUTIES], game_id, tag, score_of(duty))

    async def settle_call(self, game_id: str, tag: str, due: int | None) -> None:
        """As `postpone`, or without a time, ends the duty."""
        await self._link.run(_POSTPONE, [keys.game(game_id), keys.DUTIES], f"{CALL}:{game_id}", tag, due or "")

    async def hasten(self, subject: str, due: int) -> None:
        """Sets a duty, unless it is due sooner already."""
        await self._link.call("ZADD", keys.DUTIES, "LT", due, subject)

    async def settle(self, subject: str, due: int | None) -> None:
        """Sets its time, or ends it. For a subject whose caller holds its lock."""
        await self._link.call(*(("ZADD", keys.DUTIES, due, subject) if due else ("ZREM", keys.DUTIES, subject)))

    async def among(self, subjects: list[str]) -> list[str]:
        """Those that have a duty."""
        scores = await self._link.call("ZMSCORE", keys.DUTIES, *subjects)
        return [subject for subject, score in zip(subjects, scores, strict=True) if score is not None]

    async def shelve(self, game_id: str, due: int) -> None:
        """A damaged game cannot end, so it is given its time to live here."""
        await self._link.calls(
            ["ZADD", keys.DUTIES, "XX", due + _BULK_FROM, game_id],
            ["ZREM", keys.LISTED, game_id],
            ["PEXPIRE", keys.game(game_id), keys.DAMAGED_KEPT, "NX"],
        )

    async def count(self, overdue_at: int) -> tuple[int, int]:
        """The games that have a duty, and the subjects of any kind whose duty is overdue."""
        overdue = (("ZCOUNT", keys.DUTIES, start, start + overdue_at) for start in (0, _BULK_FROM))
        subjects, urgent, bulk = await self._link.calls(["ZCARD", keys.DUTIES], *overdue)
        others, cursor = set(), None
        while cursor != "0":
            cursor, found = await self._link.call("ZSCAN", keys.DUTIES, cursor or 0, "MATCH", "*:*", "COUNT", 1000)
            others.update(found[::2])
        return subjects - len(others), urgent + bulk

    async def drop(self, game_id: str) -> None:
        await self._link.calls(
            ["ZREM", keys.DUTIES, game_id], ["ZREM", keys.LISTED, game_id], ["DEL", keys.outline(game_id)]
        )
