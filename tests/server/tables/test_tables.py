"""A node's cache never overrules Redis."""

import socket as sockets

from rig.clients import Pair, Player, Visitor, close_code
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.sitting.changes import Change, Joins, Moves, new_tag
from spite_server.store.formats import encode_change

ACE_TWO = seed_with_hand("A2")


def store_unheard(node, game, seat, action, effect):
    """What a commit on another node leaves behind when its message is lost."""
    with node.redis() as redis:
        redis.rpush(f"spite:game:{game}", encode_change(Change(new_tag(), 2 * 10**12, seat, action, effect)))


def test_an_action_resent_to_a_node_that_lags_is_acknowledged_again(node):
    pair = Pair(node, seed=ACE_TWO)
    store_unheard(node, pair.id, 0, "sent", Moves("hand:0", "centre:0"))
    assert pair.sockets[0].move("hand:0", "centre:0", id="sent") == {"type": "ack", "ack": "sent", "v": 2}
    assert pair.sockets[0].v == 2


def test_a_node_that_lags_refuses_nothing_from_its_cache(node):
    host, guest = Player(node), Player(node)
    game = host.new_game(opponent="friend", seed=ACE_TWO)
    socket = guest.socket(game)
    store_unheard(node, game, 1, None, Joins(guest.id))
    store_unheard(node, game, 0, "a", Moves("hand:0", "side:0"))
    assert socket.move("hand:0", "side:0", v=2)["v"] == 3


def test_idle_viewers_get_a_change_whose_message_was_lost(node):
    pair = Pair(node, seed=ACE_TWO)
    pair.sockets[1].sync()
    store_unheard(node, pair.id, 0, "a", Moves("hand:0", "side:0"))
    assert pair.sockets[1].next("patch")["v"] == 2


def test_when_redis_has_another_change_under_the_same_version_viewers_get_a_snapshot(node):
    pair = Pair(node, seed=ACE_TWO)
    pair.sockets[0].move("hand:0", "centre:0", id="lost")
    with node.redis() as redis:
        redis.lset(
            f"spite:game:{pair.id}",
            2,
            encode_change(Change(new_tag(), 2 * 10**12, 0, "b", Moves("hand:0", "centre:2"))),
        )

    snapshot = pair.sockets[1].next("snapshot")
    assert (snapshot["v"], [len(pile) for pile in snapshot["state"]["centre"]]) == (2, [0, 0, 1])
    assert pair.sockets[0].move("hand:0", "centre:0", id="lost", v=1)["code"] == "stale"


def test_viewers_of_a_game_that_has_expired_are_told(node):
    pair = Pair(node)
    with node.redis() as redis:
        redis.delete(f"spite:game:{pair.id}")
    assert close_code(pair.sockets[0].connection) == 4404
    assert pair.host.refusal("GET", f"/api/games/{pair.id}") == (404, "not_found")


def test_a_damaged_game_is_refused_and_no_other(node):
    pair = Pair(node)
    sound = pair.host.new_game(opponent="friend")
    store_unheard(node, pair.id, 0, "a", Moves("hand:9", "side:0"))

    assert pair.host.refusal("GET", f"/api/games/{pair.id}") == (410, "damaged")
    assert pair.host.close_code(pair.id) == 4404
    assert [game["id"] for game in pair.host.get("/api/me")["games"]] == [sound]


def test_a_client_that_does_not_read_is_dropped(node):
    game = Player(node).new_game(opponent="friend")
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", node.port))
    deaf = Visitor(node).connect(f"/ws/games/{game}", sock=narrow, max_queue=1)

    def followed():
        with node.redis() as redis:
            return redis.pubsub_numsub(f"spite:game:{game}")[0][1]

    def dropped():
        for _ in range(500):
            deaf.send('{"type": "%s"}' % ("x" * 100))  # each earns an error
        return not followed()

    until(followed)
    until(dropped)


def test_a_client_that_reads_is_not_dropped_for_a_burst(node):
    socket = Pair(node).sockets[0]
    for _ in range(3000):
        socket.connection.send("?")
    assert socket.sync() == 1
