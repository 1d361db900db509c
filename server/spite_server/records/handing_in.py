"""A record that verifies is booked like any finished game. Its device knew the deal, so it is never rated."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from spite_engine import STAND_IN

from ..database import Connection, Database
from ..players.names import tidy_name
from ..players.store import companions
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import NewRecord
from ..runtime.clock import Clock
from ..runtime.ids import is_id, new_id
from ..runtime.pacing import Pacer
from ..runtime.workers import Priority, WorkerPool
from ..sitting.changes import Change, Effect, Header, Moves, new_tag
from ..sitting.contests import Contest
from ..sitting.people import Cpu, Occupant, Person, Player, players_among
from ..sitting.sitting import Sitting, Step
from ..tables.booking import Bookkeeper
from . import store
from .reading import read_record

_EARLIEST = 1_577_836_800_000
"""The start of 2020. A device that says an earlier time has lost its clock."""


class Records:
    def __init__(
        self, database: Database, bookkeeper: Bookkeeper, workers: WorkerPool, pacer: Pacer, clock: Clock
    ) -> None:
        self._database = database
        self._bookkeeper = bookkeeper
        self._workers = workers
        self._pacer = pacer
        self._clock = clock

    async def hand_in(self, player: Player, asked: NewRecord, contest: Contest | None) -> str:
        """With a contest, the `members` have its seats."""
        game, players, effects, fingerprint = await self._workers.run(read_record, asked.record, priority=Priority.BULK)
        group, own_id = contest.group if contest else None, str(asked.record.get("id"))
        whose = fingerprint, player.id, group, own_id if is_id(own_id) else ""
        if earlier := await self._database.read(store.earlier_game, *whose):
            return earlier
        seats = await self._seats(player, asked, players, as_members=contest is not None)
        is_alone = players_among(seats) == [player.id]
        at = min(asked.at, self._clock()) if asked.at and asked.at > _EARLIEST else self._clock()
        header = Header(new_tag(), at, "cpu" if is_alone else "here", seats, game.rules, game.seed, contest=contest)
        first = Sitting.begin(new_id(), header._replace(holder=None if is_alone else player.id, on_device=True))
        steps = await self._pacer.collect(_played(first, effects))
        if steps[-1].sitting.game.result != game.result:
            raise Refusal(Code.BAD_REQUEST, "record: it does not end as such a game ends on this server")

        def book(db: Connection) -> str:
            if earlier := store.earlier_game(db, *whose):
                return earlier
            self._bookkeeper.book_whole(db, steps[-1].sitting, [step.change for step in steps])
            store.note(db, fingerprint, first.id, group)
            return first.id

        return await self._database.write(book)

    async def _seats(
        self, player: Player, asked: NewRecord, players: Sequence[Cpu | str], *, as_members: bool
    ) -> tuple[Occupant, ...]:
        names = {seat: name for seat, name in enumerate(players) if isinstance(name, str)}
        members = asked.members
        if members is not None and (
            len(members) != len(players) or any(bool(each) != (seat in names) for seat, each in enumerate(members))
        ):
            raise Refusal(Code.BAD_REQUEST, "members: give an id for each person's seat, and null for each CPU's")
        if asked.seat is not None and asked.seat not in names:
            raise Refusal(Code.BAD_REQUEST, "seat: no person has that seat in this record")
        if as_members:
            ids = [str(each) for each in members or () if each]
        else:
            typed = _told_apart(player, names, _own_seat(player, asked, names))
            ids = await self._database.write(companions, player, typed, self._clock())
        people = iter(ids)
        return tuple(who if isinstance(who, Cpu) else Person(next(people)) for who in players)


def _own_seat(player: Player, asked: NewRecord, names: dict[int, str]) -> int | None:
    if asked.seat is not None:
        return asked.seat
    if asked.members:
        return asked.members.index(player.id) if player.id in asked.members else None
    return next(iter(names)) if len(names) == 1 else next((at for at in names if names[at] == player.name), None)


def _told_apart(player: Player, names: dict[int, str], own: int | None) -> list[str]:
    """A game that was played is not refused for a name, so a seat whose name will not do goes by its number."""
    told: list[str] = []
    for seat, typed in names.items():
        name = f"#{seat + 1}"
        with suppress(Refusal):
            name = tidy if (tidy := tidy_name(typed)) not in (player.name, *told) else name
        told.append(player.name if seat == own else name)
    return told


def _played(sitting: Sitting, effects: Sequence[Effect]) -> Iterator[Step]:
    for effect in effects:
        mover = sitting.mover
        if isinstance(effect, Moves) and (isinstance(mover, Cpu) or effect.by == "stand_in"):
            effect = replace(effect, cpu_version=mover.version if isinstance(mover, Cpu) else STAND_IN.version)
        yield (step := sitting.propose(Change(new_tag(), sitting.header.at, sitting.game.turn, None, effect)))
        sitting = step.sitting
