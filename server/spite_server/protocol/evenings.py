"""What a client is told of a club evening."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from .views import Name


class TableResult(TypedDict):
    winner: int | None
    points: int
    payoff_left: list[int]


class TableView(TypedDict):
    game: str
    players: list[str | None]
    result: TableResult | None


class Placed(Name):
    id: str
    wins: float
    points: int
    left: NotRequired[Literal[True]]


class EveningView(TypedDict):
    number: int
    status: Literal["playing", "last_turns", "between", "over"]
    began: int
    round: int
    rounds: int
    round_began: int
    ends_at: int
    payoff: int
    host_away: bool
    tables: list[TableView]
    standings: list[Placed]
