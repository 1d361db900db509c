from collections import Counter

import pytest

from rig.nodes import spite
from rig.positions import position
from spite_engine import IllegalMove, Move, legal_moves, play
from spite_engine.puzzles import Puzzle, found_in, selected, shipped, solution, solves
from spite_engine.puzzles.puzzle import FACE_DOWN


def line(text):
    return [Move(*move.split()) for move in text.split(", ")]


def test_every_shipped_puzzle_is_solved_through_the_engine_with_the_cards_in_sight():
    lengths = Counter()
    for puzzle in shipped().values():
        game = start = puzzle.game
        assert set(game.stock + game.players[1].hand + game.players[0].payoff[:-1]) <= {FACE_DOWN}
        for move in (moves := solution(game)):
            game, events = play(game, *move)
            assert events[0]["card"] != FACE_DOWN, puzzle.id
        assert len(game.players[0].payoff) == len(start.players[0].payoff) - 1, puzzle.id
        assert Puzzle.of(start, puzzle.rating) == puzzle
        lengths[min(len(moves), 10)] += 1
    assert lengths.total() >= 3000
    assert sorted(lengths) == list(range(3, 11))


def test_the_command_makes_the_shipped_puzzles_again_from_their_seed():
    made = spite("puzzles", "--games", "6", "--jobs", "1").stdout.splitlines()
    assert len(made) > 5
    assert made == [puzzle.to_line() for puzzle in shipped().values()][: len(made)]
    assert not set(made) & {each.to_line() for each in selected(found_in("another seed"))}


def test_a_twin_of_a_puzzle_is_left_out():
    found = list(found_in("puzzles:0"))
    assert list(selected(found + found)) == list(selected(found)) != []


def test_any_line_that_reaches_the_pay_off_card_solves_it():
    game = position(centre=["A..4", "A..3"], hand="5 4 K 9", payoff="9 6")
    assert len(solution(game)) == 2
    assert solves(game, line("hand:0 centre:0, payoff centre:0"))
    assert solves(game, line("hand:1 centre:1, hand:1 centre:1, payoff centre:1"))
    assert not solves(game, line("hand:0 centre:0"))
    assert not solves(game, line("hand:0 side:0"))
    with pytest.raises(IllegalMove, match="move 2"):
        solves(game, line("hand:0 centre:0, payoff centre:1"))


def test_a_line_may_go_on_past_the_pay_off_card_but_not_illegally():
    game = position(centre=["A..4"], hand="5 4 9", payoff="9 6")
    assert solves(game, line("hand:0 centre:0, payoff centre:0, hand:0 side:0"))
    assert solves(game, line("hand:0 centre:0, payoff centre:0, payoff centre:0"))  # a card that nobody knows
    with pytest.raises(IllegalMove, match="move 3"):
        solves(game, line("hand:0 centre:0, payoff centre:0, hand:0 centre:0"))


def test_no_draw_can_help_however_lucky():
    game = position(centre=["A..4"], hand="5", payoff="9 7", stock=10)
    game = game._replace(stock=("6S",) * 10)
    lucky = line("hand:0 centre:0, hand:0 centre:0, payoff centre:0")
    after = game
    for move in lucky:
        assert move in legal_moves(after)
        after, _ = play(after, *move)
    assert not solves(game, lucky)
    assert solution(game) == []
