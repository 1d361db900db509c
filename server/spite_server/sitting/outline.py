"""What a list shows of a game. It is stored beside the game, so that no list has to replay one."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..protocol.views import Opponent, Status, Summary
from .changes import Moves, Undoes
from .people import People, Person, Sitter
from .sitting import Sitting, Step
from .views import named


class Outline(NamedTuple):
    id: str
    status: Status
    opponent: Opponent
    day: str | None
    turn_seconds: int | None
    turn: int
    turns: int
    payoff_left: Sequence[int]
    seats: Sequence[Sitter | None]

    @classmethod
    def of(cls, sitting: Sitting) -> Self:
        header, game = sitting.header, sitting.shown
        left = [len(player.payoff) for player in game.players]
        return cls(
            sitting.id,
            sitting.status,
            header.opponent,
            header.day,
            header.turn_seconds,
            game.turn,
            game.turns,
            left,
            sitting.seats,
        )

    def summary(self, player_id: str | None, people: People) -> Summary:
        you = Person(player_id or "")
        seats = zip(self.seats, self.payoff_left, strict=True)
        return {
            "id": self.id,
            "status": self.status,
            "opponent": self.opponent,
            "daily": self.day,
            "turn_seconds": self.turn_seconds,
            "you": self.seats.index(you) if you in self.seats else None,
            "turn": self.turn,
            "turns": self.turns,
            "players": [{**named(who, people), "payoff_left": left} for who, left in seats],
        }


def alters_outline(before: Sitting, step: Step) -> bool:
    deed = step.change.deed
    if type(deed) is not Moves:
        return type(deed) is not Undoes
    return deed.source == "payoff" or step.sitting.game.turns != before.game.turns or step.sitting.status == "over"
