"""How the levels differ, and the five tips."""

import pytest

from rig.positions import pile, position
from spite_engine import LEVELS, Rules, play, view
from spite_engine.agents.observation import Observation
from spite_engine.agents.search import lines

planners = pytest.mark.parametrize("level", ["medium", "hard"])
climbers = pytest.mark.parametrize("level", ["medium", "hard", "expert"])


def after_turn(level, game):
    while game.turn == 0 and not game.result:
        game, _ = play(game, *LEVELS[level].choose(view(game, 0)))
    return game


def heights(game):
    return [len(each) for each in game.centre]


def paid_off(game):
    return "payoff" in [move.source for move in game.moves]


def test_easy_plays_what_it_sees():
    game = after_turn("easy", position(centre=["A..4"], hand="5 A J", sides=["6"]))
    assert heights(game) == [6, 1, 0]


def test_easy_misses_a_way_that_needs_planning():
    game = position(centre=["A..4", "A 2", "A..9"], hand="K K Q Q", payoff="9 7")
    assert not paid_off(after_turn("easy", game))
    assert paid_off(after_turn("medium", game))


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_lower_levels_never_block(level):
    game = after_turn(level, position(centre=["A..4"], hand="5 9 J", their_payoff="6"))
    assert heights(game) == [5, 0, 0]


@climbers
def test_tip_1_the_way_to_the_pay_off_card_leads_through_hand_and_side_piles(level):
    game = position(centre=["A 2", "A..8", "A..9"], hand="3 K J J", sides=["6 4"], payoff="2 7")
    assert paid_off(after_turn(level, game))


@climbers
def test_tip_1_a_card_goes_on_another_pile_to_uncover_the_one_that_is_needed(level):
    game = position(centre=["A..4", "A..8", "A"], hand="Q Q", sides=["5 9"], payoff="J 6")
    assert paid_off(after_turn(level, game))


@climbers
def test_tip_1_the_way_may_finish_a_pile_and_start_it_again(level):
    game = position(centre=["A..J", "A..5", "A..5"], hand="Q A 9", payoff="9 2")
    assert paid_off(after_turn(level, game))


@climbers
def test_tip_1_the_longest_way_is_found_among_many_other_plays(level):
    game = position(
        centre=["A", "A", "A"], hand="2 3 K K 4", sides=["8 5 3 2", "9 6 4 2", "T 7 5 3", "J 6 K"], payoff="Q"
    )
    assert any(line.pays_off for line in lines(Observation.of(view(game, 0)), budget=50))
    assert after_turn(level, game).result == (0, "payoff")


def test_tip_2_no_pile_is_left_one_step_below_the_opponents_card():
    game = after_turn("hard", position(centre=["A..4"], hand="5 9 J", their_payoff="6"))
    assert heights(game) == [4, 0, 0]


def test_tip_2_the_opponents_side_piles_count_as_steps():
    game = position(centre=["A..3"], hand="4 T J", their_payoff="9")
    assert heights(after_turn("hard", game)) == [4, 0, 0]
    game = position(centre=["A..3"], hand="4 T J", their_payoff="9", their_sides=["8 7", "K 5"])
    assert heights(after_turn("hard", game)) == [3, 0, 0]


def test_tip_2_a_pile_is_played_past_the_opponents_card_even_at_the_cost_of_a_king():
    game = after_turn("hard", position(centre=["A..8"], hand="K 4 4", payoff="6 6", their_payoff="9"))
    assert heights(game) == [9, 0, 0]


def test_tip_2_a_barred_king_on_the_opponents_side_pile_is_no_threat():
    table = {"centre": ["A..5"], "hand": "6 3 3", "their_payoff": "8", "their_sides": ["K"]}
    assert heights(after_turn("hard", position(**table))) == [5, 0, 0]
    assert heights(after_turn("hard", position(**table, rules=Rules(wild_barred=("7",))))) == [6, 0, 0]


@planners
def test_tip_3_a_king_is_kept_until_it_frees_the_pay_off_card(level):
    assert "KS" in after_turn(level, position(centre=["A..4"], hand="K 9 J", payoff="2 Q")).players[0].hand
    assert paid_off(after_turn(level, position(centre=["A..4"], hand="K 9 J", payoff="2 6")))


@planners
def test_tip_3_a_king_is_not_spent_where_a_plain_card_will_do(level):
    game = after_turn(level, position(centre=["A..4"], hand="K 9 J", sides=["5"], payoff="Q 6"))
    assert paid_off(game)
    assert "KS" in game.players[0].hand


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_tip_4_side_piles_are_stacked_downwards(level):
    game = after_turn(level, position(hand="9", sides=["4", "Q", "T", "7"]))
    assert game.players[0].sides[2] == pile("T 9")


@planners
def test_tip_5_the_whole_hand_is_played_for_five_new_cards(level):
    game = after_turn(level, position(centre=["A 2"], hand="3 4 K 6 7", stock="J " * 20))
    assert game.players[0].hand == pile("J J J J")


@planners
def test_a_king_is_spent_to_finish_a_pile_when_the_stock_would_run_out(level):
    game = after_turn(
        level, position(centre=["A..J"], hand="K 5 5", payoff="8 8", their_payoff="8", their_hand="", stock=4)
    )
    assert game.result is None
