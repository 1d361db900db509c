import subprocess
import sys

import numpy as np

from rig.positions import position
from spite_engine import LEVELS, Rules, agent_view, deal, play, view
from spite_engine.agents.endings import WIN, stakes
from spite_engine.agents.expert import evaluation, evaluator, network
from spite_engine.agents.expert.plans import Plan
from spite_engine.agents.expert.tables import TABLES
from spite_engine.agents.observation import Observation
from spite_engine.agents.search import Line, lines

EXPERT = LEVELS["expert"].choose


def after_turn(game):
    while game.turn == 0 and not game.result:
        game, _ = play(game, *EXPERT(agent_view(game)))
    return game


def test_a_win_is_taken_that_lies_beyond_the_usual_search():
    # The queen needs every rank from the 2 up, and some of those must first be uncovered on other piles.
    sides = ["J 8 5 4 3 2", "T 6 4 3 2", "9 5 4 3 2", "7 6 5 4 3 2"]
    game = position(centre=["A", "A", "A", "A"], hand="A A", sides=sides, payoff="Q", rules=Rules(centre_piles=4))
    seen = Observation.of(agent_view(game))
    assert WIN not in [stakes(seen, line) for line in lines(seen, evaluation.BUDGET)]
    assert after_turn(game).result == (0, "payoff")


def test_a_king_is_spent_to_keep_the_game_from_a_draw():
    assert not after_turn(position(centre=["A..J"], hand="K 5 5", payoff="8 8", their_hand="", stock=4)).result


def test_no_pile_is_left_ready_for_the_opponents_last_card():
    game = after_turn(position(centre=["A..8"], hand="K 4 4", payoff="6 6", their_payoff="9"))
    assert len(game.centre[0]) == 9


def test_a_gap_that_the_opponent_left_unfilled_is_safer_than_a_new_one():
    shown = agent_view(
        position(centre=["A..5"], hand="9 J", payoff="3 " * 10, their_payoff="7 " * 10, their_hand="2 2 2 2")
    )

    def score(centre_before):
        seen = Observation.of(shown | {"centre_before": centre_before})
        return evaluator(seen).rate(Plan(Line(seen.position)).completions())[0].score

    assert score([5, 0, 0]) > score([1, 0, 0])


def test_without_centre_before_it_makes_most_of_the_same_moves():
    game, same = deal("blind", Rules(payoff=10)), []
    while not game.result:
        move = EXPERT(agent_view(game))
        same.append(move == EXPERT(view(game, game.turn)))
        game, _ = play(game, *move)
    assert 0.8 < sum(same) / len(same) < 1


def test_the_network_gives_whole_numbers():
    assert network.shipped(TABLES["two"]).outputs(np.arange(5), np.arange(6).reshape(3, 2)).dtype == np.int64


def test_numpy_is_not_loaded_until_the_expert_is_asked():
    program = "import sys, spite_engine.coach, spite_server.cli; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
