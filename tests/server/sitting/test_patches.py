"""Patches, without a server: for any game, and for deals that no seed would ever give."""

import json
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import jsonpatch
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rig.random_games import any_games, random_game, random_games, with_hidden_cards_swapped
from spite_engine import Rules, legal_moves, view
from spite_server.protocol.refusal import Refusal
from spite_server.sitting.changes import Change, Header, Moves, Undoes
from spite_server.sitting.patches import diff, move_ops
from spite_server.sitting.people import Person, Player
from spite_server.sitting.sitting import LAST_UNDO, Sitting
from spite_server.sitting.views import game_view
from spite_server.tables.audience import Audience
from spite_server.tables.seat import Seat

PEOPLE = {name[0]: Player(name[0], name) for name in ("Amani", "Baraka", "Chiku", "Dalila", "Eshe", "Faraji")}


def sitting_at(game, turn_seconds=None):
    header = Header(
        "tag",
        0,
        "friend",
        tuple(map(Person, PEOPLE))[: game.rules.seats],
        game.rules,
        "seed",
        turn_seconds=turn_seconds,
    )
    return Sitting.begin("id", header)._replace(game=game)


def step(sitting, effect, at=0):
    return sitting.after(Change("tag", at, sitting.game.turn, None, effect))


class Listener:
    def __init__(self, player):
        self.player, self.seat, self.heard = player, None, []
        self.send = self.heard.append

    def send_snapshot(self, v, state):
        self.heard.append(json.dumps([v, state]))


def heard(game, seat, effects):
    sitting, audience, listener = (
        sitting_at(game),
        Audience(PEOPLE, game.rules.seats),
        Listener(dict(enumerate(PEOPLE)).get(seat)),
    )
    audience.admit(listener, sitting)
    for effect in effects:
        try:
            done = step(sitting, effect)
        except Refusal as refusal:
            listener.heard.append(str(refusal))
        else:
            audience.show(sitting, done, None)
            sitting = done.sitting
    return listener.heard


@settings(max_examples=10)
@given(random_games)
def test_the_old_view_and_the_patch_give_the_new_view(games):
    for seat in (0, 1, None):
        views = [view(game, seat) for game in games[:80] + games[-2:]]
        for old, new in pairwise([*views, *views[::-5]]):
            assert jsonpatch.apply_patch(old, diff(old, new)) == new


@settings(max_examples=16)
@given(any_games, st.sampled_from([None, 60]))
def test_the_quick_patch_of_a_move_or_an_undo_is_the_difference_of_the_views(games, turn_seconds):
    def in_order(ops):
        return sorted(json.dumps(op) for op in ops)

    sitting = sitting_at(games[0], turn_seconds)
    for number, move in list(enumerate(games[-1].moves[:-1]))[:150]:
        effect = Moves(*move, by="clock" if turn_seconds and number % 3 == 0 and "side" in move.target else None)
        moved = step(sitting, effect, at=number).sitting
        for before, after in [
            (sitting, moved),
            *([(moved, step(moved, Undoes()).sitting)] if moved.game.undone else []),
        ]:
            public, private = move_ops(before, after)
            for seat in *range(len(sitting.seats)), None:
                ops = public + private.get(seat, [])
                assert in_order(ops) == in_order(diff(game_view(before, seat, PEOPLE), game_view(after, seat, PEOPLE)))
        sitting = moved


def test_the_mover_hears_the_same_of_two_games_that_differ_only_in_hidden_cards():
    tried = 0
    for game in random_game("twins", Rules())[:-1:2]:
        quiet = [move for move in legal_moves(game) if step(sitting_at(game), Moves(*move)).sitting.game.undone]
        if quiet:
            effects = [Undoes(), Moves("hand:7", "centre:0"), Moves(*Random(0).choice(quiet)), Undoes()]
            twin = with_hidden_cards_swapped(game._replace(undone=None), game.turn)
            assert heard(twin, game.turn, effects) == heard(game._replace(undone=None), game.turn, effects)
            tried += 1
    assert tried > 10


def test_the_other_seat_hears_the_same_until_a_hidden_card_is_shown():
    tried = 0
    for game in random_game("twins", Rules())[:-1]:
        for move in legal_moves(game):
            if move.source.startswith("side") and step(sitting_at(game), Moves(*move)).sitting.game.undone:
                twin, effects = with_hidden_cards_swapped(game, 1 - game.turn), [Moves(*move), Undoes()]
                assert heard(twin, 1 - game.turn, effects) == heard(game, 1 - game.turn, effects)
                tried += 1
    assert tried > 10


def test_a_partner_s_hand_shows_in_no_frame_hint_or_cpu_move():
    tried = 0
    for game in random_game("twins", Rules(seats=4, partners=True, payoff=13))[:60:3]:
        seat, game = game.turn, game._replace(undone=None)
        partner, players = (seat + 2) % 4, list(game.players)
        held = len(players[partner].hand)
        players[partner] = players[partner]._replace(hand=game.stock[:held])
        twin = game._replace(players=tuple(players), stock=game.players[partner].hand + game.stock[held:])
        effects = [Moves("hand:0", "side:0")]
        for viewer in seat, (seat + 1) % 4, None:
            assert heard(twin, viewer, effects) == heard(game, viewer, effects)
        assert heard(twin, partner, effects) != heard(game, partner, effects)
        handed = [Seat(SimpleNamespace(sitting=sitting_at(each)), seat).look()[1] for each in (game, twin)]
        assert handed[0] == handed[1]  # all that a CPU or the coach is given
        tried += 1
    assert tried == 20


def test_past_5000_changes_undo_is_refused():
    before, game = next(pair for pair in pairwise(random_game("undo", Rules())) if pair[1].undone)
    sitting = step(sitting_at(before)._replace(v=LAST_UNDO - 1), Moves(*game.moves[-1])).sitting
    with pytest.raises(Refusal) as refused:
        step(sitting, Undoes())
    assert refused.value.code == "cannot_undo"
