import random

import pytest

from rig.positions import position
from spite_engine import LEVELS, Move, agent_view, deal, play
from spite_engine.arena import Foul, Score, play_out

EASY = LEVELS["easy"].choose


def test_an_agent_gets_its_own_view_and_the_centre_as_its_turn_began():
    views = []
    play_out(deal("arena"), [EASY, lambda view: views.append(view) or EASY(view)])
    began = {}
    for view in views:
        assert (view["you"], view["players"][0]["hand"]) == (1, None)
        assert view["centre_before"] == began.setdefault(view["turns"], list(map(len, view["centre"])))
    assert len(views) > len(began) > 10


def test_an_illegal_move_is_charged_to_its_seat():
    with pytest.raises(Foul, match="payoff to side:0 in turn") as foul:
        play_out(deal("arena"), [EASY, lambda _: Move("payoff", "side:0")])
    assert foul.value.seat == 1


def test_a_draw_counts_half():
    assert Score.of([[1, 0.5], [1, 0]])[:4] == (2, 1, 1, 0.625)


def test_a_short_clean_sweep_is_not_called_certain():
    score = Score.of([[1, 1]] * 5)
    assert 0.4 < score.low < 0.7
    assert score.high == 1


def test_luck_that_cancels_within_a_deal_narrows_the_interval():
    cancelled, independent = Score.of([[1, 0]] * 100), Score.of([[1, 1], [0, 0]] * 50)
    assert cancelled.high - cancelled.low < (independent.high - independent.low) / 4


def test_the_interval_holds_the_true_score_nineteen_times_in_twenty():
    luck = random.Random(1)
    scores = [Score.of([[luck.random() < 0.7 for _ in "ab"] for _ in range(100)]) for _ in range(400)]
    assert 0.93 <= sum(score.low <= 0.7 <= score.high for score in scores) / len(scores) <= 0.98


def test_the_centre_as_the_turn_began_is_known_after_a_pile_is_finished_and_begun_again():
    game = position(centre=["A 2", "A..J"], hand="Q A 3 9")
    for pile in (1, 1, 0):
        game, _ = play(game, "hand:0", f"centre:{pile}")
    assert agent_view(game)["centre_before"] == [2, 11, 0]
