"""Finding puzzles in games between two `hard` players."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import log2
from typing import NamedTuple

from ..agents import find_level
from ..agents.observation import Observation
from ..agents.position import Position
from ..agents.search import plays
from ..house_rules import HAND_SIZE
from ..moves import Move
from ..rules import deal, play
from ..state import Game
from ..views import agent_view
from .puzzle import Puzzle
from .solving import observe, shortest, solves

FEWEST_MOVES = 3
MOST_LUCK = 0.5
"""How often plays at random may solve one."""
MOST_OF_A_LENGTH = 650
"""Short puzzles are far more common, and would crowd out the rest."""


class Found(NamedTuple):
    puzzle: Puzzle
    moves: int
    idea: object
    """Its solution, less the suits and the piles' numbers. Two puzzles with one idea are near-twins."""


def found_in(seed: str) -> list[Found]:
    """In the game of this seed. One pay-off card gives at most one, since its positions are much alike."""
    game, found = deal(seed), dict[tuple[int, int], Found]()
    while not game.result:
        card = game.turn, len(game.players[game.turn].payoff)
        # Only where there is no play to take back, as at the start of a turn or after a draw.
        if game.undone is None and card not in found and (puzzle := _puzzle_at(game)):
            found[card] = puzzle
        game, _ = play(game, *_move("hard", game))
    return list(found.values())


def selected(found: Iterable[Found]) -> Iterator[Puzzle]:
    """In their order, less near-twins, and less those of a length that there are enough of."""
    ideas, lengths = set(), Counter[int]()
    for puzzle, moves, idea in found:
        if idea not in ideas and lengths[moves] < MOST_OF_A_LENGTH:
            ideas.add(idea)
            lengths[moves] += 1
            yield puzzle


def luck(seen: Observation) -> float:
    """The chance that someone solves it who plays any card that fits, and sees when the pay-off card does."""

    @cache
    def chance(position: Position) -> float:
        steps = list(plays(seen, position)) if position.hand else []
        if any(step.pays_off for step, _ in steps):
            return 1
        return sum(chance(after) for _, after in steps) / len(steps) if steps else 0

    return chance(seen.position)


def _puzzle_at(game: Game) -> Found | None:
    line = shortest(seen := observe(game))
    if len(line) < FEWEST_MOVES or len(game.stock) < HAND_SIZE:
        return None
    if (chance := luck(seen)) > MOST_LUCK or solves(game, _casual_turn(game)):
        return None
    rating = round(550 + 60 * len(line) - 85 * log2(chance), -1)
    idea = tuple((step.source.partition(":")[0], step.rank, step.height) for step in line)
    return Found(Puzzle.of(game, int(rating)), len(line), idea)


def _casual_turn(game: Game) -> Iterator[Move]:
    seat = game.turn
    while game.turn == seat and not game.result:
        yield (move := _move("easy", game))
        game, _ = play(game, *move)


def _move(level: str, game: Game) -> Move:
    """Of the level's first version, so that a seed gives the same puzzles in every release."""
    player = find_level(level, 1)
    assert player
    return player.choose(agent_view(game))
