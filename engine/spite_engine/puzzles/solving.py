"""Ways to the pay-off card that draw no card: finding the shortest, and judging someone else's."""

from collections.abc import Iterable

from ..agents.observation import Observation
from ..agents.position import Play, Position
from ..agents.search import plays
from ..errors import IllegalMove
from ..moves import Move
from ..rules import play
from ..state import Game
from ..views import view


def solves(game: Game, line: Iterable[Move]) -> bool:
    """It is judged for as long as it rests on no card that was hidden. An illegal move raises `IllegalMove`."""
    seat, solved = game.turn, False
    for number, (source, target) in enumerate(line, start=1):
        if solved and source == "payoff":
            break
        try:
            if game.turn != seat:
                raise IllegalMove("the turn has ended")
            before, (game, _) = game.players[seat], play(game, source, target)
        except IllegalMove as error:
            raise IllegalMove(f"move {number}: {error}") from None
        solved = solved or game.players[seat].payoff != before.payoff
        if game.turn == seat and len(before.hand) == 1 and game.players[seat].hand != before.hand:
            break  # the last card of the hand, which draws five
    return solved


def solution(game: Game) -> list[Move]:
    """One of the shortest, or no moves if there is none."""
    moves = []
    for step in shortest(observe(game)):
        moves.append(observe(game).move(step))
        game, _ = play(game, *moves[-1])
    return moves


def shortest(seen: Observation) -> tuple[Play, ...]:
    """The search is exact: it has no budget."""
    waiting: list[tuple[Position, tuple[Play, ...]]] = [(seen.position, ())]
    reached = {seen.position}
    for position, line in waiting:
        for step, after in plays(seen, position):
            if step.pays_off:
                return (*line, step)
            if after.hand and after not in reached:
                reached.add(after)
                waiting.append((after, (*line, step)))
    return ()


def observe(game: Game) -> Observation:
    return Observation.of(view(game, game.turn))
