"""A sitting is a game of cards with people around it: who sits where, and how far its list of changes has come.

It is the pure replay of that list, so every node that has read the same changes holds the same sitting.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from spite_engine import Event, Game, IllegalMove, Malformed, Result, deal, forfeit, play, undo
from spite_engine.state import Holding

from ..protocol.codes import Code
from ..protocol.faults import Corrupt
from ..protocol.refusal import Refusal
from ..protocol.views import GameEvent, Status
from ..runtime.clock import SECOND
from .changes import Change, Forfeits, Header, Joins, Moves, RestartsClock, Undoes, Withdraws
from .kinds import Kind, kind_of
from .people import Person, Sitter, players_among

LAST_UNDO = 5000
"""Past this many changes undo is refused, so that a list cannot grow for ever."""


class Sitting(NamedTuple):
    id: str
    header: Header
    kind: Kind
    seats: tuple[Sitter | None, ...]
    game: Game
    """Dealt from the start, but shown only once both seats are taken."""
    status: Status
    began: int
    turn_began: int
    missed: tuple[int, ...] = (0, 0)
    """For each seat, the turns in a row that the clock has ended."""
    unmoved: frozenset[int] = frozenset({0, 1})
    """The seats that have made no move of their own."""
    v: int = 0
    last: Change | None = None

    @classmethod
    def begin(cls, game_id: str, header: Header) -> Self:
        status: Status = "waiting" if None in header.seats else "playing"
        return cls(
            game_id,
            header,
            kind_of(header),
            header.seats,
            deal(header.seed, header.rules),
            status,
            header.at,
            header.at,
        )

    @property
    def tag(self) -> str:
        return (self.last or self.header).tag

    @property
    def changed_at(self) -> int:
        return (self.last or self.header).at

    @property
    def started(self) -> bool:
        return self.seats[1] is not None

    @property
    def shown(self) -> Game:
        """An empty table until both seats are taken: even who starts would tell a host whether to keep the deal."""
        if self.started:
            return self.game
        return self.game._replace(players=(Holding((), ()),) * len(self.seats), stock=(), turn=0)

    @property
    def people(self) -> list[str]:
        return players_among(self.seats)

    @property
    def deadline(self) -> int | None:
        """Plays and undos do not move it."""
        seconds = self.header.turn_seconds
        ticking = seconds and self.status == "playing" and isinstance(self.seats[self.game.turn], Person)
        return self.turn_began + seconds * SECOND if seconds and ticking else None

    @property
    def void(self) -> bool:
        """Whether it has ended and counts for nothing."""
        return self.last is not None and self.last.void

    @property
    def counts(self) -> bool:
        """For tallies and ratings."""
        return self.kind.counted and not self.void

    def is_closed(self, now: int) -> bool:
        """Whether its deal was shared, and is secret no longer."""
        return self.kind.closes_at is not None and now >= self.kind.closes_at

    def own_turns(self, seat: int) -> int:
        """The one in hand counts."""
        return (self.game.turns + (self.game.turn == seat)) // 2

    def unplayed_refusal(self) -> Refusal | None:
        """For what only a game that has been played to an end has."""
        if self.status != "over":
            return Refusal(Code.NOT_OVER, "The game is not over yet.")
        return None if self.started else Refusal(Code.NOT_STARTED, "This game was never played.")

    def seat_of(self, player_id: str | None) -> int | None:
        for seat, sitter in enumerate(self.seats):
            if type(sitter) is Person and sitter.player == player_id:
                return seat
        return None

    def propose(self, change: Change) -> "Step":
        """As `after`, for a change that is not stored yet: nobody may lose a game that they never saw."""
        step = self.after(change)
        if step.sitting.status == "over" and step.sitting.unmoved and len(self.people) > 1:
            return self.after(change._replace(void=True))
        return step

    def after(self, change: Change) -> "Step":
        """Refuses what the cards do not allow. Who may ask for what is for `actions` and the lobby to say."""
        events: Sequence[Any] = ()
        match change.deed:
            case Moves() as move:
                game, events = _ruled(Code.ILLEGAL_MOVE, play, self.game, move.source, move.target)
                fields = self._after_move(change, move, game)
                if move.by:
                    events = [{**events[0], "by": move.by}, *events[1:]]
            case Undoes():
                game, events = _ruled(Code.CANNOT_UNDO, undo, self.game)
                fields = {}
            case Forfeits(reason, loser):
                game, fields = forfeit(self.game, change.seat if loser is None else loser, reason), {}
            case Joins(player):
                game, fields = self.game, {"seats": (self.seats[0], Person(player)), "status": "playing"}
                fields |= {"began": change.at, "turn_began": change.at}
            case Withdraws():
                game, fields = self.game._replace(result=Result(None, "abandon")), {}
            case RestartsClock():
                game, fields = self.game, {"turn_began": change.at}
        if self.v + 1 >= LAST_UNDO:
            game = game._replace(undone=None)
        if game.result:
            fields["status"] = "over"
        return Step(change, self._replace(game=game, v=self.v + 1, last=change, **fields), events)

    def _after_move(self, change: Change, move: Moves, game: Game) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if game.turns > self.game.turns:
            missed = list(self.missed)
            missed[change.seat] = missed[change.seat] + 1 if move.by else 0
            fields = {"turn_began": change.at, "missed": tuple(missed)}
        if change.seat in self.unmoved and not move.by:
            fields["unmoved"] = self.unmoved - {change.seat}
        return fields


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
        except (Refusal, IllegalMove, Malformed) as error:
            raise Corrupt(f"its change {sitting.v + 1} breaks the rules") from error
        yield step
        sitting = step.sitting


def _ruled(code: Code, rule: Callable[..., tuple[Game, list[Event]]], *args: object) -> tuple[Game, list[Event]]:
    try:
        return rule(*args)
    except IllegalMove as error:
        raise Refusal(code, f"{str(error).capitalize()}.") from None
