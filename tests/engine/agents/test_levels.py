"""What holds for every level."""

from collections import Counter
from functools import cache
from hashlib import sha256

import pytest

from rig.positions import position
from rig.random_games import with_hidden_cards_swapped
from spite_engine import LEVELS, Move, Rules, agent_view, deal, play
from spite_engine.arena import play_out, share

every_level = pytest.mark.parametrize("level", LEVELS)

HOUSE_RULES = [
    Rules(),
    Rules(payoff=5),
    Rules(payoff=26, stock_out="fewest"),
    Rules(payoff=10, centre_piles=4),
    Rules(payoff=10, jokers=True),
    Rules(payoff=10, wild_barred=("A", "2", "7")),
    Rules(payoff=26, centre_piles=4, jokers=True, wild_barred=("A", "7"), stock_out="fewest"),
]

FINGERPRINTS = {
    ("easy", 1): "6997fa229ee29d1b",
    ("medium", 1): "99b09be431d76c5b",
    ("hard", 1): "0780b553b44b3488",
    ("expert", 1): "b851389ad2d46444",
}


def move(level, game):
    return LEVELS[level].choose(agent_view(game))


@cache
def own_games(level):
    return [play_out(deal(f"own {i}", rules), [LEVELS[level].choose] * 2) for i, rules in enumerate(HOUSE_RULES)]


def test_the_levels_are_listed_from_the_weakest():
    assert [level.name for level in LEVELS.values()] == list(LEVELS) == ["easy", "medium", "hard", "expert"]


@every_level
def test_a_level_plays_legal_moves_to_a_win_under_every_house_rule(level):
    assert [game.result.winner is not None for game in own_games(level)] == [True] * len(HOUSE_RULES)


@every_level
def test_a_levels_moves_change_only_with_its_version(level):
    moves = " ".join(source + target for game in own_games(level) for source, target in game.moves)
    assert sha256(moves.encode()).hexdigest()[:16] == FINGERPRINTS[level, LEVELS[level].version], (
        "Records name the version that played: raise it, and add its fingerprint."
    )


@every_level
def test_a_move_is_the_same_whatever_the_hidden_cards_and_whatever_was_asked_before(level):
    finished = own_games(level)[0]
    game = deal(finished.seed)
    for made in finished.moves:
        assert move(level, with_hidden_cards_swapped(game, game.turn)) == made
        game, _ = play(game, *made)


@every_level
def test_a_pay_off_card_that_fits_is_played_even_if_it_helps_the_opponent(level):
    game = position(centre=["A..4"], hand="A 5 6 K", payoff="9 5", their_payoff="6")
    assert move(level, game) == Move("payoff", "centre:0")


@every_level
def test_a_wild_pay_off_card_goes_only_where_it_is_allowed(level):
    game = position(centre=["A..6", "A..3", "A"], payoff="9 XX", rules=Rules(jokers=True, wild_barred=("2", "7")))
    assert move(level, game) == Move("payoff", "centre:1")


@every_level
def test_the_last_hand_card_is_not_played_into_a_draw(level):
    assert move(level, position(hand="A", stock=5)).target == "centre:0"
    assert move(level, position(hand="A", stock=4)).target.startswith("side")


@every_level
@pytest.mark.parametrize(("payoff", "winner"), [("Q", 0), ("Q Q Q", None)], ids=["ahead", "behind"])
def test_when_fewest_wins_the_stock_is_run_out_only_from_ahead(level, payoff, winner):
    game = position(hand="A", payoff=payoff, their_payoff="Q Q", stock=4, rules=Rules(stock_out="fewest"))
    game, _ = play(game, *move(level, game))
    assert (game.result and game.result.winner) == winner


@pytest.mark.parametrize(("stronger", "weaker"), [("medium", "easy"), ("hard", "medium"), ("expert", "hard")])
@pytest.mark.slow
def test_each_level_beats_the_one_below(stronger, weaker):
    agents = [LEVELS[stronger].choose, LEVELS[weaker].choose]
    results = Counter(
        share(play_out(deal(f"ladder {i}"), agents[::-1] if seat else agents), seat)
        for i in range(12)
        for seat in (0, 1)
    )
    assert results[1] >= 0.6 * results.total()
    assert results[0.5] <= 1
