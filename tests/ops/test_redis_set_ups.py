"""Redis and Valkey, alone or behind Sentinel, with passwords and TLS."""

import pytest

from ops.servers import Watched, caught_up
from rig.clients import Pair, Visitor, keep_trying, play_on
from rig.nodes import spite
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_engine import LEVELS, verify

PACKAGES = pytest.mark.parametrize("package", ["redis-server", "valkey-server"])


@PACKAGES
def test_two_nodes_play_on_one_server_with_a_password_and_tls(start_node, start_server, certificate, package):
    url = start_server(package=package, password="hunter2", certificate=certificate).url()
    nodes = start_node(url), start_node(url)
    pair = Pair(*nodes, rules={"payoff": 5})
    play_on(*pair.sockets)
    assert pair.host.results(1)
    assert "warning" not in nodes[0].output


def test_a_wrong_password_or_an_unknown_certificate_is_one_line(start_server, certificate, own_database_url):
    server = start_server(password="hunter2", certificate=certificate)
    for url, cause in [
        (server.url().replace("hunter2", "hunter3"), "invalid username-password"),
        (server.url(trusting=False), "SPITE_REDIS_VERIFY_TLS=off"),
    ]:
        (line,) = spite("serve", PORT=0, REDIS_URL=url, DATABASE_URL=own_database_url).stderr.splitlines()
        assert cause in line
        assert "hunter" not in line


def test_nothing_is_acknowledged_until_a_replica_has_it_not_even_a_repeat(start_node, start_server):
    primary = start_server()
    replica = start_server(f"replicaof 127.0.0.1 {primary.port}")
    caught_up(primary, 1)
    nodes = [start_node(primary.url(), SPITE_REDIS_REPLICAS=1) for _ in range(2)]
    pair = Pair(nodes[0], seed=seed_with_hand(""))
    tabs = pair.sockets[0], pair.host.at(nodes[1]).socket(pair.id)

    replica.pause()
    assert [tab.move("hand:0", "side:0", id="one", v=1)["code"] for tab in tabs] == ["unavailable"] * 2
    replica.resume()
    assert keep_trying(tabs[1], "hand:0", "side:0", id="one", v=1)["v"] == 2
    assert replica.call("LLEN", f"spite:game:{pair.id}") == 3


@pytest.mark.parametrize(
    ("package", "replicas", "fault"),
    [("redis-server", 1, "kill"), ("valkey-server", 1, "pause"), ("valkey-server", 0, "kill")],
)
def test_a_game_goes_on_through_a_failover(start_node, start_server, certificate, package, replicas, fault):
    store = Watched(start_server, down_after=1500, package=package, certificate=certificate)
    primary, sentinels = store.primary, store.sentinels
    nodes = [start_node(store.url, SPITE_REDIS_REPLICAS=replicas, **store.variables) for _ in range(2)]
    pair = Pair(*nodes, seed="failover", rules={"payoff": 10})
    play_on(*pair.sockets, until=lambda state: state["turns"] == 10)
    if not replicas:
        caught_up(primary, 2)  # without the setting, only what has reached a replica survives

    sentinels[0].kill()
    getattr(primary, fault)()
    acknowledged = pair.sockets[0].v
    while not pair.sockets[0].state["result"]:
        mover = pair.sockets[pair.sockets[0].state["turn"]]
        acknowledged += 1
        assert keep_trying(mover, *LEVELS["easy"].choose(mover.state), patience=90)["v"] == acknowledged
        for socket in pair.sockets:
            socket.reach(acknowledged)
        if fault == "pause":
            primary.resume()  # it wakes still believing that it is the primary

    path = f"/api/games/{pair.id}/record"
    record = until(lambda: (answer := Visitor(nodes[1]).request("GET", path)).is_success and answer.json())
    assert len(verify(record).moves) == acknowledged - 1
    assert int(sentinels[1].call("SENTINEL", "get-master-addr-by-name", "cards")[1]) != primary.port
