"""A room's next game. One request at a time gives out seats, so two who press Deal at once sit down together."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ..protocol.codes import Code
from ..protocol.faults import TooNew
from ..protocol.refusal import Refusal
from ..protocol.views import Withdrawal
from ..runtime.clock import Clock
from ..sitting.changes import Deed, Frees, Joins, Withdraws
from ..sitting.people import Cpu, Person, Sitter, players_among
from ..sitting.sitting import Sitting
from ..store import Store
from ..tables.outlines import Outlines, unfinished
from ..tables.table import Table
from ..tables.tables import Tables
from .room import Room, Scored
from .seating import line_up, seat_for, seated
from .store import RoomStore


class Dealer:
    def __init__(self, store: Store, rooms: RoomStore, tables: Tables, outlines: Outlines, clock: Clock) -> None:
        self._games = store.games
        self._presence = store.presence
        self._store = rooms
        self._tables = tables
        self._outlines = outlines
        self._clock = clock

    async def deal(
        self,
        room_id: str,
        room: Room,
        player_id: str,
        asked: Sequence[str] | None,
        spend: Callable[[], Awaitable[None]],
    ) -> str:
        """The member's game in play here; or a seat at one that waits; or a new one. `spend` may refuse a seat.

        `asked` are the members that they want to play.
        """
        others = _others(room, player_id, asked or ())
        async with self._store.dealing(room_id):
            games = unfinished(await self._outlines.read(await self._store.games(room_id)))
            own = await self._games.open_among(player_id, [game.id for game in games])
            if playing := [game.id for game in games if game.id in own and game.status == "playing"]:
                return playing[0]
            waiting = await self._waiting(room_id)
            table = _best_table(waiting, player_id, others)
            if table and player_id in table.sitting.people:
                return table.sitting.id
            await spend()
            for each in waiting:
                await each.change(partial(_getting_up, player_id, "left"))
            last = await self._last_game(room_id, player_id)
            usual = line_up(_seats_of(last) if last else (), room.house_rules.seats, room.member_ids)
            if table and not others:
                busy = {player for game in games for player in players_among(game.seats)}
                here = await self._store.here(room_id)
                await self._make_way(table, here, here - busy | {player_id})
            if table:
                await table.change(partial(_sitting_down, player_id, usual))
            if table and table.sitting.status != "over" and player_id in table.sitting.people:
                game_id = table.sitting.id
            else:
                game_id = await self._create(room_id, room, seated([player_id, *others], usual), kept_for=others)
            if last:
                await self._games.lead_on(last.id, game_id)
            return game_id

    async def follow_rules(self, room_id: str, room: Room) -> None:
        """A game in play keeps its rules. One that waits is dealt again, but never so that it starts unseen."""
        async with self._store.dealing(room_id):
            for table in await self._waiting(room_id):
                header, size = table.sitting.header, room.house_rules.seats
                outdated = (header.rules, header.turn_seconds) != (room.house_rules, room.turn_seconds)
                if outdated and await table.change(_withdrawing):
                    staying = table.sitting.company.arrivals[: size - 1]
                    kept_for = [player for player in table.sitting.kept_seats if player][: size - len(staying)]
                    usual = table.sitting.seats if len(header.seats) == size else [None] * size
                    new = await self._create(room_id, room, seated([*staying, *kept_for], usual), kept_for)
                    await self._games.lead_on(table.sitting.id, new)

    async def unseat(self, room_id: str, player_ids: Sequence[str], cause: Withdrawal) -> None:
        for table in await self._waiting(room_id):
            for player_id in player_ids:
                await table.change(partial(_getting_up, player_id, cause))
            if set(player_ids) & set(table.sitting.kept_seats):
                await table.change(lambda sitting, _: (0, Withdraws(cause)) if sitting.status == "waiting" else None)

    async def _make_way(self, table: Table, here: set[str], ready: set[str]) -> None:
        """Those who sat down and went away get up again, if there are enough who are here to do without them."""
        sitting, now = table.sitting, self._clock()
        for seat, who in reversed(list(enumerate(sitting.seats))):
            if len(ready) <= table.sitting.seats.count(None) or any(sitting.kept_seats):
                return
            if (
                isinstance(who, Person)
                and who.player not in here
                and not await self._presence.still_there(sitting.id, seat, sitting.changed_at, now)
            ):
                await table.change(partial(_getting_up, who.player, "away"))

    async def _waiting(self, room_id: str) -> list[Table]:
        outlines = await self._outlines.read(await self._store.games(room_id))
        tables = await self._tables.open_each(
            game_id for game_id, outline in outlines.items() if not outline or outline.status == "waiting"
        )
        if None in tables.values():
            raise TooNew("one of this room's games is too new for this node")
        return [table for table in tables.values() if table and table.sitting.status == "waiting"]

    async def _last_game(self, room_id: str, player_id: str) -> Scored | None:
        return next((game for game in await self._store.past(room_id) if Person(player_id) in _seats_of(game)), None)

    async def _create(self, room_id: str, room: Room, seats: Sequence[Sitter | None], kept_for: Sequence[str]) -> str:
        kept = tuple(who.player if isinstance(who, Person) and who.player in kept_for else None for who in seats)
        taken = tuple(None if player else who for who, player in zip(seats, kept, strict=True))
        header = self._tables.header("friend", taken, room.house_rules)
        return await self._tables.create(
            header._replace(turn_seconds=room.turn_seconds, room=room_id, kept_for=kept if kept_for else ())
        )


def _others(room: Room, player_id: str, asked: Sequence[str]) -> list[str]:
    others = [each for each in dict.fromkeys(each.strip() for each in asked) if each != player_id]
    if set(others) - set(room.member_ids):
        raise Refusal(Code.BAD_REQUEST, "with: each must be a member's id")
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


def _seats_of(game: Scored) -> list[Sitter]:
    return [Person(who.player) if who.player else Cpu.latest(who.level) for who in game.seats]


def _sitting_down(player_id: str, usual: Sequence[Sitter | None], sitting: Sitting, _: int) -> tuple[int, Deed] | None:
    if sitting.status != "waiting" or player_id in sitting.people:
        return None
    kept = [Person(player) if player else None for player in sitting.kept_seats]
    places = kept if any(kept) or len(usual) != len(kept) else usual
    return seat_for(player_id, sitting.seats, places), Joins(player_id)


def _getting_up(player_id: str, cause: Withdrawal, sitting: Sitting, _: int) -> tuple[int, Deed] | None:
    if sitting.status != "waiting" or (seat := sitting.seat_of(player_id)) is None:
        return None
    return seat, Frees() if len(sitting.people) > 1 else Withdraws(cause)


def _withdrawing(sitting: Sitting, _: int) -> tuple[int, Deed] | None:
    return (0, Withdraws("rules")) if sitting.status == "waiting" else None
