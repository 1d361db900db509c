"""A Redis that is filling up, or full."""

import re

import pytest

from rig.clients import Pair, Player, measured
from rig.days import settle
from rig.long_games import store_long_game
from rig.waiting import until
from spite_server.runtime.clock import wall_clock


@pytest.mark.slow
def test_a_host_is_warned_and_when_it_is_full_reads_work_and_compact_makes_room(start_node):
    node = start_node()
    day, leaver = settle(node, wall_clock()), Player(node)
    pair = Pair(node, turn_seconds=600)
    leaver.new_game()
    pair.host.socket(pair.host.post("/api/daily")["id"]).act("resign")
    pair.host.results(1)
    with node.redis() as redis:
        for number in range(12):
            redis.zadd("spite:duties", {store_long_game(redis, f"long{number}", ["a", "b"], finished=True): 0})
        until(lambda: redis.zcard("spite:duties") <= 3)
        used = redis.info("memory")["used_memory"]
        redis.config_set("maxmemory", int(used * 1.2))
        until(lambda: "Redis is filling up" in node.output)
        assert measured(node)["spite_store_writable"] == 1
        redis.config_set("maxmemory", int(used * 0.7))
        until(lambda: "Redis refuses writes" in node.output)

    assert measured(node)["spite_store_writable"] == 0
    assert pair.host.refusal("POST", "/api/games", {"opponent": "cpu"}) == (503, "unavailable")
    for path in "me", "me/results", f"daily/{day}", "leaderboards/rating", "games", "games/long0/record":
        pair.host.get(f"/api/{path}")
    assert pair.host.socket(pair.id).state["status"] == "playing"
    leaver.call("DELETE", "/api/me")

    status = node.spite("admin", "status").stdout
    assert re.search(r"It refuses writes.*The database.* 1[34]  finished games\n.*backup", status, re.DOTALL), status
    assert node.spite("admin", "compact").stdout.startswith("Finished games taken out of Redis: 14.")
    assert measured(node)["spite_store_writable"] == 1
    assert pair.host.new_game()


@pytest.mark.slow
def test_an_idle_node_is_quiet(start_node):
    """Counted against its own regular look at Redis's health, not against seconds."""
    with start_node().redis() as redis:

        def calls(command):
            return redis.info("commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]

        until(lambda: calls("mget") > 1)
        looks, scripts = calls("mget"), calls("evalsha")
        until(lambda: calls("mget") > looks)
        assert calls("evalsha") - scripts <= 6


def test_a_redis_user_with_no_channels_is_refused_at_the_start(start_node):
    node = start_node()
    with node.redis() as redis:
        redis.execute_command("ACL", "SETUSER", "mute", "on", ">word", "~*", "+@all")
        url = node.redis_url.replace("://", "://mute:word@")
        (line,) = node.spite("serve", REDIS_URL=url).stderr.splitlines()
        assert "may use no channels" in line
        redis.execute_command("ACL", "SETUSER", "mute", "&spite:*")
    player = Player(start_node(url))
    assert player.socket(player.new_game()).next("presence")
