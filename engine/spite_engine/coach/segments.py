"""A turn falls into segments, each ending when a card is turned up or drawn, or with the discard.

Within a segment the player learns nothing new, so it is fair to set it beside the expert's plan, and neither gets
credit for what came next.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from ..agents import expert
from ..agents.expert.plans import Plan, Rated
from ..agents.observation import Observation
from ..agents.position import Discard
from ..agents.search import Line, plays
from ..moves import Move
from ..rules import deal, play
from ..state import Game
from ..views import agent_view

Ply: TypeAlias = tuple[Game, Move]
"""A move, and the game as it stood before it."""
Segment: TypeAlias = Sequence[Ply]


def turns_of(game: Game, seat: int) -> list[list[Ply]]:
    own = (ply for ply in plies(deal(game.seed, game.rules), game.moves) if ply[0].turn == seat)
    return [list(turn) for _, turn in groupby(own, key=lambda ply: ply[0].turns)]


def plies(game: Game, moves: Iterable[Move]) -> Iterator[Ply]:
    """Each move is known to be legal before it is given, and the next is not looked at until it is asked for."""
    for move in moves:
        after, _ = play(game, *move)
        yield game, move
        game = after


def segments(turn: Iterable[Ply]) -> Iterator[Segment]:
    """One that was broken off, by a resignation for instance, is left out."""
    segment = []
    for ply in turn:
        segment.append(ply)
        if plan_of([ply]).is_complete:
            yield segment
            segment = []


def plan_of(segment: Segment) -> Plan:
    seen = observe(segment[0][0])
    line = Line(seen.position)
    for game, move in segment:
        step = observe(game).step(move)
        if isinstance(step, Discard):
            return Plan(line, step)
        line = Line(dict(plays(seen, line.position))[step], (*line.plays, step))
    return Plan(line)


def segment_of(game: Game, plan: Plan) -> Segment:
    segment = []
    for step in plan.steps:
        segment.append((game, move := observe(game).move(step)))
        game, _ = play(game, *move)
    return segment


def best(game: Game) -> Rated:
    return expert.evaluator(observe(game)).best()


def rated(segment: Segment) -> Rated:
    return expert.evaluator(observe(segment[0][0])).rate([plan_of(segment)])[0]


def observe(game: Game) -> Observation:
    return Observation.of(agent_view(game))
