from rig.clients import Pair, Player
from rig.waiting import at_once
from spite_server.runtime.clock import MINUTE, SECOND


def finished(node, guest_node=None):
    pair = Pair(node, guest_node, seed="known", rules={"payoff": 7})
    pair.sockets[0].act("resign")
    return pair, f"/api/games/{pair.id}/rematch"


def test_a_rematch_needs_both_and_has_the_same_rules_and_a_new_deal(node, other_node):
    pair, path = finished(node, other_node)
    assert pair.host.post(path) == pair.host.post(path) == {"offered": [0], "game": None}
    pair.sockets[1].next("rematch", offered=[0])

    game = pair.guest.post(path)["game"]
    pair.sockets[0].next("rematch", game=game)
    pair.host.socket(pair.id).next("rematch", game=game)
    old, new = pair.guest.state(pair.id), pair.guest.state(game)
    assert (new["status"], new["you"], new["rules"], new["seeded"]) == ("playing", 1, old["rules"], False)
    assert new["deal_hash"] != old["deal_hash"]
    assert pair.sockets[0].sync() == 2


def test_rematch_clicked_twice_by_both_makes_one_game(node, other_node):
    pair, path = finished(node)
    clicks = [player.at(at) for player in (pair.host, pair.guest) for at in (node, other_node)]
    answers = at_once(*(lambda player=player: player.post(path)["game"] for player in clicks))

    (game,) = pair.host.get("/api/me")["games"]
    assert set(answers) - {None} == {game["id"]}


def test_an_offer_can_be_declined(node):
    pair, path = finished(node)
    pair.host.post(path)
    pair.sockets[0].next("rematch", offered=[0])
    assert pair.guest.call("DELETE", path) == {"offered": [], "game": None}
    pair.sockets[0].next("rematch", offered=[])
    assert pair.guest.post(path) == {"offered": [1], "game": None}


def test_the_cpu_always_agrees(node):
    player = Player(node)
    game = player.new_game(level="hard")
    player.socket(game).act("resign")
    rematch = player.post(f"/api/games/{game}/rematch")["game"]
    assert player.state(rematch)["players"][1]["cpu"] == "hard"
    assert player.socket(rematch).my_turn()


def test_only_the_players_of_a_finished_game_may_ask(node):
    pair = Pair(node)
    assert pair.host.refusal("POST", f"/api/games/{pair.id}/rematch") == (409, "not_over")
    assert Player(node).refusal("POST", finished(node)[1]) == (403, "not_seated")


def test_there_is_no_rematch_against_someone_who_offered_one_and_was_then_erased(node):
    pair, path = finished(node)
    pair.host.post(path)
    pair.host.call("DELETE", "/api/me")
    assert pair.guest.refusal("POST", path) == (409, "withdrawn")


def timed_and_finished(node):
    pair = Pair(node, turn_seconds=60)
    pair.sockets[0].act("resign")
    pair.sockets[1].next("presence", online=[True, True])
    return pair, f"/api/games/{pair.id}/rematch"


def test_an_offer_with_a_clock_lapses_when_its_maker_leaves(node):
    pair, path = timed_and_finished(node)
    pair.host.post(path)
    pair.sockets[1].next("rematch", offered=[0])
    pair.sockets[0].connection.close()
    pair.sockets[1].next("rematch", offered=[])
    assert pair.guest.post(path) == {"offered": [1], "game": None}

    pair.host.socket(pair.id).next("rematch", offered=[1])
    assert pair.host.post(path)["game"]


def test_an_offer_with_a_clock_stands_while_its_maker_stays_or_for_a_moment_without_a_socket(timed_node, clock):
    stayers, path = timed_and_finished(timed_node)
    stayers.host.post(path)
    clock.advance(10 * MINUTE)
    assert stayers.guest.post(path)["game"]

    for wait, starts in (0, True), (25 * SECOND, False):
        host, guest = Player(timed_node), Player(timed_node)
        game = host.new_game(opponent="friend", turn_seconds=60)
        guest.join(game)
        guest.socket(game).act("resign")
        host.post(f"/api/games/{game}/rematch")
        clock.advance(wait)
        assert bool(guest.post(f"/api/games/{game}/rematch")["game"]) == starts
