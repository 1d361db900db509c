import pickle

import pytest

from rig.positions import after, dealt_from, holding, position
from spite_engine import (
    ForcedCard,
    IllegalMove,
    Result,
    Rules,
    abandon,
    clock_move,
    forfeit,
    legal_moves,
    play,
    points,
    undo,
    view,
    winners,
)

THREE, PARTNERS = Rules(seats=3), Rules(seats=4, partners=True)
FORCED = Rules(seats=4, partners=True, forced=("A", "2"))


def test_the_turn_passes_up_and_from_the_last_seat_to_the_first():
    game = position(hand="8 9", rules=THREE)
    assert [(game := after(game, "hand:0 side:0")).turn for _ in range(4)] == [1, 2, 0, 1]


def test_after_a_hundred_ties_the_lowest_tied_seat_starts():
    game, labels = dealt_from("2 " * 5 + "9 " * 10 + "3 " * 60, Rules(seats=3, payoff=5))
    assert (game.turn, labels[-2:]) == (1, ["tie:100:1", "tie:100:2"])


def test_a_partners_piles_may_be_played_from_but_only_the_side_piles_taken_back():
    game = position(others=[holding(payoff="9 2", sides=["", "A"])], rules=PARTNERS)
    assert ("partner_side:1", "centre:0") in legal_moves(game)
    side_played = after(game, "partner_side:1 centre:0")
    assert undo(side_played)[0] == game
    paid = after(side_played, "partner_payoff centre:0")
    assert (paid.players[2], paid.undone) == (holding(payoff="9"), None)


@pytest.mark.parametrize(
    ("table", "move"),
    [
        (Rules(seats=4), "partner_payoff centre:0"),
        (Rules(seats=4), "partner_side:0 centre:0"),
        (PARTNERS, "hand:0 partner_side:0"),
        (PARTNERS, "partner_side:0 side:0"),
        (PARTNERS, "payoff centre:0"),
    ],
)
def test_only_a_partner_lends_cards_and_none_takes_a_discard(table, move):
    with pytest.raises(IllegalMove):
        after(position(payoff="", others=[holding(payoff="A A", sides=["A"])], rules=table), move)


@pytest.mark.parametrize("seat", range(4))
def test_a_team_wins_when_both_its_piles_are_empty(seat):
    game = position(rules=PARTNERS)._replace(turn=seat, players=(holding(payoff="K"),) * 4)
    game = after(game, "payoff centre:0")
    assert game.result is None
    result = view(after(game, "partner_payoff centre:0"))["result"]
    assert result == {"winner": seat % 2, "reason": "payoff", "winners": [seat % 2, seat % 2 + 2]}


@pytest.mark.parametrize(
    ("table", "place", "card"),
    [
        ({"hand": "9 AH"}, "hand:1", "AH"),
        ({"payoff": "9 AD"}, "payoff", "AD"),
        ({"centre": ["K"], "sides": ["", "2C"]}, "side:1", "2C"),
    ],
)
def test_a_forced_card_that_fits_bars_the_discard_and_is_named(table, place, card):
    game = position(**table, rules=FORCED)
    with pytest.raises(ForcedCard, match=f"{place} .{card}") as refusal:
        after(game, "hand:0 side:0")
    carried = pickle.loads(pickle.dumps(refusal.value))
    assert (carried.place, carried.card) == (place, card)
    assert {move.source for move in legal_moves(game)} == {place}


def test_a_forced_card_cannot_itself_be_discarded():
    with pytest.raises(ForcedCard):
        after(position(hand="A 9", rules=FORCED), "hand:0 side:0")


def test_the_clock_plays_the_forced_cards_and_no_others_and_then_discards_tidily():
    game = position(hand="3 9 A", sides=["2", "T"], others=[holding(sides=["A"])], rules=FORCED)
    while game.turn == 0:
        game, _ = play(game, *clock_move(view(game, 0)))
    assert game.moves == (("hand:2", "centre:0"), ("side:0", "centre:0"), ("hand:1", "side:1"))


def test_a_seat_that_forfeits_keeps_its_turns_and_cannot_forfeit_twice():
    game = after(forfeit(position(rules=THREE), 1, "timeout"), "hand:0 side:0")
    assert (game.result, game.turn, game.forfeits) == (None, 1, ((1, "timeout", 0),))
    with pytest.raises(IllegalMove, match="already forfeited"):
        forfeit(game, 1)


@pytest.mark.parametrize(("last_payoff", "won"), [("9", (2,)), ("9 9", ()), ("9 9 9", (1,))])
def test_when_a_forfeited_seat_goes_out_the_best_of_the_others_wins(last_payoff, won):
    game = after(forfeit(position(payoff="A", others=[holding(last_payoff)], rules=THREE), 0), "payoff centre:0")
    assert (game.result.reason, winners(game)) == ("payoff", won)


def test_a_forfeited_seat_does_not_win_by_the_fewest_cards():
    table = Rules(seats=3, stock_out="fewest")
    game = position(hand="A", payoff="9", others=[holding("9 9 9")], stock=0, rules=table)
    assert [after(each, "hand:0 centre:0").result.winner for each in (game, forfeit(game, 0))] == [0, 1]


@pytest.mark.parametrize(("left", "won"), [([0], (2,)), ([2], (0,)), ([0, 2], (1, 3)), ([0, 2, 1], (3,))])
def test_the_partner_who_stayed_still_wins(left, won):
    game = position(payoff="A", others=[holding(payoff="")], rules=PARTNERS)
    for seat in left:
        game = forfeit(game, seat)
    game = after(game, "payoff centre:0")
    assert (game.result.winner, winners(game)) == (won[0], won)


def test_a_game_that_everyone_has_left_is_abandoned():
    game = forfeit(forfeit(position(rules=THREE), 0), 2)
    assert game.result is None
    assert forfeit(game, 1).result == abandon(game).result == Result(None, "abandon")
    assert view(abandon(game))["result"]["winners"] == []


def test_an_undo_does_not_take_back_another_seats_forfeit():
    played = after(position(hand="A 9", rules=THREE), "hand:0 centre:0")
    game, _ = undo(forfeit(played, 1))
    assert (game.moves, game.forfeits) == ((), ((1, "resign", 0),))
    assert not view(forfeit(played, 0), 0)["can_undo"]


def test_a_win_scores_five_and_the_opponents_cards_less_ones_own():
    partners = position(payoff="A", others=[holding(""), holding("9 9 9")], rules=PARTNERS)
    assert [points(after(partners, "payoff centre:0"), seat) for seat in range(4)] == [10, 0, 10, 0]
    assert [points(forfeit(position(payoff="9 9 9 9 9"), seat), 1 - seat) for seat in (0, 1)] == [8, 5]
    assert points(abandon(partners), 0) == 0
