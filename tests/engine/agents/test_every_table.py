"""The levels at three to six seats, as partners, and under the newer rules."""

from functools import cache
from hashlib import sha256
from itertools import product

import pytest

from rig.positions import holding, position
from rig.random_games import with_hidden_cards_swapped
from spite_engine import LEVELS, Move, Rules, agent_view, deal, play, preset, winners
from spite_engine.agents.observation import Observation
from spite_engine.agents.search import lines
from spite_engine.arena import play_out
from spite_engine.coach import hint, judge_turn, review, turn_count

every_level = pytest.mark.parametrize("level", LEVELS)
planners = pytest.mark.parametrize("level", ["medium", "hard", "expert"])

PARTNERS = Rules(seats=4, partners=True)
TABLES = [
    Rules(seats=4, partners=True, payoff=5, forced=("A", "2"), wild_barred=("A",)),
    Rules(seats=3, payoff=8, centre_piles=4),
    Rules(seats=4, payoff=6, jokers=True, packs=2, stock_out="fewest"),
    preset("numbers"),
]
WIDER = [
    Rules(seats=5, payoff=5, centre_piles=4, head_start=(0, 2, 0, 0, 1)),
    Rules(seats=6, payoff=5, jokers=True, forced=("A",)),
    Rules(seats=6, partners=True, payoff=5, centre_piles=4),
]

FINGERPRINTS = {
    ("easy", 1): "585b95600f34d390",
    ("medium", 1): "2a32c8071b25fde9",
    ("hard", 1): "bf750187c08c4466",
    ("expert", 1): "35415f8b3d278717",
}
WIDER_FINGERPRINTS = {
    ("easy", 1): "38729e5cd6a6408b",
    ("medium", 1): "a570db19c3886b1f",
    ("hard", 1): "3b1dd2f3d4b9e69f",
    ("expert", 1): "717371daba14d29d",
}


def move(level, game):
    return LEVELS[level].choose(agent_view(game))


def after_turn(level, game):
    while game.turn == 0 and not game.result:
        game, _ = play(game, *move(level, game))
    return game


@cache
def own_games(level):
    return [play_out(deal(f"own {i}", rules), [LEVELS[level].choose] * 4) for i, rules in enumerate(TABLES)]


@every_level
def test_a_level_plays_every_table_to_a_win_and_its_moves_change_only_with_its_version(level):
    assert all(map(winners, own_games(level)))
    moves = " ".join(source + target for game in own_games(level) for source, target in game.moves)
    assert sha256(moves.encode()).hexdigest()[:16] == FINGERPRINTS[level, LEVELS[level].version]


@every_level
def test_a_level_plays_five_and_six_seats_to_a_win_and_those_moves_too_change_only_with_its_version(level):
    games = [play_out(deal(f"wide {i}", rules), [LEVELS[level].choose] * 6) for i, rules in enumerate(WIDER)]
    assert all(map(winners, games))
    moves = " ".join(source + target for game in games for source, target in game.moves)
    assert sha256(moves.encode()).hexdigest()[:16] == WIDER_FINGERPRINTS[level, LEVELS[level].version]


@every_level
def test_a_partners_hand_and_other_hidden_cards_change_no_move_and_no_hint(level):
    finished = own_games(level)[0]
    game, hands_changed = deal(finished.seed, finished.rules), 0
    for made in finished.moves[:40]:
        other, partner = with_hidden_cards_swapped(game, game.turn), (game.turn + 2) % 4
        hands_changed += other.players[partner].hand != game.players[partner].hand
        assert agent_view(other) == agent_view(game)
        assert move(level, other) == made
        if level == "expert":
            assert hint(agent_view(other)) == hint(agent_view(game))
        game, _ = play(game, *made)
    assert hands_changed > 20


@every_level
@pytest.mark.parametrize("own_payoff", ["", "9 9 9"])
def test_a_partners_pay_off_card_is_played(level, own_payoff):
    game = position(payoff=own_payoff, others=[holding("9 A")], rules=PARTNERS)
    assert move(level, game) == Move("partner_payoff", "centre:0")


@planners
def test_the_way_to_the_teams_win_leads_through_both_partners_piles(level):
    game = position(hand="3 9", payoff="5", sides=["A"], others=[holding("4", sides=["2"])], rules=PARTNERS)
    assert winners(after_turn(level, game)) == (0, 2)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_no_pile_is_left_ready_for_the_last_card_of_the_next_players_partner(level):
    others = [holding("6 6"), holding("9")]
    game = position(centre=["A..8"], hand="K 4 4", payoff="6 6", their_payoff="", others=others, rules=PARTNERS)
    assert len(after_turn(level, game).centre[0]) == 9


@pytest.mark.parametrize(
    ("rules", "seat"), [(Rules(seats=3), 2), *product([Rules(seats=4)], (1, 2, 3)), *product([PARTNERS], (1, 3))]
)
@pytest.mark.parametrize(("payoff", "height"), [("6 6", 4), ("Q Q", 5)])
def test_hard_watches_every_opponent(rules, seat, payoff, height):
    game = position(centre=["A..4"], hand="5 9 J", payoff="3 3", rules=rules)
    game = game._replace(players=(*game.players[:seat], holding(payoff), *game.players[seat + 1 :]))
    assert len(after_turn("hard", game).centre[0]) == height


@every_level
def test_a_forced_card_is_played_though_it_hands_over_the_game(level):
    game = position(hand="A", their_payoff="2", stock=4, rules=Rules(forced=("A",)))
    assert move(level, game) == Move("hand:0", "centre:0")


def test_forced_cards_are_followed_past_the_budget_to_where_a_turn_may_end():
    game = position(hand="A A 2 2 9", sides=["2 A"], rules=Rules(forced=("A", "2")))
    assert {line.position.centre for line in lines(Observation.of(agent_view(game)), budget=2)} == {(2, 2, 2)}


@every_level
@pytest.mark.parametrize(("third_payoff", "won"), [("Q Q Q", (0,)), ("Q", ())])
def test_when_fewest_wins_the_stock_is_run_out_only_from_ahead_of_everyone(level, third_payoff, won):
    rules = Rules(seats=3, stock_out="fewest")
    game = position(hand="A", their_payoff="Q Q Q", others=[holding(third_payoff)], stock=4, rules=rules)
    assert winners(play(game, *move(level, game))[0]) == won


@pytest.mark.parametrize(
    ("partner", "source", "card", "reason"),
    [
        (holding("9 AH"), "partner_payoff", "AH", "pays_off"),
        (holding("2", sides=["", "AD"]), "partner_side:1", "AD", "wins"),
    ],
)
def test_a_hint_names_a_partners_card(partner, source, card, reason):
    given = hint(agent_view(position(payoff="", others=[partner], rules=PARTNERS)))
    assert given == {"from": source, "to": "centre:0", "card": card, "reason": reason}


def test_a_hint_does_not_take_the_first_of_a_teams_last_two_cards_for_the_win():
    assert hint(agent_view(position(payoff="A", others=[holding("9")], rules=PARTNERS)))["reason"] == "pays_off"


@pytest.mark.parametrize("table", [0, 1], ids=["partners", "three"])
def test_a_review_faults_easy_and_not_the_expert(table):
    def mistakes(game):
        return review(judge_turn(game, 2, n) for n in range(turn_count(game, 2)))["mistakes"]

    assert mistakes(own_games("easy")[table])
    assert not mistakes(own_games("expert")[table])


def test_an_even_game_has_about_an_even_share_of_the_chances():
    games = [deal("even", preset("classic", seats)) for seats in (3, 4)]
    for game in games:
        while game.turns <= game.rules.seats:
            game, _ = play(game, *move("hard", game))
        chances = [judge_turn(game, seat, 0)["chance"] for seat in range(game.rules.seats)]
        assert 80 < sum(chances) < 125
