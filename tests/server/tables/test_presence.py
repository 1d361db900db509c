import pytest

from rig.clients import Pair, Player, Visitor
from rig.nodes import Clock
from rig.rooms import Room
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.runtime.clock import DAY, MINUTE

HOST_STARTS = seed_with_hand("")


def test_everyone_sees_who_is_online_and_how_many_watch_and_it_is_no_change(node, other_node):
    pair = Pair(node, other_node)
    spectators = [Visitor(at).socket(pair.id) for at in (node, other_node)]
    pair.sockets[0].next("presence", online=[True, True], spectators=2)

    spectators[1].connection.close()
    pair.sockets[1].connection.close()
    pair.sockets[0].next("presence", online=[True, False], spectators=1)
    assert pair.sockets[0].sync() == 1


def test_a_player_who_returns_before_their_old_socket_expires_stays_online(node, other_node):
    pair = Pair(node, other_node)
    pair.guest.at(node).socket(pair.id)
    pair.sockets[1].connection.close()
    Visitor(other_node).socket(pair.id)
    assert pair.sockets[0].next("presence", spectators=1)["online"] == [True, True]


def test_a_game_can_be_claimed_from_a_mover_who_has_been_gone_for_three_minutes(timed_nodes, clock):
    pair = Pair(*timed_nodes, seed=HOST_STARTS, turn_seconds=3000)
    waiter = pair.sockets[1]
    waiter.next("presence", online=[True, True])
    clock.advance(10 * MINUTE)
    assert waiter.act("claim")["code"] == "cannot_claim"  # slow is not gone

    pair.sockets[0].connection.close()
    waiter.next("presence", online=[False, True])
    clock.advance(MINUTE)
    assert waiter.act("claim")["code"] == "cannot_claim"

    clock.advance(2 * MINUTE)
    waiter.next("presence", absent=[True, False])
    assert waiter.state["result"] is None  # they may also wait
    assert waiter.act("claim", id="mine")["v"] == waiter.act("claim", id="mine")["v"] == 2
    assert pair.host.socket(pair.id).state["result"] == {"winner": 1, "reason": "abandon"}


def test_a_game_cannot_be_claimed_on_one_s_own_turn_nor_once_the_other_is_back(timed_nodes, clock):
    pair = Pair(*timed_nodes, seed=HOST_STARTS)
    host = pair.sockets[0]
    host.next("presence", online=[True, True])
    pair.sockets[1].connection.close()
    host.next("presence", online=[True, False])
    clock.advance(3 * MINUTE)
    assert host.act("claim")["code"] == "cannot_claim"

    host.move("hand:0", "side:0")
    pair.guest.socket(pair.id)
    host.next("presence", online=[True, True])
    assert host.act("claim")["code"] == "cannot_claim"


def test_the_cpu_is_always_there(node):
    player = Player(node)
    assert player.socket(player.new_game()).next("presence")["online"] == [True, True]


def test_players_send_fixed_phrases_and_nothing_else(node, other_node):
    pair = Pair(node, other_node)
    spectator = Visitor(node).socket(pair.id)
    for socket in pair.sockets:
        socket.next("presence", online=[True, True], spectators=1)

    pair.sockets[0].send(type="say", phrase="good_luck")
    for socket in (pair.sockets[1], spectator):
        assert socket.next("said") == {"type": "said", "seat": 0, "phrase": "good_luck"}

    for _ in range(20):
        pair.sockets[1].send(type="say", phrase="thanks")
    assert pair.sockets[1].next("error")["code"] == "rate_limited"
    for socket, phrase, code in [(pair.sockets[0], "you stink", "bad_message"), (spectator, "oops", "not_seated")]:
        socket.send(type="say", phrase=phrase)
        assert socket.next("error")["code"] == code


def test_a_leaving_is_remembered_while_nobody_is_at_the_table(timed_nodes, clock):
    pair = Pair(*timed_nodes, seed=HOST_STARTS)
    pair.sockets[1].next("presence", online=[True, True])
    pair.sockets[0].connection.close()
    absent_at = pair.sockets[1].next("presence", online=[False, True])["absent_at"][0]
    assert 0 < absent_at - clock.now() <= 3 * MINUTE
    pair.sockets[1].connection.close()
    with timed_nodes[0].redis() as redis:
        key = f"spite:game:{pair.id}:presence"
        until(lambda: not any(field.startswith("node:") for field in redis.hkeys(key)))
        assert redis.pttl(key) > 30 * DAY

    clock.advance(5 * MINUTE)
    presence = pair.guest.socket(pair.id).next("presence")
    assert (presence["absent"], presence["absent_at"]) == ([True, False], [absent_at, None])


@pytest.mark.parametrize(("gone_for", "absent"), [(MINUTE, False), (5 * MINUTE, True)])
def test_an_outage_gives_three_minutes_back_only_to_someone_whose_own_it_cut_into(
    start_node, tmp_path, gone_for, absent
):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    pair = Pair(node, seed=HOST_STARTS)
    pair.sockets[1].next("presence", online=[True, True])
    clock.advance(DAY)
    pair.sockets[0].connection.close()
    pair.sockets[1].next("presence", online=[False, True])
    clock.advance(gone_for)
    with node.redis() as redis:
        until(lambda: int(redis.hget("spite:serving", "beat")) > clock.now() - 30_000)
        node.kill()
        clock.advance(10 * MINUTE)
        node.start()
        until(lambda: int(redis.hget("spite:serving", "up")) > clock.now() - MINUTE)
    waiter = pair.guest.socket(pair.id)
    if absent:
        waiter.next("presence", absent=[True, False])
    assert ("ack" in waiter.act("claim")) == absent


def test_friends_with_no_clock_have_a_day_and_in_a_room_they_have_for_ever(timed_node, clock):
    pair, (_, in_room) = Pair(timed_node, seed=HOST_STARTS), Room([timed_node]).sit_down()
    turn = in_room[0].state["turn"]
    for mover, waiter in pair.sockets, (in_room[turn], in_room[1 - turn]):
        waiter.next("presence", online=[True, True])
        mover.connection.close()
    claim_at = pair.sockets[1].next("presence", online=[False, True])["claim_at"]
    assert in_room[1 - turn].next("presence", online=[seat != turn for seat in (0, 1)])["claim_at"] is None
    assert DAY - MINUTE < claim_at - clock.now() <= DAY
    clock.set(claim_at - MINUTE)
    assert pair.sockets[1].act("claim")["code"] == "cannot_claim"
    clock.advance(MINUTE)
    assert "ack" in pair.sockets[1].act("claim")
    assert in_room[1 - turn].act("claim")["code"] == "cannot_claim"


def test_when_the_host_of_a_waiting_table_has_gone_whoever_sits_there_can_seat_a_cpu(timed_node, clock):
    host, guest = Player(timed_node), Player(timed_node)
    game = host.new_game(opponent="friend", rules={"seats": 3})
    guest.join(game)
    socket = guest.socket(game)
    assert guest.refusal("POST", f"/api/games/{game}/cpu") == (403, "forbidden")
    clock.advance(MINUTE)
    socket.next("presence", host_away=True)
    assert Player(timed_node).refusal("POST", f"/api/games/{game}/cpu") == (403, "forbidden")
    assert guest.post(f"/api/games/{game}/cpu") == {"seat": 2}


def test_a_player_who_erases_themselves_goes_from_their_opponent_s_result(node, other_node):
    pair = Pair(node, other_node)
    pair.sockets[1].act("resign")
    pair.guest.post(f"/api/games/{pair.id}/rematch")
    pair.sockets[0].next("rematch", offered=[1])
    pair.guest.call("DELETE", "/api/me")
    pair.sockets[0].next("rematch", offered=[])
    assert pair.sockets[0].until(lambda state: state["players"][1].get("former"))["players"][1]["name"] != "Baraka"
