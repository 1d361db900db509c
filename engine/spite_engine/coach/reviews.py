"""One seat's side of a finished game: its chance to win at each turn, and the turns that cost the most.

A turn falls into stretches, each ending when a card is turned up or drawn, or with the discard. Within a stretch the
player learns nothing new, so it is fair to set it beside the expert's plan, and neither gets credit for what came next.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from typing_extensions import TypedDict

from ..agents import expert
from ..agents.expert.plans import Plan, Rated
from ..agents.position import Discard
from ..agents.search import Line, plays
from ..agents.sight import Sight
from ..moves import Move, MoveJson
from ..rules import deal, play
from ..state import Game
from ..views import agent_view
from .chances import chance
from .reasons import Reason, why_better

TRIVIAL = 2
"""Percentage points. A cost up to this is within the network's own error."""
MISTAKES = 3

Made: TypeAlias = tuple[Game, Move]
"""A move, and the game as it stood before it."""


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
    reason: Reason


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


def turns_of(game: Game, seat: int) -> list[list[Made]]:
    own = (made for made in _made(deal(game.seed, game.rules), game.moves) if made[0].turn == seat)
    return [list(turn) for _, turn in groupby(own, key=lambda made: made[0].turns)]


def judge(turn: Sequence[Made]) -> Judged:
    start = turn[0][0]
    mistakes = [mistake for stretch in _stretches(turn) if (mistake := _mistake(stretch))]
    return {
        "turn": start.turns,
        "move": len(start.moves),
        "chance": round(100 * chance(best(start).log_odds, start.rules)),
        "mistake": max(mistakes, key=lambda mistake: mistake["cost"], default=None),
    }


def best(game: Game) -> Rated:
    return expert.judge(_sight(game)).best()


def _made(game: Game, moves: Iterable[Move]) -> Iterator[Made]:
    for move in moves:
        yield game, move
        game, _ = play(game, *move)


def _stretches(turn: Sequence[Made]) -> Iterator[Sequence[Made]]:
    """One that was broken off, by a resignation for instance, is left out."""
    start = 0
    for end, made in enumerate(turn, start=1):
        if _plan([made]).is_complete:
            yield turn[start:end]
            start = end


def _mistake(stretch: Sequence[Made]) -> Mistake | None:
    start = stretch[0][0]
    ideal, (actual,) = best(start), expert.judge(_sight(start)).rate([_plan(stretch)])
    cost = round(100 * (chance(ideal.log_odds, start.rules) - chance(actual.log_odds, start.rules)))
    if cost <= TRIVIAL or actual.score >= ideal.score:
        return None
    # The first moves may have done no harm: go on while the best plan can still be had.
    while len(stretch) > 1 and (still := best(stretch[1][0])).score == ideal.score:
        stretch, ideal = stretch[1:], still
    game = stretch[0][0]
    return {
        "turn": game.turns,
        "move": len(game.moves),
        "cost": cost,
        "played": [move.to_json() for _, move in stretch],
        "better": [move.to_json() for move in _moves(game, ideal.plan)],
        "reason": why_better(_sight(game), ideal.plan, _plan(stretch)),
    }


def _plan(stretch: Sequence[Made]) -> Plan:
    sight = _sight(stretch[0][0])
    line = Line(sight.position)
    for game, move in stretch:
        step = _sight(game).step(move)
        if isinstance(step, Discard):
            return Plan(line, step)
        line = Line(dict(plays(sight, line.position))[step], (*line.plays, step))
    return Plan(line)


def _moves(game: Game, plan: Plan) -> Iterator[Move]:
    for step in plan.steps:
        yield (move := _sight(game).move(step))
        game, _ = play(game, *move)


def _sight(game: Game) -> Sight:
    return Sight.of(agent_view(game))
