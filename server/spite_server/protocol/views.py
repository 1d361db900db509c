"""What a client is told of a game."""

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypeAliasType, TypedDict

from spite_engine.moves import Drew, Moved, Recycled, Undid
from spite_engine.state import Forfeit
from spite_engine.views import PlayerView, ResultJson

from .house_rules import RulesInForce

Opponent: TypeAlias = Literal["cpu", "friend", "anyone", "here"]
Status: TypeAlias = Literal["waiting", "playing", "over"]
MadeBy: TypeAlias = Literal["clock", "stand_in"]
Withdrawal: TypeAlias = Literal["rules", "evening", "away", "left", "paired", "unanswered", "busy"]
Ability: TypeAlias = Literal[
    "join", "change_seat", "seat_cpu", "withdraw", "leave", "resign", "call_off", "hint", "say", "rematch", "review"
]
Phrase: TypeAlias = Literal["hello", "good_luck", "well_played", "oops", "thanks", "good_game"]


class Name(TypedDict):
    name: str
    namesake: NotRequired[int]


class Named(TypedDict):
    """Whoever sits in a seat. A free seat has no name."""

    name: str | None
    cpu: str | None
    bot: NotRequired[Literal[True]]
    former: NotRequired[Literal[True]]
    namesake: NotRequired[int]


class Marks(TypedDict):
    """What is so of only a few seats."""

    host: NotRequired[Literal[True]]
    stand_in: NotRequired[str]
    forfeited: NotRequired[Forfeit]
    kept_for: NotRequired[str]
    kept_for_you: NotRequired[Literal[True]]


class SeatView(Named, Marks, PlayerView):
    """A seat and its cards."""


class SeatSummary(Named, Marks):
    payoff_left: int
    member: NotRequired[str]
    """In a room, the id of whoever sits there or is awaited."""


class Labels(TypedDict, total=False):
    """What a game's contest tells of it."""

    daily: str | None
    began: int | None
    room: str
    evening: int
    hints: Literal[True]


NO_LABELS: Labels = {"daily": None, "began": None}


class Heading(TypedDict):
    id: str
    status: Status
    opponent: Opponent
    daily: str | None
    began: int | None
    turn_seconds: int | None
    you: int | None
    turn: int
    turns: int
    deadline: int | None
    closes_at: NotRequired[int]
    withdrawn: NotRequired[Withdrawal]
    room: NotRequired[str]
    evening: NotRequired[int]
    hints: NotRequired[Literal[True]]


class Summary(Heading):
    """A game, as a list shows it."""

    players: list[SeatSummary]
    partners: NotRequired[Literal[True]]
    result: NotRequired[ResultJson | None]
    rated: NotRequired[bool]
    void: NotRequired[Literal[True]]
    can: NotRequired[list[Ability]]
    host_away: NotRequired[Literal[True]]
    rematch_offered: NotRequired[Literal[True]]


class GameView(Heading):
    """All that one seat, or a spectator, may see of a game."""

    seeded: bool
    rated: bool
    void: NotRequired[Literal[True]]
    last_turn: NotRequired[Literal[True]]
    on_device: NotRequired[Literal[True]]
    missed: list[int]
    deal_hash: str
    rules: RulesInForce
    stock: int
    can: list[Ability]
    can_undo: bool
    centre: list[list[str]]
    players: list[SeatView]
    result: ResultJson | None


class CardMoved(Moved):
    by: NotRequired[MadeBy]


GameEvent = TypeAliasType("GameEvent", CardMoved | Drew | Recycled | Undid)


class Op(TypedDict):
    """An operation of RFC 6902."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]
