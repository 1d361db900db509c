"""The featured game, and replays."""

import jsonpatch

from rig.clients import Pair, Player, Visitor, play_on
from rig.seeds import seed_with_hand
from rig.waiting import at_once, until
from spite_engine import Move, Rules, deal, play
from spite_server.runtime.clock import DAY, SECOND


def featured(node):
    return Visitor(node).post("/api/featured")["id"]


def test_when_nobody_plays_two_cpus_do_at_a_human_pace_and_people_come_first(timed_nodes, clock):
    (game,) = set(at_once(*(lambda node=node: featured(node) for node in timed_nodes * 2)))
    socket = Visitor(timed_nodes[0]).socket(game)
    assert all(player["cpu"] for player in socket.state["players"])
    for _ in range(3):
        clock.advance(2 * SECOND)
        socket.next("patch")
    with timed_nodes[0].redis() as redis:
        times = [int(entry[9:].partition(",")[0]) for entry in redis.lrange(f"spite:game:{game}", 1, 3)]
    assert min(times[1] - times[0], times[2] - times[1]) >= SECOND

    pair = Pair(timed_nodes[0], listed=True)
    Player(timed_nodes[0]).new_game()
    assert featured(timed_nodes[1]) == pair.id

    clock.advance(31 * DAY)
    until(lambda: socket.sync() and socket.state["result"] and pair.host.state(pair.id)["result"])
    assert featured(timed_nodes[0]) not in (game, pair.id)


def test_a_replay_has_both_hands_open_and_a_patch_for_each_move_of_the_record(node):
    seed = seed_with_hand("A", payoff=5)
    pair = Pair(node, seed=seed, rules={"payoff": 5})
    pair.sockets[0].move("hand:0", "centre:0")
    pair.sockets[1].reach(pair.sockets[0].act("undo")["v"])
    assert pair.host.refusal("GET", f"/api/games/{pair.id}/replay") == (409, "not_over")
    play_on(*pair.sockets)

    replay, record = (Visitor(node).get(f"/api/games/{pair.id}/{what}") for what in ("replay", "record"))
    state, game = replay["state"], deal(seed, Rules(payoff=5))
    for move, step in zip(record["moves"], replay["moves"], strict=True):
        assert [player["hand"] for player in state["players"]] == [list(player.hand) for player in game.players]
        state, (game, events) = jsonpatch.apply_patch(state, step["ops"]), play(game, *Move.from_json(move))
        assert step["events"] == events
    assert state["result"] == replay["result"] == record["result"]


def test_a_game_that_is_being_played_is_featured_before_one_that_was_left(timed_node, clock):
    left, player = Pair(timed_node, listed=True), Player(timed_node)
    left.sockets[0].next("presence", online=[True, True])
    left.sockets[1].connection.close()
    left.sockets[0].next("presence", online=[True, False])
    live = player.new_game()
    socket = player.socket(live)
    socket.next("presence")
    assert featured(timed_node) == live

    onlooker = Visitor(timed_node).socket(live)
    socket.my_turn()
    socket.connection.close()
    onlooker.next("presence", online=[False, True])
    clock.advance(30 * SECOND)
    assert featured(timed_node) not in (live, left.id)


def test_a_game_that_its_player_has_just_left_is_not_featured_and_one_s_own_never_is(timed_node):
    player = Player(timed_node)
    socket = player.socket(game := player.new_game())
    socket.my_turn()
    socket.move("hand:0", "side:0")
    socket.my_turn()
    onlooker = Visitor(timed_node).socket(game)
    onlooker.next("presence", online=[True, True])
    assert featured(timed_node) == game != player.post("/api/featured")["id"]
    socket.connection.close()
    onlooker.next("presence", online=[False, True])
    assert featured(timed_node) != game
