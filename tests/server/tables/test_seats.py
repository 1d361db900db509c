"""Actions over the socket."""

import pytest

from rig.clients import Pair, Player, Visitor, play_on
from rig.seeds import ranks, seed_with_hand
from spite_engine import Move, verify

ACE_TWO = seed_with_hand("A2")


def test_two_people_play_a_whole_game_on_two_nodes_while_a_third_watches(node, other_node):
    pair = Pair(node, other_node, rules={"payoff": 8, "jokers": True, "centre_piles": 4})
    spectator = Visitor(other_node).socket(pair.id)
    play_on(*pair.sockets, spectator)

    for socket, who in zip([*pair.sockets, spectator], [pair.host, pair.guest, Visitor(node)], strict=True):
        assert who.get(f"/api/games/{pair.id}") == {"v": socket.v, "state": socket.state}
        assert [message["type"] for message in socket.messages].count("snapshot") == 1
    record = pair.host.get(f"/api/games/{pair.id}/record")
    assert len(verify(record).moves) == spectator.v - 1
    assert (record["id"], record["deal_hash"]) == (pair.id, spectator.state["deal_hash"])
    assert record["players"] == [{"name": "Amani", "cpu": None}, {"name": "Baraka", "cpu": None}]
    assert len(record["seed"]) >= 32


def test_only_the_sender_s_patch_has_the_ack(node):
    pair = Pair(node, seed=ACE_TWO)
    other_tab = pair.host.socket(pair.id)
    patch = pair.sockets[0].move("hand:0", "centre:1", id="one")

    card = pair.sockets[0].state["centre"][1][0]
    assert (patch["type"], patch["ack"]) == ("patch", "one")
    assert patch["events"] == [{"type": "play", "seat": 0, "card": card, "from": "hand:0", "to": "centre:1"}]
    assert other_tab.next("patch") | {"ack": "one"} == patch
    assert "ack" not in pair.sockets[1].next("patch")


def test_the_first_error_that_applies_is_given(node):
    host, guest = Player(node), Player(node)
    game = host.new_game(opponent="friend", seed=ACE_TWO)
    mover, spectator = host.socket(game), Visitor(node).socket(game)
    nowhere = "hand:9", "centre:0"

    assert spectator.move("sleeve", "centre:0", v=7)["code"] == "bad_message"
    assert spectator.move(*nowhere, v=7)["code"] == "not_seated"
    assert mover.move(*nowhere, v=7)["code"] == mover.act("resign")["code"] == "not_started"
    guest.join(game)
    waiter = guest.socket(game)
    assert waiter.move(*nowhere, v=7)["code"] == "stale"
    assert waiter.move(*nowhere)["code"] == waiter.act("undo")["code"] == "not_your_turn"
    assert mover.move(*nowhere, v=1)["code"] == "illegal_move"
    assert mover.act("undo")["code"] == "cannot_undo"
    assert mover.sync() == 1
    assert waiter.act("resign", v=None)["v"] == 2
    assert mover.move(*nowhere, v=7)["code"] == mover.act("resign")["code"] == "game_over"
    assert mover.state["result"] == {"winner": 0, "reason": "resign"}


def test_an_undo_is_a_change_but_leaves_no_trace_in_the_record(node):
    pair = Pair(node, seed=ACE_TWO)
    socket, start = pair.sockets[0], pair.sockets[0].state
    socket.move("hand:0", "centre:0")
    assert (socket.state["can_undo"], pair.sockets[1].reach(2)["can_undo"]) == (True, False)

    assert socket.act("undo")["events"] == [{"type": "undo", "seat": 0}]
    assert (socket.v, socket.state) == (3, start)
    socket.move("hand:4", "side:2")
    socket.act("resign")
    assert pair.host.get(f"/api/games/{pair.id}/record")["moves"] == [Move("hand:4", "side:2").to_json()]


def test_the_log_holds_the_events_of_every_patch(node):
    pair = Pair(node)
    play_on(*pair.sockets, until=lambda state: state["turns"] == 4)
    patches = [{"v": m["v"], "events": m["events"]} for m in pair.sockets[0].messages if m["type"] == "patch"]
    assert Visitor(node).get(f"/api/games/{pair.id}/log")["log"] == [{"v": 1, "events": []}, *patches]


def test_both_players_may_number_their_actions_alike(node):
    sockets = Pair(node, seed=ACE_TWO).sockets
    for number in "123":
        for socket in sockets:
            socket.my_turn()
            assert socket.move("hand:0", "side:0", id=number)["type"] == "patch"
    assert sockets[1].state["turns"] == 7


def test_a_play_that_arrives_twice_moves_one_card(node):
    # With an ace on a 2, the repeat would be a legal move of its own.
    mover, other = Pair(node, seed=seed_with_hand("2A")).sockets
    for socket in (mover, other, mover, other):
        socket.my_turn()
        socket.move("hand:0", "side:1")
    mover.my_turn()
    first = mover.move("side:1", "centre:1", id="twice")

    for v in (first["v"] - 1, first["v"]):
        assert mover.move("side:1", "centre:1", id="twice", v=v) == {"type": "ack", "ack": "twice", "v": first["v"]}
    assert (ranks(mover.state["centre"][1]), ranks(mover.state["players"][0]["sides"][1])) == ("A", "2")


def test_a_repeat_is_acknowledged_even_after_the_end(node):
    socket = Pair(node, seed=ACE_TWO).sockets[0]
    socket.move("hand:0", "centre:0", id="first")
    socket.act("resign")
    assert socket.move("hand:9", "centre:9", id="first", v=0) == {"type": "ack", "ack": "first", "v": 2}


def test_plays_may_be_sent_ahead(node):
    socket = Pair(node, seed=ACE_TWO).sockets[0]
    socket.send(type="move", id="a", v=1, to="centre:0", **{"from": "hand:0"})
    assert socket.move("hand:0", "centre:0", v=2, after="a")["v"] == 3


@pytest.mark.parametrize("second_node", ["node", "other_node"])
def test_plays_sent_ahead_are_all_refused_if_another_tab_got_in_first(node, second_node, request):
    pair = Pair(node, seed=ACE_TWO)
    pair.host.at(request.getfixturevalue(second_node)).socket(pair.id).move("hand:0", "centre:0")
    socket = pair.sockets[0]

    assert socket.move("hand:0", "centre:0", id="a", v=1)["code"] == "stale"
    assert socket.move("hand:0", "centre:0", id="b", v=2, after="a")["code"] == "stale"
    assert socket.sync() == 2


def test_two_tabs_on_two_nodes_that_move_at_once_make_one_move(node, other_node):
    pair = Pair(node, seed=ACE_TWO)
    tabs = pair.sockets[0], pair.host.at(other_node).socket(pair.id)
    for i, tab in enumerate(tabs):
        tab.send(type="move", id=str(i), v=1, to=f"side:{i}", **{"from": "hand:0"})

    assert sorted(tab.answer(str(i)).get("code", "ack") for i, tab in enumerate(tabs)) == ["ack", "stale"]
    assert tabs[0].reach(2) == tabs[1].reach(2)


def test_a_spectator_who_arrives_at_turn_30_sees_whole_side_piles_and_no_hand(node):
    pair = Pair(node, seed="late")
    play_on(*pair.sockets, until=lambda state: state["turns"] == 30)
    players = Visitor(node).socket(pair.id).state["players"]

    assert [player["sides"] for player in players] == [player["sides"] for player in pair.sockets[0].state["players"]]
    assert max(len(pile) for player in players for pile in player["sides"]) > 2
    assert [player["hand"] for player in players] == [None, None]
