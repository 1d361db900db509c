"""What a host does with an evening: starting it, the next round, more time, and stopping early."""

from collections.abc import Callable, Sequence
from random import SystemRandom

from spite_engine import Malformed, Rules
from spite_engine.house_rules import RulesJson

from ..protocol.codes import Code
from ..protocol.refusal import NoSuchEvening, Refusal
from ..protocol.requests import NewEvening
from ..runtime.clock import HOUR, MINUTE, SECOND, Clock
from ..runtime.ids import new_id, new_seed
from .dealing import Dealer
from .evening import Evening, Plan, PlannedRound, PlannedTable
from .pairing import pair_up
from .room import Room
from .rooms import Rooms
from .rounds import Rounds
from .store import RoomStore

_LONGEST_ROUND = 6 * HOUR


class Evenings:
    def __init__(self, store: RoomStore, rooms: Rooms, rounds: Rounds, dealer: Dealer, clock: Clock) -> None:
        self._store = store
        self._rooms = rooms
        self._rounds = rounds
        self._dealer = dealer
        self._clock = clock

    async def start(self, room_id: str, host: str, asked: NewEvening) -> None:
        """One that was left between two rounds gives way."""
        room = await self._rooms.visit(room_id, host)
        room.expect_host(host)
        latest = await self._store.evening(room_id, room.evenings)
        if latest and not latest.is_between_rounds:
            raise _round_is_on()
        here = await self._store.here(room_id)
        players = _chosen(room, asked.players, [each for each in room.member_ids if each in here])
        brisk = room.turn_seconds if (room.turn_seconds or 0) * SECOND < HOUR else None
        plan = Plan(
            rounds=asked.rounds, minutes=asked.minutes, rules=_for_two(room), turn_seconds=brisk, draws_count=True
        )
        plan = self._with_a_round(Evening(0, "", plan, {}), room, players)

        def counted(now: Room) -> Room:
            if now.evenings != room.evenings:
                raise _round_is_on()
            return now.but(evenings=now.evenings + 1)

        await self._rooms.change(
            room_id, counted, lambda now: self._store.planning(room_id, now.evenings, plan, self._clock())
        )
        await self._dealer.unseat(room_id, room.member_ids, "evening")  # nobody is dealt a game beside the evening's
        await self._rounds.attend(room_id)

    async def next_round(self, room_id: str, host: str, asked: Sequence[str] | None) -> None:
        """By default, without those who sat the last round out and are not here now."""
        room, here = await self._run_by(room_id, host), await self._store.here(room_id)

        def edit(evening: Evening) -> Plan:
            if not evening.is_between_rounds:
                raise _round_is_on()
            if evening.is_last_round:
                raise Refusal(Code.EVENING_OVER, "The evening is over.")
            idle = {*evening.round.idle, *[room.host] * (host != room.host)}  # a host who is stood in for has gone
            usual = [each for each in room.member_ids if each in here or each not in idle]
            return self._with_a_round(evening, room, _chosen(room, asked, usual))

        await self._replan(room_id, room, edit)

    async def add_time(self, room_id: str, host: str, minutes: int) -> None:
        def edit(evening: Evening) -> Plan:
            if evening.round.rung or evening.is_between_rounds:
                raise Refusal(Code.EVENING_OVER, "This round's time is up.")
            ends_at = evening.round.ends_at + minutes * MINUTE
            if ends_at - evening.round.began > _LONGEST_ROUND:
                raise Refusal(Code.BAD_REQUEST, f"minutes: a round lasts at most {_LONGEST_ROUND // HOUR} hours")
            return _ending_at(evening, ends_at)

        await self._replan(room_id, await self._run_by(room_id, host), edit)

    async def end_round(self, room_id: str, host: str, *, and_evening: bool) -> None:
        """As if its time were up."""

        def edit(evening: Evening) -> Plan:
            plan = _ending_at(evening, min(evening.round.ends_at, self._clock()))
            return plan.but(rounds=len(plan.played)) if and_evening else plan

        await self._replan(room_id, await self._run_by(room_id, host), edit)

    async def _run_by(self, room_id: str, player_id: str) -> Room:
        room = await self._rooms.visit(room_id, player_id)
        evening, here = await self._store.evening(room_id, room.evenings), await self._store.here(room_id)
        if not (evening and evening.waits_for_host(self._clock(), host_here=room.host in here)):
            room.expect_host(player_id)
        return room

    async def _replan(self, room_id: str, room: Room, edit: Callable[[Evening], Plan]) -> None:
        while True:
            if not (evening := await self._store.evening(room_id, room.evenings)):
                raise NoSuchEvening
            if await self._store.replan(room_id, evening, edit(evening), self._clock()):
                return await self._rounds.attend(room_id)

    def _with_a_round(self, evening: Evening, room: Room, players: Sequence[str]) -> Plan:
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
        return plan.but(played=(*plan.played, planned))


def _chosen(room: Room, asked: Sequence[str] | None, usual: list[str]) -> list[str]:
    players = usual if asked is None else list(dict.fromkeys(each.strip() for each in asked))
    if set(players) - set(room.member_ids):
        raise Refusal(Code.BAD_REQUEST, "players: each must be a member's id")
    if len(players) < 2:
        raise Refusal(Code.BAD_REQUEST, f"players: a round needs at least two, and has {len(players)}")
    return players


def _for_two(room: Room) -> RulesJson:
    """The room's rules at a table of two, with a third pack if its pay-off piles need one."""
    rules = {name: value for name, value in room.house_rules.to_json().items() if name not in ("seats", "partners")}
    try:
        return Rules.from_json(rules).to_json()
    except Malformed:
        return Rules.from_json(rules | {"packs": 3}).to_json()


def _ending_at(evening: Evening, ends_at: int) -> Plan:
    return evening.plan.but(played=(*evening.plan.played[:-1], evening.round.but(ends_at=ends_at)))


def _round_is_on() -> Refusal:
    return Refusal(Code.ROUND_OPEN, "A round is still being played.")
