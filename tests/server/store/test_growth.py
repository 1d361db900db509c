"""A node that meets what a later release has stored leaves it unharmed, for the nodes that know it."""

import json
import shutil
from pathlib import Path

import pytest

import spite_server
from rig.clients import Pair, Player, measured
from rig.nodes import Clock
from rig.seeds import seed_where
from rig.waiting import until
from spite_server.runtime.clock import MINUTE, wall_clock

CPU_STARTS = seed_where(lambda game: game.turn == 1, payoff=5)


def later_release(folder):
    """This server, but for one more field in the header of every game that it makes."""
    copy = shutil.copytree(Path(spite_server.__file__).parent, folder / "later" / "spite_server")
    for name, old, new in [
        ("sitting/changes.py", "    listed: bool = False\n", "    listed: bool = False\n    league: int = 0\n"),
        ("tables/tables.py", "new_seed())", "new_seed(), league=1)"),
    ]:
        source = (copy / name).read_text()
        assert old in source
        (copy / name).write_text(source.replace(old, new))
    return copy.parent


def test_a_game_of_a_later_kind_is_unharmed_stays_listed_and_goes_on_at_the_node_that_knows_it(start_node, tmp_path):
    clock = Clock(tmp_path)
    old, new = start_node(clock=clock), start_node(clock=clock, PYTHONPATH=later_release(tmp_path))
    player = Player(new)
    game = player.new_game(level="easy", seed=CPU_STARTS, rules={"payoff": 5}, turn_seconds=60)
    player.socket(game).my_turn()
    new.stop()

    with old.redis() as redis:
        stored = redis.lrange(f"spite:game:{game}", 0, -1)
        clock.advance(2 * MINUTE)
        until(lambda: "too new for this node" in old.output)
        here = player.at(old)
        assert here.refusal("GET", f"/api/games/{game}") == here.refusal("DELETE", "/api/me") == (503, "unavailable")
        assert here.close_code(game) == 1013
        here.get("/api/me")
        assert (redis.lrange(f"spite:game:{game}", 0, -1), redis.pttl(f"spite:game:{game}")) == (stored, -1)
        assert measured(old)["spite_faults_total damaged"] == 0

        new.start()
        until(lambda: redis.llen(f"spite:game:{game}") > len(stored))  # its duty, with nobody asking
    assert [each["id"] for each in player.get("/api/me")["games"]] == [game]
    assert player.socket(game).play_out()
    assert here.results(1)["past"][0]["id"] == game


@pytest.mark.parametrize(
    ("index", "old", "new", "status"),
    [
        (0, '"opponent":"friend"', '"opponent":"club"', 503),
        (0, '"payoff":20', '"payoff":20,"runs":true', 503),
        (0, '"payoff":20', '"payoff":99', 503),
        (0, "null]", '{"level":"oracle","version":1}]', 503),
        (0, "null]", '{"level":"hard","version":99}]', 503),
        (0, '"opponent"', '"contest":{"name":"cup"},"opponent"', 503),
        (1, '"join"', '"knock"', 503),
        (1, '"]', '",1,2,3]', 503),
        (1, '"]', '",{"loudly":true}]', 503),
        (0, '"opponent":"friend",', "", 410),
        (0, '"opponent":"friend"', '"opponent":7', 410),
        (1, "]", "", 410),
    ],
)
def test_an_unknown_word_is_too_new_and_only_nonsense_is_damaged(node, index, old, new, status):
    pair = Pair(node)
    with node.redis() as redis:
        entries = redis.lrange(f"spite:game:{pair.id}", 0, -1)
        assert old in entries[index]
        entries[index] = entries[index].replace(old, new)
        redis.rpush(f"spite:game:{pair.id}copy", *entries)
    assert pair.host.refusal("GET", f"/api/games/{pair.id}copy")[0] == status


def test_a_duty_of_a_later_kind_is_left_alone(start_node):
    node = start_node()
    with node.redis() as redis:
        redis.zadd("spite:duties", {"tournament:7": 0})
        until(lambda: "too new for this node" in node.output)
        assert redis.zscore("spite:duties", "tournament:7") <= wall_clock() + MINUTE


def test_a_new_field_is_left_out_at_its_default(node):
    game = Player(node).new_game(opponent="friend")
    with node.redis() as redis:
        assert json.loads(redis.lindex(f"spite:game:{game}", 0)[8:]).keys() == {
            "at",
            "opponent",
            "seats",
            "rules",
            "seed",
        }
