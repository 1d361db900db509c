"""A game between people in which one of them never moved counts for nothing."""

import pytest

from rig.clients import Pair, Player, both_move
from rig.seeds import seed_where, seed_with_hand
from spite_engine import LEVELS, Rules, deal, play, verify, view
from spite_server.runtime.clock import DAY, MINUTE
from spite_server.sitting.changes import Change, Header, Moves
from spite_server.sitting.people import Person
from spite_server.sitting.sitting import Sitting
from spite_server.store.formats import decode_change, encode_change

NOTHING = {"win": 0, "loss": 0, "draw": 0}


def strangers(node):
    """The mover first."""
    players = Player(node), Player(node)
    (game,) = {player.new_game(opponent="anyone") for player in players}
    return game, players[:: -1 if players[0].state(game)["turn"] else 1]


def expect_nothing_counted(players, kind):
    for player in players:
        results = player.results(1)
        assert (results["tallies"][kind], results["rating"]) == (NOTHING, None)
        assert [results["past"][0][name] for name in ("void", "counted", "rating_change")] == [True, False, None]


def test_a_stranger_who_never_comes_ends_the_game_at_their_first_missed_turn(timed_node, clock):
    game, players = strangers(timed_node)
    socket = players[0].socket(game)
    socket.move("hand:0", "side:0")
    clock.advance(MINUTE)

    state = socket.until(lambda state: state["result"])
    assert (state["void"], state["rated"], state["turns"]) == (True, False, 2)
    assert state == players[0].state(game)
    expect_nothing_counted(players, "anyone")
    assert verify(players[0].get(f"/api/games/{game}/record")).result.reason == "timeout"


@pytest.mark.parametrize("resigner", [0, 1])
def test_a_resignation_before_both_have_moved(timed_node, resigner):
    game, players = strangers(timed_node)
    players[0].socket(game).move("hand:0", "side:0")
    players[resigner].socket(game).act("resign")
    expect_nothing_counted(players, "anyone")


def test_a_claim_and_an_expiry_against_a_friend_who_never_moved(timed_node, clock):
    host, guest = Player(timed_node), Player(timed_node)
    games = [host.new_game(opponent="friend") for _ in range(2)]
    for game in games:
        guest.join(game)
    waiter = (guest, host)[host.state(games[0])["turn"]].socket(games[0])
    clock.advance(DAY)
    waiter.next("presence", absent=[seat != waiter.state["you"] for seat in (0, 1)])
    assert "ack" in waiter.act("claim")
    clock.advance(31 * DAY)
    assert host.results(2)["tallies"]["friend"] == guest.results(2)["tallies"]["friend"] == NOTHING


def test_the_clock_s_discards_are_no_moves_of_one_s_own(timed_node, clock):
    pair = Pair(timed_node, seed=seed_with_hand(""), turn_seconds=60)
    clock.advance(MINUTE)
    pair.sockets[1].my_turn()
    pair.sockets[1].move("hand:0", "side:0")
    pair.sockets[1].act("resign")
    assert pair.sockets[1].state["void"]


def test_a_move_each_makes_it_count_and_so_does_none_against_the_cpu(node):
    pair = Pair(node)
    both_move(*pair.sockets)
    pair.sockets[0].act("resign")
    pair.host.socket(pair.host.new_game()).act("resign")
    tallies = pair.host.results(2)["tallies"]
    assert (tallies["friend"]["loss"], tallies["cpu"]["loss"], "void" in pair.sockets[0].state) == (1, 1, False)


def test_a_win_in_the_very_first_turn():
    def first_turn(game):
        while not game.result and game.turns == 1:
            game, _ = play(game, *LEVELS["easy"].choose(view(game, game.turn)))
        return game

    seed = seed_where(lambda game: first_turn(game).result, payoff=5)
    won = first_turn(deal(seed, rules := Rules(payoff=5)))
    sitting = Sitting.begin("g", Header("tag", 0, "friend", (Person("a"), Person("b")), rules, seed))
    for move in won.moves:
        stored = encode_change(sitting.propose(Change("12345678", 0, won.turn, None, Moves(*move))).change)
        sitting = sitting.after(decode_change(stored)).sitting
    assert (sitting.status, sitting.void) == ("over", True)
