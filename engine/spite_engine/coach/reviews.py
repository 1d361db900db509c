"""One seat's side of a finished game: its chance to win at each turn, and the turns that cost the most."""

from collections.abc import Iterable, Sequence

from typing_extensions import TypedDict

from ..moves import MoveJson
from ..state import Game
from .chances import TRIVIAL, cost, per_cent
from .facts import Fact, why_better
from .segments import Ply, Segment, best, rated, segment_of, segments, turns_of

MISTAKES = 3


class Chance(TypedDict):
    turn: int
    move: int
    chance: int


class Mistake(TypedDict):
    turn: int
    move: int
    cost: int
    played: list[MoveJson]
    better: list[MoveJson]
    fact: Fact


class Judged(Chance):
    mistake: Mistake | None


class Review(TypedDict):
    chances: list[Chance]
    mistakes: list[Mistake]


def turn_count(game: Game, seat: int) -> int:
    """The turns in which this seat made a move."""
    return len(turns_of(game, seat))


def judge_turn(game: Game, seat: int, n: int) -> Judged:
    """The seat's n-th turn, from 0."""
    turns = turns_of(game, seat)
    if not 0 <= n < len(turns):
        raise IndexError(f"seat {seat} played {len(turns)} turns, so it has no turn {n}")
    return judge(turns[n])


def review(judged: Iterable[Judged]) -> Review:
    turns = sorted(judged, key=lambda each: each["turn"])
    mistakes = [each["mistake"] for each in turns if each["mistake"]]
    return {
        "chances": [{"turn": each["turn"], "move": each["move"], "chance": each["chance"]} for each in turns],
        "mistakes": sorted(mistakes, key=lambda mistake: -mistake["cost"])[:MISTAKES],
    }


def judge(turn: Sequence[Ply]) -> Judged:
    start = turn[0][0]
    mistakes = [mistake for segment in segments(turn) if (mistake := _mistake(segment))]
    return {
        "turn": start.turns,
        "move": len(start.moves),
        "chance": per_cent(best(start), start.rules),
        "mistake": max(mistakes, key=lambda mistake: mistake["cost"], default=None),
    }


def _mistake(segment: Segment) -> Mistake | None:
    start = segment[0][0]
    ideal, actual = best(start), rated(segment)
    lost = cost(ideal, actual, start.rules)
    if lost <= TRIVIAL or actual.score >= ideal.score:
        return None
    # The first moves may have done no harm: go on while the best plan can still be had.
    while len(segment) > 1 and (still := best(segment[1][0])).score == ideal.score:
        segment, ideal = segment[1:], still
    game = segment[0][0]
    better = segment_of(game, ideal.plan)
    return {
        "turn": game.turns,
        "move": len(game.moves),
        "cost": lost,
        "played": [move.to_json() for _, move in segment],
        "better": [move.to_json() for _, move in better],
        "fact": why_better(better, segment),
    }
