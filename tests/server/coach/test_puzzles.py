"""Puzzles, and what a player's reviews leave to practise."""

import json

from browser.deals import squandered
from rig.clients import Player, Visitor
from rig.waiting import at_once, until
from spite_engine import view
from spite_engine.puzzles import shipped, solution


def solving(puzzle):
    return {"line": [move.to_json() for move in solution(shipped()[puzzle["id"]].game)]}


def attempt(player, puzzle, body):
    return player.post(f"/api/puzzles/{puzzle['id']}/try", body)


def test_a_puzzle_is_a_view_in_which_it_is_your_turn_and_spoils_nothing(node):
    puzzle = Player(node).get("/api/puzzles/next")
    assert Visitor(node).get(f"/api/puzzles/{puzzle['id'].upper()}") == puzzle
    state, game = puzzle["state"], shipped()[puzzle["id"]].game
    assert (puzzle.keys(), state["you"], state["turn"]) == ({"id", "state", "rating"}, 0, 0)
    assert (state["centre"], state["players"][1]["hand"]) == (view(game, 0)["centre"], None)
    assert "??" not in json.dumps(puzzle)
    assert Visitor(node).refusal("GET", "/api/puzzles/nothing") == (404, "not_found")
    assert [Visitor(node).request("GET", f"/p/{each}").status_code for each in (puzzle["id"], "nothing")] == [200, 404]


def test_only_the_first_try_changes_the_rating_and_the_next_puzzle_is_another(node):
    player = Player(node)
    first = player.get("/api/puzzles/next")
    assert player.get("/api/puzzles/next") == first
    solved, again = (attempt(player, first, solving(first)) for _ in range(2))
    assert (solved["solved"], solved["solution"]) == (True, solving(first)["line"])
    assert solved["rating"] - 1000 == solved["rating_change"] > 0
    assert again == solved | {"rating_change": 0}

    second = player.get("/api/puzzles/next")
    failed = attempt(player, second, {"line": [{"from": "hand:0", "to": "side:0"}]})
    assert second["id"] != first["id"]
    assert not failed["solved"]
    assert failed["rating"] - solved["rating"] == failed["rating_change"] < 0
    assert attempt(player, second, solving(second))["rating"] == failed["rating"]
    progress = player.get("/api/me/progress")
    assert (progress["puzzles_solved"], progress["puzzle_rating"]["value"]) == (1, failed["rating"])


def test_two_tabs_that_try_at_once_change_the_rating_once(node, other_node):
    player = Player(node)
    puzzle = player.get("/api/puzzles/next")
    tries = at_once(*(lambda tab=tab: attempt(tab, puzzle, solving(puzzle)) for tab in (player, player.at(other_node))))
    assert sorted(bool(each["rating_change"]) for each in tries) == [False, True]


def test_an_illegal_line_is_refused_and_is_no_try(node):
    player = Player(node)
    puzzle = player.get("/api/puzzles/next")
    path = f"/api/puzzles/{puzzle['id']}/try"
    for line in [{"from": "payoff", "to": "centre:0"}], [{"from": "hand:9", "to": "moon"}], "all":
        assert player.refusal("POST", path, {"line": line}) == (400, "bad_request")
    assert attempt(player, puzzle, solving(puzzle))["rating_change"] > 0


def test_the_puzzles_follow_the_player_s_rating_and_their_own_follows_the_tries(timed_node):
    player, tried = Player(timed_node), []
    for _ in range(12):
        tried.append(player.get("/api/puzzles/next"))
        rating = attempt(player, tried[-1], solving(tried[-1]))["rating"]
    batch = player.get("/api/puzzles")
    assert batch["rating"] == rating > 1250
    assert len({each["id"] for each in tried + batch["puzzles"]}) == 32
    assert all(abs(each["rating"] - rating) < 200 for each in batch["puzzles"])
    assert player.get(f"/api/puzzles/{tried[-1]['id']}")["rating"] < tried[-1]["rating"]


def test_a_review_s_mistakes_come_back_until_each_is_played_well(node):
    pair = squandered(node)
    player, path = pair.guest, f"/api/games/{pair.id}"
    assert player.get("/api/me/progress")["practice"] == {"left": 0, "mastered": 0, "next": None}
    mistakes = until(lambda: player.post(f"{path}/review").get("mistakes"))
    progress = player.get("/api/me/progress")
    assert progress["commonest"]["kind"] == "missing"
    assert [each["cost"] >= sum(mistake["cost"] for mistake in mistakes) for each in progress["costs"]] == [True]
    assert progress["practice"]["left"] == len(mistakes) > 1

    def practise(way, *, practice=True):
        mistake = player.get("/api/me/progress")["practice"]["next"]["mistake"]
        player.post(f"{path}/try", {"move": mistake["move"], "line": mistake[way], "practice": practice})
        return mistake["move"]

    failed = practise("played")
    practise("better", practice=False)
    order = [practise("better") for _ in mistakes]
    assert (order[-1], sorted(order)) == (failed, sorted(each["move"] for each in mistakes))
    player.post(f"{path}/review")
    assert player.get("/api/me/progress")["practice"] == {"left": 0, "mastered": len(mistakes), "next": None}
