"""What a host does with an evening: starting it, the next round, more time, and stopping early."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import SystemRandom

from ..database import Connection
from ..protocol.codes import Code
from ..protocol.refusal import NoSuchEvening, Refusal
from ..protocol.requests import NewEvening
from ..runtime.clock import HOUR, MINUTE, SECOND, Clock
from ..runtime.ids import new_id, new_seed
from . import store
from .abilities import abilities, expect_able
from .dealing import Dealer
from .evening import Evening, Plan, PlannedRound, PlannedTable
from .pairing import pair_up
from .room import Room
from .rooms import Rooms
from .rounds import Rounds

LONGEST_ROUND = 6 * HOUR


class Evenings:
    def __init__(self, rooms: Rooms, rounds: Rounds, dealer: Dealer, clock: Clock) -> None:
        self._rooms = rooms
        self._rounds = rounds
        self._dealer = dealer
        self._clock = clock

    async def start(self, room_id: str, host: str, asked: NewEvening) -> None:
        """One that was left between two rounds gives way."""

        def plan(room: Room, latest: Evening | None, here: set[str]) -> Evening:
            room.expect_host(host)
            if latest and not latest.is_between_rounds:
                raise _round_is_on()
            brisk = room.turn_seconds if (room.turn_seconds or 0) * SECOND < HOUR else None
            new = Plan(
                rounds=asked.rounds,
                minutes=asked.minutes,
                rules=room.rules_for(2).to_json(),
                hints=room.hints,
                turn_seconds=brisk,
                draws_count=True,
            )
            players = _chosen(room, asked.players, [each for each in room.member_ids if each in here])
            return self._with_a_round(Evening(room.evenings + 1, new, {}), room, players)

        await self._plan(room_id, host, plan)

    async def next_round(self, room_id: str, by: str, asked: Sequence[str] | None) -> None:
        """By default, without those who sat the last round out and are not here now."""

        def edit(room: Room, evening: Evening, here: set[str]) -> Evening:
            if not evening.is_between_rounds:
                raise _round_is_on()
            if evening.is_last_round:
                raise Refusal(Code.EVENING_OVER, "The evening is over.")
            idle = {*evening.round.idle, *[room.host] * (by != room.host)}  # a host who is stood in for has gone
            usual = [each for each in room.member_ids if each in here or each not in idle]
            return self._with_a_round(evening, room, _chosen(room, asked, usual))

        await self._replan(room_id, by, edit)

    async def add_time(self, room_id: str, by: str, minutes: int) -> None:
        def edit(_room: Room, evening: Evening, _here: set[str]) -> Evening:
            if evening.round.rung or evening.is_between_rounds:
                raise Refusal(Code.EVENING_OVER, "This round's time is up.")
            ends_at = evening.round.ends_at + minutes * MINUTE
            if ends_at - evening.round.began > LONGEST_ROUND:
                raise Refusal(Code.BAD_REQUEST, f"minutes: a round lasts at most {LONGEST_ROUND // HOUR} hours")
            return evening.with_round(ends_at=ends_at)

        await self._replan(room_id, by, edit)

    async def end_round(self, room_id: str, by: str, *, and_evening: bool) -> None:
        """As if its time were up."""

        def edit(_room: Room, evening: Evening, _here: set[str]) -> Evening:
            evening = evening.with_round(ends_at=min(evening.round.ends_at, self._clock()))
            return evening._replace(plan=evening.plan.but(rounds=len(evening.plan.played))) if and_evening else evening

        await self._replan(room_id, by, edit)

    async def _replan(self, room_id: str, by: str, edit: Callable[[Room, Evening, set[str]], Evening]) -> None:
        def plan(room: Room, evening: Evening | None, here: set[str]) -> Evening:
            expect_able("run_evening", abilities(room, by, self._clock(), evening, here))
            if not evening:
                raise NoSuchEvening
            return edit(room, evening, here)

        await self._plan(room_id, by, plan)

    async def _plan(self, room_id: str, by: str, plan: Callable[[Room, Evening | None, set[str]], Evening]) -> None:
        def write(db: Connection, room: Room) -> Room:
            room = room.visited_by(by, self._clock())
            store.save_evening(db, room_id, evening := plan(room, store.evening_of(db, room_id, room.evenings), here))
            return replace(room, evenings=evening.number)

        await self._rooms.visit(await self._rooms.read(room_id), by)
        async with self._dealer.turn(room_id):
            here = await self._rooms.channels.here(room_id)
            await self._rounds.expect_attention(room_id)  # first, so that a crash after the next line loses no table
            await self._rooms.change(room_id, write)
            await self._rounds.carry_out(room_id)

    def _with_a_round(self, evening: Evening, room: Room, players: Sequence[str]) -> Evening:
        plan, now = evening.plan, self._clock()
        pairs = pair_up(
            SystemRandom().sample(players, len(players)), evening.scores(), [table.players for table in evening.tables]
        )
        planned = PlannedRound(
            seed=new_seed(),
            began=now,
            ends_at=now + plan.minutes * MINUTE,
            tables=[PlannedTable(game=new_id(), players=pair) for pair in pairs],
            idle=tuple(each for each in room.member_ids if each not in players),
        )
        return evening._replace(plan=plan.but(played=(*plan.played, planned)))


def _chosen(room: Room, asked: Sequence[str] | None, usual: list[str]) -> list[str]:
    players = usual if asked is None else list(dict.fromkeys(each.strip() for each in asked))
    if set(players) - set(room.member_ids):
        raise Refusal(Code.BAD_REQUEST, "players: each must be a member's id")
    if len(players) < 2:
        raise Refusal(Code.BAD_REQUEST, f"players: a round needs at least two, and has {len(players)}")
    return players


def _round_is_on() -> Refusal:
    return Refusal(Code.ROUND_OPEN, "A round is still being played.")
