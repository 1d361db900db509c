"""What holds at every moment of every game, at any table and under any house rules."""

import json
from contextlib import suppress
from functools import partial
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from rig.random_games import any_games, with_hidden_cards_swapped
from spite_engine import IllegalMove, legal_moves, play, record, undo, verify, view
from spite_engine.cards import all_cards
from spite_engine.shuffle import shuffle

seeded = partial(settings, derandomize=True, deadline=None)

KINDS = ("hand", "side", "centre", "partner_side")
PLACES = ["payoff", "partner_payoff", *(f"{kind}:{i}" for kind in KINDS for i in range(6))]


def cards_in(game):
    piles = [game.stock, *game.centre, *(pile for p in game.players for pile in (p.payoff, p.hand, *p.sides))]
    return sorted(card for pile in piles for card in pile)


@seeded(max_examples=60)
@given(any_games)
def test_no_card_is_lost_or_doubled_and_the_game_ends(games):
    assert games[-1].result
    every_card = sorted(all_cards(games[0].rules.packs, games[0].rules.jokers))
    assert all(cards_in(game) == every_card for game in games)


@seeded(max_examples=20)
@given(any_games)
def test_a_view_does_not_depend_on_hidden_cards(games):
    for game in games[::17]:
        for seat in (*range(game.rules.seats), None):
            assert view(with_hidden_cards_swapped(game, seat), seat) == view(game, seat)


@seeded(max_examples=20)
@given(any_games)
def test_the_legal_moves_are_exactly_those_that_can_be_played(games):
    for game in games[::30]:
        playable = set()
        for move in ((source, target) for source in PLACES for target in PLACES):
            with suppress(IllegalMove):
                play(game, *move)
                playable.add(move)
        assert playable == set(legal_moves(game))


@seeded(max_examples=20)
@given(any_games)
def test_an_undo_restores_the_game_and_never_follows_a_new_card(games):
    for before, game in pairwise(games):
        if view(game, game.turn)["can_undo"]:
            assert undo(game)[0] is before
            assert game.stock == before.stock
            assert [each.payoff for each in game.players] == [each.payoff for each in before.players]


@seeded(max_examples=20)
@given(any_games)
def test_a_record_replays_to_the_same_game(games):
    assert verify(json.loads(json.dumps(record(games[-1])))) == games[-1]


@given(st.permutations(all_cards(2, jokers=True)[40:]), st.text())
@seeded(max_examples=20)
def test_a_shuffle_depends_on_which_cards_there_are_and_not_on_their_order(cards, seed):
    assert shuffle(cards, seed, "label") == shuffle(sorted(cards), seed, "label")
