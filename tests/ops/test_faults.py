"""One fault at a time. The suite's own tests cover those that need no second server."""

import asyncio
import gc
import signal
import socket as sockets

import pytest

from rig.clients import Pair, Player, Visitor, both_move, close_code, keep_trying, measured
from rig.nodes import Clock
from rig.seeds import seed_with_hand
from rig.waiting import at_once, until
from spite_server.database.engines import file_url
from spite_server.node import Node, NodeSettings
from spite_server.players.accounts import Arrival
from spite_server.protocol.requests import NewGame
from spite_server.runtime.clock import DAY, MINUTE, wall_clock
from spite_server.sitting.changes import Forfeits
from spite_server.store.address import RedisAddress
from spite_server.tables.table import Table
from spite_server.upgrade.opening import open_stores

ACE_TWO = seed_with_hand("A2")


def test_another_node_runs_the_clock_of_one_that_was_killed_with_nobody_connected(start_node, tmp_path):
    clock = Clock(tmp_path)
    doomed, survivor = start_node(clock=clock), start_node(clock=clock)
    Visitor(survivor).get("/readyz")
    pair = Pair(doomed, seed=ACE_TWO, turn_seconds=60)
    doomed.kill()
    clock.advance(MINUTE)
    until(lambda: Visitor(survivor).state(pair.id)["missed"] == [1, 0])


def test_a_node_paused_past_its_lease_makes_no_second_move_result_or_rating_change(
    start_node, start_server, start_relay
):
    redis = start_server()
    link = start_relay(redis.port)
    sleeper, other = start_node(f"redis://127.0.0.1:{link.port}"), start_node(redis.url())
    player, stranger = Player(sleeper), Player(sleeper)
    cpu_game, rated = player.new_game(seed=ACE_TWO), player.new_game(opponent="anyone")
    stranger.new_game(opponent="anyone")
    at_cpu, at_stranger = player.socket(cpu_game), player.socket(rated)
    both_move(at_stranger, stranger.socket(rated))
    link.delay = 0.2  # so that it has acknowledged both, and not yet done either duty, when it is paused
    at_once(lambda: at_cpu.move("hand:4", "side:0"), lambda: at_stranger.act("resign"))
    sleeper.pause()
    awake = player.at(other)
    booked = awake.results(1)
    moved = until(lambda: (now := awake.get(f"/api/games/{cpu_game}"))["state"]["turn"] == 0 and now)

    link.delay = 0
    sleeper.resume()
    assert at_cpu.reach(moved["v"]) == moved["state"]
    assert keep_trying(at_cpu, "hand:0", "side:0")["v"] == moved["v"] + 1
    assert (player.results(1), booked["rating"]["games"]) == (booked, 1)


def test_when_only_the_subscriber_link_is_silent_idle_viewers_catch_up_and_the_link_is_replaced(
    start_node, start_server, start_relay
):
    redis = start_server()
    relay = start_relay(redis.port)
    deaf, other = start_node(f"redis://127.0.0.1:{relay.port}"), start_node(redis.url())
    pair = Pair(other, deaf, seed=ACE_TWO)

    def subscribers():
        return [link for link in list(relay.links) if b"SUBSCRIBE" in link.sent]

    (link,) = until(subscribers)
    link.silent = True
    pair.sockets[0].move("hand:0", "side:0")
    assert pair.sockets[1].next("patch")["v"] == 2
    until(lambda: subscribers() not in ([], [link]))


def test_the_presence_of_a_killed_node_clears_by_itself(start_node):
    doomed, survivor = start_node(), start_node()
    pair = Pair(survivor, doomed)
    Visitor(doomed).socket(pair.id)
    pair.sockets[0].next("presence", online=[True, True], spectators=1)
    doomed.kill()
    pair.sockets[0].next("presence", online=[True, False], spectators=0)


def test_a_spectator_who_stops_reading_is_dropped_and_the_players_go_on(start_node):
    node = start_node()
    pair = Pair(node, seed=ACE_TWO)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", node.port))
    deaf = Visitor(node).connect(f"/ws/games/{pair.id}", sock=narrow, max_queue=1)
    mover, memory = pair.sockets[0], node.family()[0].memory_info
    mover.next("presence", spectators=1)
    before = memory().rss

    def dropped():
        assert "ack" in mover.move("hand:0", "centre:0")
        assert "ack" in mover.act("undo")
        for _ in range(200):  # a game alone sends too little to fill the system's buffers
            deaf.send('{"type": "%s"}' % ("x" * 100))
        return measured(node)["spite_sockets"] == 2

    until(dropped)
    assert memory().rss < before * 1.2
    assert node.stop() == 0


@pytest.mark.parametrize("fault", ["down", "full"])
def test_while_redis_is_down_or_full_players_are_told_to_try_again_and_then_carry_on(start_node, start_server, fault):
    redis = start_server()
    node = start_node(redis.url())
    pair = Pair(node, seed=ACE_TWO)
    mover = pair.sockets[0]
    redis.kill() if fault == "down" else redis.call("CONFIG", "SET", "maxmemory", 1)

    assert mover.move("hand:0", "side:0", id="again")["code"] == "unavailable"
    assert mover.sync() == 1
    assert pair.host.refusal("POST", "/api/games", {"opponent": "cpu"}) == (503, "unavailable")
    assert Visitor(node).request("GET", f"/g/{pair.id}").status_code == 200
    assert measured(node)["spite_faults_total unavailable"] == 2
    if fault == "down":
        assert (Visitor(node).refusal("GET", "/readyz")[0], pair.host.close_code(pair.id)) == (503, 1013)

    redis.start() if fault == "down" else redis.call("CONFIG", "SET", "maxmemory", 0)
    assert keep_trying(mover, "hand:0", "side:0", id="again")["v"] == 2
    assert pair.sockets[1].reach(2)["turn"] == 1


def test_a_turn_during_which_redis_was_full_starts_its_time_again(start_node, start_server):
    redis = start_server()
    pair = Pair(start_node(redis.url()), seed=ACE_TWO, turn_seconds=12)
    redis.call("CONFIG", "SET", "maxmemory", 1)
    until(lambda: wall_clock() > pair.sockets[0].state["deadline"])
    redis.call("CONFIG", "SET", "maxmemory", 0)
    state = pair.sockets[0].reach(2)
    assert (state["turns"], state["missed"]) == (1, [0, 0])


def test_a_node_that_is_stopped_sends_its_players_to_the_next(start_node):
    old, new = start_node(), start_node()
    pair = Pair(old, seed=ACE_TWO)
    pair.sockets[0].move("hand:0", "centre:0")
    assert old.stop(signal.SIGTERM) == 0
    assert close_code(pair.sockets[0].connection) == 1012
    assert pair.host.at(new).socket(pair.id).state == pair.sockets[0].state


def test_a_node_that_is_stopped_while_redis_hangs_tells_those_who_wait_to_try_again(start_node, start_server):
    redis = start_server()
    node = start_node(redis.url())
    pair = Pair(node)
    redis.pause()
    pair.sockets[0].connection.send('{"type": "ping"}')
    with sockets.create_connection(("127.0.0.1", node.port)) as waiting:
        waiting.sendall(b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n")
        Visitor(node).get("/healthz")
        assert node.stop(signal.SIGTERM) == 0
        assert waiting.recv(12) == b"HTTP/1.1 503"
    assert close_code(pair.sockets[0].connection) == 1012


class Quiet:
    player, seat, hidden = None, None, False

    def send(self, *_):
        pass

    send_snapshot = dismiss = send


def test_after_1000_games_tasks_subscriptions_and_temporary_keys_are_back_where_they_began(
    start_server, monkeypatch, tmp_path
):
    """The node runs in this process, where its tasks and tables can be counted."""
    redis, shift = start_server("appendfsync no"), [0]

    async def settles(condition):
        async with asyncio.timeout(60):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async def one_game(node, number):
        for _ in range(2):
            player, _ = await node.accounts.create("Amani", False, Arrival("", None))
            game = await node.new_games.start(player, NewGame(opponent="anyone", turn_seconds=None))
        table = await node.tables.open(game)
        with node.tables.watch(table, Quiet()):
            if number % 2:
                await table.change(lambda *_: (0, Forfeits("resign")))

    def tables():
        gc.collect()
        return sum(type(thing) is Table for thing in gc.get_objects())

    async def run():
        node = Node(settings, lambda: wall_clock() + shift[0])
        async with node.running():
            await asyncio.sleep(0)
            await settles(lambda: redis.call("CLIENT", "LIST").count("cmd=ping") > 0)
            tasks = len(asyncio.all_tasks())
            for number in range(1000):
                await one_game(node, number)
            shift[0] += 31 * DAY
            await settles(lambda: not redis.call("EXISTS", "spite:duties"))
            monkeypatch.setattr("spite_server.tables.tables._IDLE_FOR", 0)
            await settles(lambda: len(asyncio.all_tasks()) <= tasks and not tables())
            assert redis.call("PUBSUB", "CHANNELS") == ["spite:departures"]

    settings = NodeSettings(RedisAddress(redis.url()), file_url(tmp_path / "spite.sqlite"))
    at_once(lambda: open_stores(settings.redis, settings.database, wall_clock))
    at_once(lambda: asyncio.run(run()))
    kept = {key: redis.call("TTL", key) for key in redis.call("KEYS", "*")}
    assert {key for key, ttl in kept.items() if ttl == -1 or ttl > 86400} == {
        "spite:format",
        "spite:database",
        "spite:serving",
    }


def test_with_10000_games_stored_a_start_reads_none_and_only_the_corrupt_one_is_refused(start_node, start_server):
    redis = start_server("appendfsync no")
    node = start_node(redis.url())
    pair = Pair(node)
    node.stop()
    with node.redis() as client, client.pipeline() as pipe:
        for number in range(10_000):
            pipe.copy(f"spite:game:{pair.id}", f"spite:game:g{number}")
            pipe.zadd("spite:duties", {f"g{number}": wall_clock() + DAY})
        pipe.lset("spite:game:g7", 0, "rubbish").zadd("spite:duties", {"g7": 0}).execute()
        client.zrem("spite:duties", f"call:{pair.id}")
        client.config_resetstat()
        node.start()
        until(lambda: measured(node)["spite_faults_total damaged"] == 1)
        commands = client.info("commandstats")
    assert (commands["cmdstat_lrange"]["calls"], "cmdstat_scan" in commands, "cmdstat_keys" in commands) == (
        1,
        False,
        False,
    )

    assert pair.host.refusal("GET", "/api/games/g7") == (410, "damaged")
    assert pair.host.state("g8")["status"] == "playing"
