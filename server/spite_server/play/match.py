"""A match is a game of cards with people around it: who sits where, and how far its list of changes has come.

It is the pure replay of that list, so every node that has read the same changes holds the same match.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from spite_engine import Event, Game, IllegalMove, Malformed, Result, deal, forfeit, play, undo

from ..store.entries import Change, Forfeits, Header, Joins, Moves, Person, Sitter, Undoes, Withdraws
from ..store.errors import Corrupt
from .refusal import Refusal

LAST_UNDO = 5000
"""Past this many changes undo is refused, so that a list cannot grow for ever."""


class Match(NamedTuple):
    id: str
    header: Header
    seats: tuple[Sitter | None, ...]
    game: Game
    """Dealt from the start, but shown only once both seats are taken."""
    v: int = 0
    last: Change | None = None

    @classmethod
    def begin(cls, game_id: str, header: Header) -> Self:
        return cls(game_id, header, header.seats, deal(header.seed, header.rules))

    @property
    def tag(self) -> str:
        return (self.last or self.header).tag

    @property
    def changed_at(self) -> int:
        return (self.last or self.header).at

    @property
    def started(self) -> bool:
        return None not in self.seats

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        return "over" if self.game.result else "playing" if self.started else "waiting"

    @property
    def people(self) -> list[str]:
        return [sitter.player for sitter in self.seats if isinstance(sitter, Person)]

    def seat_of(self, player_id: str | None) -> int | None:
        return self.seats.index(Person(player_id)) if player_id in self.people and player_id else None

    def after(self, change: Change) -> "Step":
        """Refuses what the rules of the cards do not allow. Who may ask for what is the seat's and the lobby's job."""
        seats, game = self.seats, self.game
        events: list[Event] = []
        match change.deed:
            case Moves(source, target):
                try:
                    game, events = play(game, source, target)
                except IllegalMove as error:
                    raise Refusal("illegal_move", _sentence(error)) from None
            case Undoes():
                try:
                    game, events = undo(game)
                except IllegalMove as error:
                    raise Refusal("cannot_undo", _sentence(error)) from None
            case Forfeits(reason):
                game = forfeit(game, change.seat, reason)
            case Joins(player):
                seats = (seats[0], Person(player))
            case Withdraws():
                game = game._replace(result=Result(None, "abandon"))
        if self.v + 1 >= LAST_UNDO:
            game = game._replace(undone=None)
        return Step(change, Match(self.id, self.header, seats, game, self.v + 1, change), events)


class Step(NamedTuple):
    change: Change
    match: Match
    """As the change left it."""
    events: list[Event]


def replay(match: Match, entries: list[str]) -> Iterator[Step]:
    """The stored changes that follow this match, one by one."""
    for entry in entries:
        try:
            step = match.after(Change.decode(entry))
        except (Refusal, IllegalMove, Malformed) as error:
            raise Corrupt(f"its change {match.v + 1} breaks the rules") from error
        yield step
        match = step.match


def _sentence(error: IllegalMove) -> str:
    return f"{str(error).capitalize()}."
