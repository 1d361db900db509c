"""A match is a game of cards with people around it: who sits where, and how far its list of changes has come.

It is the pure replay of that list, so every node that has read the same changes holds the same match.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from spite_engine import Event, Game, IllegalMove, Malformed, Result, deal, forfeit, play, undo

from ..protocol.refusal import Refusal
from ..runtime.clock import SECOND
from ..store.errors import Corrupt
from .changes import Change, Forfeits, Header, Joins, Moves, Person, RestartsClock, Sitter, Undoes, Withdraws

Status: TypeAlias = Literal["waiting", "playing", "over"]

LAST_UNDO = 5000
"""Past this many changes undo is refused, so that a list cannot grow for ever."""


class Match(NamedTuple):
    id: str
    header: Header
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
        return cls(game_id, header, header.seats, deal(header.seed, header.rules), status, header.at, header.at)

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
    def people(self) -> list[str]:
        return [sitter.player for sitter in self.seats if isinstance(sitter, Person)]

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

    def unplayed_refusal(self) -> Refusal | None:
        """For what only a game that has been played to an end has."""
        if self.status != "over":
            return Refusal("not_over", "The game is not over yet.")
        return None if self.started else Refusal("not_started", "This game was never played.")

    def seat_of(self, player_id: str | None) -> int | None:
        for seat, sitter in enumerate(self.seats):
            if type(sitter) is Person and sitter.player == player_id:
                return seat
        return None

    def propose(self, change: Change) -> "Step":
        """As `after`, for a change that is not stored yet: nobody may lose a game that they never saw."""
        step = self.after(change)
        if step.match.status == "over" and step.match.unmoved and len(self.people) > 1:
            return self.after(change._replace(void=True))
        return step

    def after(self, change: Change) -> "Step":
        """Refuses what the rules of the cards do not allow. Who may ask for what is the seat's and the lobby's job."""
        _, _, seats, game, status, began, turn_began, missed, unmoved, v, _ = self
        events: Sequence[Mapping[str, Any]] = []
        match change.deed:
            case Moves(source, target, by=by):
                game, events = _judged("illegal_move", play, game, source, target)
                if game.turns > self.game.turns:
                    turn_began = change.at
                    count = missed[change.seat] + 1 if by else 0
                    missed = (missed[0], count) if change.seat else (count, missed[1])
                if by:
                    events = [{**events[0], "by": by}, *events[1:]]
                elif unmoved:
                    unmoved -= {change.seat}
            case Undoes():
                game, events = _judged("cannot_undo", undo, game)
            case Forfeits(reason, loser):
                game = forfeit(game, change.seat if loser is None else loser, reason)
            case Joins(player):
                seats, status, began, turn_began = (seats[0], Person(player)), "playing", change.at, change.at
            case Withdraws():
                game = game._replace(result=Result(None, "abandon"))
            case RestartsClock():
                turn_began = change.at
        if v + 1 >= LAST_UNDO:
            game = game._replace(undone=None)
        status = "over" if game.result else status
        match = Match(self.id, self.header, seats, game, status, began, turn_began, missed, unmoved, v + 1, change)
        return Step(change, match, events)


class Step(NamedTuple):
    change: Change
    match: Match
    """As the change left it."""
    events: Sequence[Mapping[str, Any]]


def replay(match: Match, entries: list[str]) -> Iterator[Step]:
    """The stored changes that follow this match, one by one."""
    for entry in entries:
        try:
            step = match.after(Change.decode(entry))
        except (Refusal, IllegalMove, Malformed) as error:
            raise Corrupt(f"its change {match.v + 1} breaks the rules") from error
        yield step
        match = step.match


def _judged(code: str, rule: Callable[..., tuple[Game, list[Event]]], *args: object) -> tuple[Game, list[Event]]:
    try:
        return rule(*args)
    except IllegalMove as error:
        raise Refusal(code, f"{str(error).capitalize()}.") from None
