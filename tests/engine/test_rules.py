import pytest

from rig.positions import after, dealt_from, pile, position
from rig.seeds import ranks
from spite_engine import IllegalMove, Malformed, Result, Rules, deal, forfeit, legal_moves, play, undo


def test_a_pile_starts_with_an_ace_and_rises_whatever_the_suit():
    game = after(position(hand="2H AS 3D 9"), "hand:1 centre:2", "hand:0 centre:2", "hand:0 centre:2")
    assert game.centre == ((), (), ("AS", "2H", "3D"))
    assert game.turn == 0


@pytest.mark.parametrize(("centre", "needed"), [("K", "2"), ("K K", "3"), ("A K", "3")])
def test_a_king_counts_as_the_card_that_it_stands_for(centre, needed):
    game = position(centre=[centre, "A..8", "A..8"], hand="A 2 3 4 Q")
    plays = [move for move in legal_moves(game) if move.target.startswith("centre")]
    assert plays == [(f"hand:{'A234'.index(needed)}", "centre:0")]


def test_a_king_finishes_a_pile():
    game, events = play(position(centre=["A..J"], hand="K 4", stock=10), "hand:0", "centre:0")
    assert (game.centre[0], len(game.stock), game.turn) == ((), 22, 0)
    assert events[1:] == [{"type": "recycle", "pile": 0}]


def test_a_king_discarded_on_a_7_stays_wild():
    game = position(centre=["A 2"], hand="K 9", sides=["7"])
    game = after(game, "hand:0 side:0", "hand:0 side:0", "side:0 centre:0")
    assert ranks(game.centre[0]) == "A2K"


def test_an_ace_does_not_jump_to_a_free_slot():
    with pytest.raises(IllegalMove, match="that pile needs a 6"):
        play(position(centre=["A..5"], hand="A 9"), "hand:0", "centre:0")


def test_the_game_goes_on_while_a_pay_off_card_is_left():
    game = after(position(payoff="2 A"), "payoff centre:0")
    assert game.result is None
    assert after(game, "payoff centre:0").result == Result(0, "payoff")


def test_a_win_leaves_a_finished_pile_where_it_is():
    game, events = play(position(centre=["A..J"], payoff="Q", stock=3), "payoff", "centre:0")
    assert (len(game.centre[0]), len(game.stock), len(events)) == (12, 3, 1)


@pytest.mark.parametrize("stock", [0, 4])
def test_playing_out_the_hand_on_a_short_stock_is_a_draw(stock):
    game = after(position(hand="A", stock=stock), "hand:0 centre:0")
    assert (game.result, game.players[0].hand, len(game.stock)) == (Result(None, "stock"), (), stock)


def test_playing_out_the_hand_draws_five_from_the_top():
    game, events = play(position(hand="A", stock="2 3 4 5 6"), "hand:0", "centre:0")
    assert (game.result, game.players[0].hand, game.stock) == (None, pile("6 5 4 3 2"), ())
    assert events[1:] == [{"type": "draw", "seat": 0, "count": 5}]


def test_a_finished_pile_returns_before_the_hand_refills():
    game = after(position(centre=["A..J"], hand="Q", stock=0), "hand:0 centre:0")
    assert (game.result, len(game.players[0].hand), len(game.stock)) == (None, 5, 7)


def test_a_discard_passes_the_turn_and_only_the_new_mover_draws():
    game, events = play(position(hand="7", their_hand="2 3 4", stock="8 9 T"), "hand:0", "side:3")
    assert (game.turn, game.turns, game.players[0].hand) == (1, 2, ())
    assert game.players[1].hand == pile("2 3 4 T 9")
    assert events == [
        {"type": "discard", "seat": 0, "card": "7S", "from": "hand:0", "to": "side:3"},
        {"type": "draw", "seat": 1, "count": 2},
    ]


def test_the_game_ends_when_the_turn_passes_to_501():
    game = after(position(hand="8 9", turns=499), "hand:0 side:0")
    assert game.result is None
    assert after(game, "hand:0 side:0").result == Result(None, "stock")


@pytest.mark.parametrize(("centre", "rank"), [("", "an ace"), ("A", "a 2"), ("A..6", "a 7")])
@pytest.mark.parametrize("wild", ["K", "XX"])
def test_a_wild_card_may_be_barred_from_a_rank(centre, rank, wild):
    assert after(position(centre=[centre], hand=f"{wild} 9"), "hand:0 centre:0").centre[0][-1] == pile(wild)[0]
    barred = position(centre=[centre], hand=f"{wild} 9", rules=Rules(wild_barred=("A", "2", "7")))
    with pytest.raises(IllegalMove, match=f"may not stand for {rank}"):
        play(barred, "hand:0", "centre:0")


@pytest.mark.parametrize(
    "move",
    [
        "hand:9 centre:0",
        "hand:-1 centre:0",
        "hand:0 centre:3",
        "hand:0 centre:-1",
        "hand:0 side:4",
        "hand:0 hand:1",
        "hand:0 payoff",
        "side:1 centre:0",
        "side:4 centre:0",
        "side:0 side:1",
        "payoff side:0",
        "centre:0 centre:1",
    ],
)
def test_a_move_between_the_wrong_places_is_illegal(move):
    with pytest.raises(IllegalMove):
        after(position(hand="A A", payoff="A A", sides=["A"]), move)


@pytest.mark.parametrize(
    "place", ["", "hand", "hand:", "hand:x", "hand:01", "hand:\u0661", "payoff:0", "stock", 3, None]
)
def test_what_is_no_place_at_all_is_malformed(place):
    with pytest.raises(Malformed, match="is not a place"):
        play(position(), place, "side:0")


def test_spaces_and_capitals_in_a_place_are_accepted():
    game, _ = play(position(), " Hand: 0", "SIDE:1\n")
    assert game.moves == (("hand:0", "side:1"),)


@pytest.mark.parametrize(("first", "second", "starts"), [("K", "XX", 1), ("K", "Q", 0), ("A", "2", 1)])
def test_the_higher_pay_off_card_starts_and_a_joker_is_highest(first, second, starts):
    game, _ = dealt_from(f"9 9 9 9 {first} 9 9 9 9 {second}" + " 3" * 60, Rules(payoff=5, jokers=True))
    assert game.turn == starts


def test_undo_takes_back_plays_one_by_one():
    start = position(hand="A 9", sides=["2"])
    game, events = undo(after(start, "hand:0 centre:0", "side:0 centre:0"))
    assert (ranks(game.centre[0]), events) == ("A", [{"type": "undo", "seat": 0}])
    assert undo(game)[0] == start


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        (position(), []),
        (position(hand="A 9", payoff="9 2"), ["hand:0 centre:0", "payoff centre:0"]),
        (position(hand="A 2"), ["hand:0 centre:0", "hand:0 centre:0"]),
        (position(centre=["A..T"], hand="J Q 9"), ["hand:0 centre:0", "hand:0 centre:0"]),
        (position(hand="A 9"), ["hand:0 centre:0", "hand:0 side:0"]),
    ],
    ids=["the start", "a pay-off card", "a draw", "a finished pile", "a discard"],
)
def test_undo_does_not_go_back_past(start, moves):
    with pytest.raises(IllegalMove, match="no play that may be taken back"):
        undo(after(start, *moves))


def test_one_may_resign_out_of_turn_and_then_nothing_moves():
    game = forfeit(after(position(hand="A 9"), "hand:0 centre:0"), 1)
    assert (game.result, legal_moves(game)) == (Result(0, "resign"), [])
    for action in (lambda: play(game, "hand:0", "side:0"), lambda: undo(game), lambda: forfeit(game, 0)):
        with pytest.raises(IllegalMove, match="the game is over"):
            action()


def test_printing_a_game_gives_away_neither_seed_nor_cards():
    assert repr(deal("secret")._replace(turn=1)) == "<Game at turn 1, pay-off cards 20 to 20, seat 1 to move>"
