"""What is read from the store, and how often."""

from rig.clients import News, Pair, Player, Visitor, play_on
from rig.long_games import store_long_game
from rig.waiting import at_once


def whole_reads(redis):
    return redis.info("commandstats").get("cmdstat_lrange", {"calls": 0})["calls"]


def test_lists_read_no_whole_game(start_node):
    first, second = start_node(), start_node()
    pair = Pair(first, listed=True)
    play_on(*pair.sockets, until=lambda state: state["turns"] == 9)
    with second.redis() as redis:
        redis.config_resetstat()
        host = pair.host.at(second)
        listed = [host.get("/api/me")["games"], host.get("/api/games")["games"], News(host).first["games"]]
        assert (Visitor(second).post("/api/featured")["id"], whole_reads(redis)) == (pair.id, 0)
    state = pair.sockets[0].state
    for (game,) in listed:
        assert (game["turn"], game["turns"]) == (state["turn"], 9)
        assert [each["payoff_left"] for each in game["players"]] == [
            each["payoff"]["count"] for each in state["players"]
        ]


def test_a_game_that_the_first_release_left_open_is_read_for_a_list_only_once(start_node):
    first, second = start_node(), start_node()
    player = Player(first)
    with first.redis() as redis:
        store_long_game(redis, "long", [player.id, "gone"])
        listed = player.get("/api/me")
        redis.config_resetstat()
        assert (player.at(second).get("/api/me"), whole_reads(redis)) == (listed, 0)
    assert len(listed["games"]) == 1


def test_a_crowd_that_opens_one_game_at_once_has_it_read_once(start_node):
    node = start_node()
    with node.redis() as redis:
        store_long_game(redis, "long", ["gone", "gone too"])
        redis.config_resetstat()
        assert len(set(at_once(*[lambda: Visitor(node).get("/api/games/long")["v"]] * 30))) == 1
        assert whole_reads(redis) == 1
