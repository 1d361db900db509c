import math
import re
from pathlib import Path

import pytest

from rig.clients import Player
from rig.waiting import until
from spite_engine import LEVELS
from spite_server.ratings.cpu import LEVEL_RATINGS, NEW, after_game, cpu_rating_view
from spite_server.runtime.clock import DAY


def resigned(player, hint=False, **body):
    game = player.new_game(opponent="cpu", **body)
    socket = player.socket(game)
    socket.my_turn()
    if hint:
        player.post(f"/api/games/{game}/hint")
        socket.next("stakes", cpu_rating=False)
    socket.act("resign")
    return until(lambda: next((each for each in player.get("/api/me/results")["past"] if each["id"] == game), None))


def test_the_levels_are_as_far_apart_as_the_measured_ladder_has_them():
    figures = (Path(__file__).parents[3] / "docs/figures.md").read_text()
    steps = re.findall(r"^\| `(\w+)` against `(\w+)` \| ([\d.]+)% \|", figures, re.MULTILINE)
    assert list(LEVEL_RATINGS) == list(LEVELS) == ["easy", *(higher for higher, _, _ in steps)]
    for higher, lower, score in steps:
        gap = 400 * math.log10(float(score) / (100 - float(score)))
        assert LEVEL_RATINGS[higher] - LEVEL_RATINGS[lower] == pytest.approx(gap, abs=5)


def test_a_rating_settles_where_the_results_put_it():
    elo = NEW
    for score in [1, 0] * 100:
        elo = after_game(elo, "hard", score, 0)
    assert elo.value == pytest.approx(LEVEL_RATINGS["hard"], abs=15)
    assert cpu_rating_view(elo)["level"] == "hard"


def test_standard_games_count_apart_from_the_strangers_rating_and_by_level(node):
    player = Player(node)
    assert [resigned(player, level=level)["cpu_rating_change"] for level in ("easy", "expert")] == [-64, -4]
    results = player.results(2)
    assert results["cpu_rating"] == {"value": 1232, "games": 2, "provisional": True, "level": "easy"}
    assert [point["value"] for point in results["cpu_rating_history"]] == [1300, 1236, 1232]
    assert (results["rating"], results["rating_history"]) == (None, [])
    assert [tally["loss"] for tally in results["levels"].values()] == [1, 0, 0, 1]


def test_a_hint_a_known_deal_or_house_rules_keep_a_game_out_of_it(node):
    player = Player(node)
    games = [resigned(player, hint=True), resigned(player, seed="known"), resigned(player, rules={"payoff": 10})]
    assert [(game.get("hinted"), game.get("cpu_rating_change")) for game in games] == [
        (True, None),
        *[(None, None)] * 2,
    ]
    results = player.results(3)
    assert (results["cpu_rating"], results["levels"]["medium"]["loss"]) == (None, 2)


def test_a_forgotten_game_costs_no_points(timed_node, clock):
    player = Player(timed_node)
    player.socket(player.new_game(opponent="cpu")).my_turn()
    clock.advance(31 * DAY)
    results = player.results(1)
    assert (results["past"][0]["reason"], results["cpu_rating"]) == ("abandon", None)
