"""A sitting is a game of cards with people around it: who sits where, and how far its list of changes has come.

It is the pure replay of that list, so every node that has read the same changes holds the same sitting.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from spite_engine import STAND_IN, Game, IllegalMove, Malformed, abandon, call_time, deal, forfeit, play, undo
from spite_engine.state import Forfeit, Holding

from ..protocol.codes import Code
from ..protocol.faults import Corrupt
from ..protocol.refusal import Refusal
from ..protocol.views import GameEvent, Status, Withdrawal
from ..runtime.clock import SECOND
from .changes import (
    CallsStandIn,
    CallsTime,
    Change,
    Forfeits,
    Frees,
    Header,
    Inherits,
    Joins,
    Moves,
    RestartsClock,
    Returns,
    RingsBell,
    Seating,
    SeatsCpu,
    Undoes,
    Withdraws,
)
from .kinds import Kind
from .people import Cpu, Occupant, Person, players_among

LAST_UNDO = 5000
"""Past this many changes undo is refused, so that a list cannot grow for ever."""

_STAND_IN = Cpu.latest(STAND_IN.name)


class Lineup(NamedTuple):
    """Who is at the table. It seldom changes, so a move hands it on whole."""

    seats: tuple[Occupant | None, ...]
    arrivals: tuple[str, ...]
    """The people, in the order that they sat down. The first is the host."""
    began: int
    missed: tuple[int, ...]
    """For each seat, the turns in a row that the clock has ended."""
    unmoved: frozenset[int]
    """The seats that have made no move of their own."""
    stood_in: frozenset[int] = frozenset()
    """The seats that the stand-in plays."""
    bell: int | None = None
    """When it rang for the last turn."""
    holder: str | None = None


class Sitting(NamedTuple):
    id: str
    header: Header
    kind: Kind
    lineup: Lineup
    game: Game
    """Dealt from the start, but shown only once all seats are taken."""
    status: Status
    turn_began: int
    v: int = 0
    last: Change | None = None

    @classmethod
    def begin(cls, game_id: str, header: Header) -> Self:
        seats, game = header.seats, deal(header.seed, header.rules_for(header.seats))
        arrivals, unmoved = tuple(players_among(seats)), frozenset(range(len(seats)))
        lineup = Lineup(seats, arrivals, header.at, (0,) * len(seats), unmoved, holder=header.holder)
        return cls(game_id, header, header.kind, lineup, game, "playing" if all(seats) else "waiting", header.at)

    @property
    def tag(self) -> str:
        return (self.last or self.header).tag

    @property
    def changed_at(self) -> int:
        return (self.last or self.header).at

    @property
    def seats(self) -> tuple[Occupant | None, ...]:
        return self.lineup.seats

    @property
    def started(self) -> bool:
        return all(self.lineup.seats)

    @property
    def shown(self) -> Game:
        """An empty table until all seats are taken: even who starts would tell a host whether to keep the deal."""
        if self.started:
            return self.game
        return self.game._replace(players=(Holding((), ()),) * len(self.seats), stock=(), turn=0)

    @property
    def people(self) -> list[str]:
        return players_among(self.lineup.seats)

    @property
    def players(self) -> list[str]:
        """Those who have it among their games: its people, or else the one whose device they share."""
        return [self.lineup.holder] if self.lineup.holder else self.people

    @property
    def contenders(self) -> list[str]:
        """Those players, less any who have forfeited."""
        if self.lineup.holder:
            return self.players
        out = self.forfeited
        return players_among(who for seat, who in enumerate(self.seats) if seat not in out)

    @property
    def kept_seats(self) -> list[str | None]:
        """By seat, whom it waits for. Someone who has sat down elsewhere no longer needs theirs."""
        kept, there = self.header.kept_for or (None,) * len(self.seats), self.people
        return [None if who or player in there else player for who, player in zip(self.seats, kept, strict=True)]

    @property
    def host(self) -> str | None:
        return next(iter(self.lineup.arrivals), None)

    @property
    def mover(self) -> Occupant | None:
        """Whoever makes the next move."""
        lineup, turn = self.lineup, self.game.turn
        return _STAND_IN if turn in lineup.stood_in else lineup.seats[turn]

    @property
    def forfeited(self) -> dict[int, Forfeit]:
        """The seats that have lost a game which went on without them."""
        return {each.seat: each.reason for each in self.game.forfeits}

    @property
    def deadline(self) -> int | None:
        """Plays and undos do not move it."""
        seconds = self.header.turn_seconds
        ticking = seconds and self.status == "playing" and isinstance(self.mover, Person)
        return self.turn_began + seconds * SECOND if seconds and ticking else None

    @property
    def would_be_void(self) -> bool:
        """If it ended now: of two people, neither may lose a game that they never saw."""
        return bool(self.lineup.unmoved) and len(self.people) == len(self.seats) == 2 and self.kind.may_be_void

    @property
    def has_open_seat(self) -> bool:
        """One that is kept for nobody."""
        return sum(map(bool, self.kept_seats)) < self.seats.count(None)

    @property
    def withdrawn(self) -> Withdrawal | None:
        return self.last.effect.cause if self.last and isinstance(self.last.effect, Withdraws) else None

    @property
    def void(self) -> bool:
        """Whether it has ended and counts for nothing."""
        return self.last is not None and self.last.void

    @property
    def counts(self) -> bool:
        """For its players' figures."""
        return self.kind.counted and not self.void

    def is_closed(self, now: int) -> bool:
        return self.kind.closes_at is not None and now >= self.kind.closes_at

    def own_turns(self, seat: int) -> int:
        """The one in hand counts."""
        game, size = self.game, len(self.seats)
        return (game.turns - 1 - (game.turn - seat) % size) // size + 1

    def unplayed_refusal(self) -> Refusal | None:
        """For what only a game that has been played to an end has."""
        if self.status != "over":
            return Refusal(Code.NOT_OVER, "The game is not over yet.")
        return None if self.started else Refusal(Code.NOT_STARTED, "This game was never played.")

    def seats_of(self, player_id: str | None) -> list[int]:
        """Their own first. Those who sit at another's device have its seats only once the hands are no secret."""
        holder = self.lineup.holder
        people = {seat: who.player for seat, who in enumerate(self.lineup.seats) if type(who) is Person}
        if not holder:
            return [seat for seat in people if people[seat] == player_id]
        has_them = player_id == holder or (self.status == "over" and player_id in people.values())
        return sorted(people, key=lambda seat: people[seat] != player_id) if has_them else []

    def seat_of(self, player_id: str | None, wanted: int | None = None) -> int | None:
        """The one that is wanted, if it is theirs, or else their first."""
        seats = self.seats_of(player_id)
        return wanted if wanted in seats else next(iter(seats), None)

    def asked_seat(self, player_id: str | None, asked: int | None) -> int | None:
        if asked is not None and asked not in self.seats_of(player_id):
            raise Refusal(Code.FORBIDDEN, f"Seat {asked} of this game is not yours.")
        return self.seat_of(player_id, asked)

    def propose(self, change: Change) -> "Step":
        """As `after`, for a change that is not stored yet, and so has not been marked as void."""
        step = self.after(change)
        called_off = self.started and type(change.effect) is Withdraws
        if called_off or (step.sitting.status == "over" and step.sitting.would_be_void):
            return self.after(change._replace(void=True))
        return step

    def after(self, change: Change) -> "Step":
        """Refuses what the cards do not allow. Who may ask for what is for `actions` and the lobby to say."""
        lineup, game, status, turn_began = self.lineup, self.game, self.status, self.turn_began
        events: Sequence[Any] = ()
        try:
            match effect := change.effect:
                case Moves():
                    game, events = play(game, effect.source, effect.target)
                    if passed := game.turn != change.seat:
                        turn_began = change.at
                        game = call_time(game) if lineup.bell and not game.result else game
                    lineup = _after_move(lineup, change.seat, effect, passed)
                    if effect.by:
                        events = [{**events[0], "by": effect.by}, *events[1:]]
                case Undoes():
                    game, events = undo(game)
                case Forfeits(reason, loser):
                    lineup, game = _after_forfeit(lineup, game, change.seat if loser is None else loser, reason)
                case CallsStandIn(absent):
                    lineup = lineup._replace(stood_in=lineup.stood_in | {absent})
                case Returns():
                    lineup = lineup._replace(stood_in=lineup.stood_in - {change.seat})
                    turn_began = change.at if game.turn == change.seat else turn_began
                case RingsBell():
                    lineup = lineup._replace(bell=change.at)
                case CallsTime():
                    game = call_time(game)
                case Withdraws():
                    game = abandon(game)
                case Inherits(heir, old):
                    lineup = _after_inheriting(lineup, old or players_among([lineup.seats[change.seat]])[0], heir)
                case RestartsClock():
                    turn_began = change.at
                case _:
                    lineup, turn_began = _after_seating(lineup, change, effect), change.at
                    status = "playing" if all(lineup.seats) else status
                    if self.header.head_starts:
                        game = deal(self.header.seed, self.header.rules_for(lineup.seats))
        except IllegalMove as error:
            code = Code.CANNOT_UNDO if type(change.effect) is Undoes else Code.ILLEGAL_MOVE
            raise Refusal(code, f"{str(error)[0].upper()}{str(error)[1:]}.") from None
        if self.v + 1 >= LAST_UNDO:
            game = game._replace(undone=None)
        status = "over" if game.result else status
        after = Sitting(self.id, self.header, self.kind, lineup, game, status, turn_began, self.v + 1, change)
        return Step(change, after, events)


class Step(NamedTuple):
    change: Change
    sitting: Sitting
    """As the change left it."""
    events: Sequence[GameEvent]


def replay(sitting: Sitting, changes: Iterable[Change]) -> Iterator[Step]:
    """The stored changes that follow this sitting, one by one."""
    for change in changes:
        try:
            step = sitting.after(change)
        except (Refusal, Malformed) as error:
            raise Corrupt(f"its change {sitting.v + 1} breaks the rules") from error
        yield step
        sitting = step.sitting


def _after_move(lineup: Lineup, seat: int, move: Moves, passed: bool) -> Lineup:
    if passed and (move.by == "clock" or lineup.missed[seat]):
        missed = list(lineup.missed)
        missed[seat] = missed[seat] + 1 if move.by == "clock" else 0
        lineup = lineup._replace(missed=tuple(missed))
    if seat in lineup.unmoved and not move.by:
        lineup = lineup._replace(unmoved=lineup.unmoved - {seat})
    return lineup


def _after_forfeit(lineup: Lineup, game: Game, loser: int, reason: Forfeit) -> tuple[Lineup, Game]:
    """With more than two seats the game goes on, for as long as it has a person in it."""
    game = forfeit(game, loser, reason)
    if not game.forfeits:
        return lineup, game
    if not game.result and len(game.forfeits) >= len(lineup.arrivals):
        game = abandon(game)
    return lineup._replace(stood_in=lineup.stood_in | {loser}), game


def _after_inheriting(lineup: Lineup, old: str, heir: str) -> Lineup:
    return lineup._replace(
        seats=tuple(Person(heir) if who == Person(old) else who for who in lineup.seats),
        arrivals=tuple(heir if player == old else player for player in lineup.arrivals),
        holder=heir if lineup.holder == old else lineup.holder,
    )


def _after_seating(lineup: Lineup, change: Change, effect: Seating) -> Lineup:
    occupant: Occupant | None
    match effect:
        case Joins(player):
            occupant = Person(player)
        case SeatsCpu(level, version):
            occupant = Cpu(level, version)
        case Frees():
            occupant = None
    others = (None if type(occupant) is Person and who == occupant else who for who in lineup.seats)
    seats = tuple(occupant if seat == change.seat else who for seat, who in enumerate(others))
    people = players_among(seats)
    arrivals = tuple(player for player in dict.fromkeys([*lineup.arrivals, *people]) if player in people)
    return lineup._replace(seats=seats, arrivals=arrivals, began=change.at)
