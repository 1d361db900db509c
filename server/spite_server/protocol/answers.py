"""What the HTTP routes answer."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from spite_engine.coach import Hint
from spite_engine.coach.habits import Habit
from spite_engine.coach.reviews import Chance, Mistake
from spite_engine.moves import MoveJson
from spite_engine.state import Forfeit
from spite_engine.views import ResultJson

from .codes import Code
from .house_rules import RulesInForce
from .paging import Paged
from .rooms import RoomSummary
from .views import GameEvent, GameView, Named, Op, Status, Summary

Outcome: TypeAlias = Literal["win", "loss", "draw"]


class Cause(TypedDict):
    code: Code
    message: str


class Refused(TypedDict):
    error: Cause


class Done(TypedDict):
    """An empty object."""


class Healthy(TypedDict):
    ok: bool


class Identity(TypedDict):
    id: str
    name: str


class SignedIn(Identity):
    """A browser that has this player already is given no token."""

    token: NotRequired[str]


class Linked(Identity):
    merges: NotRequired[Literal[True]]


class SignedOut(TypedDict):
    recovery_ended: NotRequired[Literal[True]]


class Me(Identity):
    games: list[Summary]
    rooms: list[RoomSummary]
    recovery: Literal["made", "advised", "none"]


class CodeLink(TypedDict):
    code: str
    url: str
    qr: str


class DeviceLink(CodeLink):
    seconds: int


class Device(TypedDict):
    name: str | None
    used_at: int
    this: bool


class Devices(TypedDict):
    devices: list[Device]


class PushKey(TypedDict):
    key: str


class NoteId(TypedDict):
    id: int


class Rating(TypedDict):
    value: int
    games: int
    provisional: bool


class CpuRating(Rating):
    level: str
    """The one whose rating is nearest."""


class RatingAt(TypedDict):
    at: int
    value: int


class Played(TypedDict):
    """One of a player's past games."""

    id: str
    at: int
    kind: str
    outcome: Outcome
    reason: str
    turns: int
    opponent: Named
    others: NotRequired[list[Named]]
    partners: NotRequired[Literal[True]]
    rating_change: int | None
    cpu_rating_change: NotRequired[int]
    hinted: NotRequired[Literal[True]]
    on_device: NotRequired[Literal[True]]
    head_start: NotRequired[Literal[True]]
    side: NotRequired[Named]
    """Whose outcome it tells, if the player only held the device."""
    counted: bool
    replay: bool
    void: bool
    day: str | None


class Results(Paged):
    tallies: dict[str, dict[Outcome, int]]
    streak: int
    best_streak: int
    rating: Rating | None
    rating_history: list[RatingAt]
    levels: dict[str, dict[Outcome, int]]
    cpu_rating: CpuRating | None
    cpu_rating_history: list[RatingAt]
    past: list[Played]


class GameId(TypedDict):
    id: str


class Dealt(GameId):
    """It has the other two only if they were asked for."""

    v: NotRequired[int]
    state: NotRequired[GameView]


class Games(TypedDict):
    games: list[Summary]


class GameNow(TypedDict):
    v: int
    state: GameView


class Seated(TypedDict):
    seat: int


class Rematch(TypedDict):
    offered: list[int]
    game: str | None
    next: NotRequired[str]


class Logged(TypedDict):
    v: int
    events: Sequence[GameEvent]


class Log(TypedDict):
    v: int
    log: list[Logged]


class RecordedPlayer(Named):
    cpu_version: NotRequired[int | None]


class RecordedMove(MoveJson):
    by: NotRequired[str]


class RecordedForfeit(TypedDict):
    seat: int
    reason: Forfeit
    move: int


class GameRecord(TypedDict):
    format: int
    id: str
    rules: RulesInForce
    seed: str
    deal_hash: str
    players: list[RecordedPlayer]
    moves: list[RecordedMove]
    result: ResultJson
    forfeits: NotRequired[list[RecordedForfeit]]
    stand_in_version: NotRequired[int | None]


class ReplayedMove(TypedDict):
    ops: list[Op]
    events: Sequence[GameEvent]


class Replay(TypedDict):
    state: GameView
    moves: list[ReplayedMove]
    result: ResultJson | None
    hands_open: bool


class HintAt(Hint):
    v: int


class ReviewSoFar(TypedDict):
    """It has its chances and mistakes once all turns are done."""

    done: int
    total: int
    chances: NotRequired[list[Chance]]
    mistakes: NotRequired[list[Mistake]]


class CostAt(TypedDict):
    at: int
    cost: int


class CommonestMistake(TypedDict):
    kind: Habit
    count: int
    of: int


class ToPractise(TypedDict):
    game: str
    seat: int
    mistake: Mistake


class Practice(TypedDict):
    left: int
    mastered: int
    next: ToPractise | None


class Learning(TypedDict):
    """What a player's reviews add up to."""

    costs: list[CostAt]
    commonest: CommonestMistake | None
    practice: Practice


class OwnProgress(Learning):
    puzzle_rating: Rating | None
    puzzle_rating_history: list[RatingAt]
    puzzles_solved: int


class PuzzleView(TypedDict):
    id: str
    state: GameView
    rating: int


class Puzzles(TypedDict):
    puzzles: list[PuzzleView]
    rating: int


class PuzzleTried(TypedDict):
    solved: bool
    solution: list[MoveJson]
    rating: int
    rating_change: int


class Entry(TypedDict):
    rank: int
    name: str
    you: bool


class ValueEntry(Entry):
    value: int


class ValueBoard(Paged):
    entries: list[ValueEntry]
    you: ValueEntry | None


class RunEntry(Entry):
    game: str
    won: bool
    turns: int
    payoff_left: int
    seconds: int


class DailyGame(GameId):
    date: str


class OwnGame(GameId):
    status: Status


class Day(Paged):
    date: str
    today: str
    now: int
    next_deal_at: int
    closes_at: int
    par: int | None
    level: str | None
    seed: str | None
    racing: int
    game: OwnGame | None
    streak: int
    streak_then: int
    entries: list[RunEntry]
    you: RunEntry | None
