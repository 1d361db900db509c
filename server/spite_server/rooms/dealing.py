"""A room's next game. One request at a time gives out seats, so two who press Deal at once sit down together."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

from spite_engine import Rules

from ..database import Connection
from ..protocol.codes import Code
from ..protocol.faults import TooNew
from ..protocol.refusal import Refusal
from ..protocol.views import Withdrawal
from ..runtime.clock import Clock
from ..sitting.actions import withdrawing
from ..sitting.changes import Effect, Frees, Header, Joins, Withdraws
from ..sitting.people import Cpu, Occupant, Person
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.outlines import Outlines
from ..tables.table import Table
from ..tables.tables import Tables
from . import store
from .book import store as book
from .book.scoring import Result
from .contests import RoomGame, group_of
from .room import Room
from .rooms import Rooms
from .seating import line_up, seat_for, seated

_LOOKED_BACK = 60
"""Results, for a member's last game."""


class Dealer:
    def __init__(self, stores: Store, rooms: Rooms, tables: Tables, outlines: Outlines, clock: Clock) -> None:
        self._stores = stores
        self._rooms = rooms
        self._tables = tables
        self._outlines = outlines
        self._clock = clock

    def turn(self, room_id: str) -> AbstractAsyncContextManager[None]:
        """Held by whatever gives out seats, and by whatever changes who may have one or under which rules."""
        return self._stores.locks.holding(group_of(room_id))

    @asynccontextmanager
    async def seating(self, room_id: str, member_id: str) -> AsyncIterator[Room]:
        """For a member who wants a seat. It first makes up for a node that died before it had put the room in order."""
        async with self.turn(room_id):
            room = await self._rooms.visit(await self._rooms.read(room_id), member_id)
            await self.put_in_order(room)
            yield room

    async def expect_no_round(self, room: Room) -> None:
        if await self._is_round_on(room):
            raise Refusal(Code.ROUND_OPEN, "A round of the evening is being played. Wait until it ends.")

    async def deal(
        self, room_id: str, player_id: str, asked: Sequence[str], spend: Callable[[], Awaitable[None]]
    ) -> str:
        """The member's game in play here; or a seat at one that waits; or a new one. `spend` may refuse a seat.

        `asked` are the members that they want to play.
        """
        async with self.seating(room_id, player_id) as room:
            others, games = _others(room, player_id, asked), await self._outlines.in_group(group_of(room_id))
            own = await self._stores.games.open_among(player_id, [game.id for game in games])
            for game in games:
                if game.id in own and game.status == "playing" and not game.holder and set(others) <= set(game.people):
                    return game.id
            await self.expect_no_round(room)
            table = _best_table(waiting := await self._waiting(room_id), player_id, others)
            if table and player_id in table.sitting.people:
                return table.sitting.id
            await spend()
            for each in waiting:
                # One may ask several at once, unless a clock would then run at two tables.
                if each.sitting.kind.has_live_clock or not (others and any(each.sitting.kept_seats)):
                    await each.change(partial(_getting_up, player_id, "left"))
            season = await self._stores.database.read(book.find_season, room_id, room.season)
            size = 2 if season.meetings and len(others) == 1 else room.house_rules.seats
            last = await self._stores.database.read(_last_game, room_id, player_id)
            usual = line_up([seat.occupant for seat in last.seats] if last else (), size, room.member_ids)
            if table and not others:
                here, busy = await self._rooms.channels.here(room_id), {each for game in games for each in game.people}
                await self._make_way(table, here, here - busy | {player_id})
            if table:
                await table.change(partial(_sitting_down, player_id, usual))
            if table and table.sitting.status != "over" and player_id in table.sitting.people:
                game_id = table.sitting.id
            else:
                game_id = await self._create(room, seated([player_id, *others], usual), kept_for=others)
            if last:
                await self._stores.games.lead_on(last.id, game_id)
            return game_id

    async def put_in_order(self, room: Room) -> None:
        """Has the games that wait agree with the room. A game in play keeps its players and its rules."""
        waiting = await self._waiting(room.id)
        is_round_on = waiting and await self._is_round_on(room)
        for table in waiting:
            for player_id in set(table.sitting.people) - set(room.member_ids):
                await table.change(partial(_getting_up, player_id, "left"))
            header = table.sitting.header
            if is_round_on:
                await table.change(partial(withdrawing, "evening"))
            elif set(filter(None, table.sitting.kept_seats)) - set(room.member_ids):
                await table.change(partial(withdrawing, "left"))
            elif _terms(header) != _terms(self.header(room, [None] * rules_now(room, header).seats)):
                await self._deal_again(room, table)

    def header(self, room: Room, seats: Sequence[Occupant | None], holder: str | None = None) -> Header:
        """Those who share a holder's device need no clock."""
        header = self._tables.header("here" if holder else "friend", tuple(seats), room.rules_for(len(seats)))
        return header._replace(
            turn_seconds=None if holder else room.turn_seconds,
            contest=RoomGame(room=room.id, own_size=len(seats) != room.house_rules.seats, hints=room.hints),
            holder=holder,
            head_starts={each.id: cards for each in room.present if (cards := room.head_start_of(each))},
        )

    async def _deal_again(self, room: Room, table: Table) -> None:
        """With a seat left free, so that it does not start unseen."""
        if await table.change(partial(withdrawing, "rules")):
            sitting, size = table.sitting, rules_now(room, table.sitting.header).seats
            staying = sitting.lineup.arrivals[: size - 1]
            kept_for = [player for player in sitting.kept_seats if player][: size - len(staying)]
            usual = sitting.seats if len(sitting.seats) == size else [None] * size
            new = await self._create(room, seated([*staying, *kept_for], usual), kept_for)
            await self._stores.games.lead_on(sitting.id, new)

    async def _make_way(self, table: Table, here: set[str], ready: set[str]) -> None:
        """Those who sat down and went away get up again, if there are enough who are here to do without them."""
        sitting, still_there = table.sitting, self._stores.presence.still_there
        for seat, who in reversed(list(enumerate(sitting.seats))):
            if len(ready) <= table.sitting.seats.count(None) or any(sitting.kept_seats):
                return
            if isinstance(who, Person) and not (
                who.player in here or await still_there(sitting.id, seat, sitting.changed_at, self._clock())
            ):
                await table.change(partial(_getting_up, who.player, "away"))

    async def _is_round_on(self, room: Room) -> bool:
        evening = await self._stores.database.read(store.evening_of, room.id, room.evenings) if room.evenings else None
        return evening is not None and not evening.is_between_rounds

    async def _waiting(self, room_id: str) -> list[Table]:
        outlines = await self._outlines.read(await self._stores.games.in_group(group_of(room_id)))
        tables = await self._tables.open_each(
            game_id for game_id, outline in outlines.items() if not outline or outline.status == "waiting"
        )
        if None in tables.values():
            raise TooNew("one of this room's games is too new for this node")
        return [table for table in tables.values() if table and table.sitting.status == "waiting"]

    async def _create(self, room: Room, seats: Sequence[Occupant | None], kept_for: Sequence[str]) -> str:
        kept = tuple(who.player if isinstance(who, Person) and who.player in kept_for else None for who in seats)
        header = self.header(room, [None if player else who for who, player in zip(seats, kept, strict=True)])
        return await self._tables.create(header._replace(kept_for=kept if kept_for else ()))


def rules_now(room: Room, header: Header) -> Rules:
    """Those that such a game would be dealt under today."""
    keeps_its_size = header.holder or (isinstance(header.contest, RoomGame) and header.contest.own_size)
    return room.rules_for(len(header.seats)) if keeps_its_size else room.house_rules


def _terms(header: Header) -> object:
    hints = isinstance(header.contest, RoomGame) and header.contest.hints
    return header.rules, header.turn_seconds, header.head_starts, hints


def _last_game(db: Connection, room_id: str, player_id: str) -> Result | None:
    latest = book.latest_results(db, room_id, _LOOKED_BACK)
    return next((each for each in latest if player_id in each.members and not each.written_by), None)


def _others(room: Room, player_id: str, asked: Sequence[str]) -> list[str]:
    others = [each for each in dict.fromkeys(each.strip() for each in asked) if each != player_id]
    if set(others) - set(room.member_ids):
        raise Refusal(Code.BAD_REQUEST, "with: each must be the id of a member who has a device")
    if len(others) >= room.house_rules.seats:
        raise Refusal(Code.BAD_REQUEST, f"with: this room's games have {room.house_rules.seats} seats")
    return others


def _best_table(waiting: Sequence[Table], player_id: str, others: Sequence[str]) -> Table | None:
    """One that they sit at, then one that keeps them a seat, then an open one. With others, only one that has them."""

    def suits(sitting: Sitting) -> bool:
        expected = {*sitting.people, *filter(None, sitting.kept_seats)}
        if len(expected | {player_id}) > len(sitting.seats) - sum(isinstance(who, Cpu) for who in sitting.seats):
            return False
        return not others or expected | {player_id} == {player_id, *others}

    def rank(table: Table) -> tuple[bool, bool]:
        return player_id in table.sitting.people, player_id in table.sitting.kept_seats

    return max((table for table in waiting if suits(table.sitting)), key=rank, default=None)


def _sitting_down(
    player_id: str, usual: Sequence[Occupant | None], sitting: Sitting, _: int
) -> tuple[int, Effect] | None:
    if sitting.status != "waiting" or player_id in sitting.people:
        return None
    kept = [Person(player) if player else None for player in sitting.kept_seats]
    places = kept if any(kept) or len(usual) != len(kept) else usual
    return seat_for(player_id, sitting.seats, places), Joins(player_id)


def _getting_up(player_id: str, cause: Withdrawal, sitting: Sitting, _: int) -> tuple[int, Effect] | None:
    if sitting.status != "waiting" or (seat := sitting.seat_of(player_id)) is None:
        return None
    return seat, Frees() if len(sitting.people) > 1 else Withdraws(cause)
