"""A player's results, a second device, and being erased."""

from rig.clients import Pair, Player, Visitor, both_move
from rig.databases import all_rows
from rig.days import settle
from rig.waiting import until
from spite_engine import verify
from spite_server.runtime.clock import MINUTE


def test_results_are_counted_by_kind_of_opponent_but_not_for_a_known_deal(node):
    pair = Pair(node)
    player = pair.host
    both_move(*pair.sockets)
    pair.sockets[1].act("resign")
    player.results(1)
    for total, body in enumerate([{"level": "hard"}, {"seed": "known"}], start=2):
        player.socket(player.new_game(**body)).act("resign")
        answer = player.results(total)

    assert answer["tallies"]["friend"] == {"win": 1, "loss": 0, "draw": 0}
    assert answer["tallies"]["cpu"] == {"win": 0, "loss": 1, "draw": 0}
    assert [(game["outcome"], game["reason"], game["opponent"]) for game in answer["past"][1:]] == [
        ("loss", "resign", {"name": "CPU", "cpu": "hard"}),
        ("win", "resign", {"name": "Baraka", "cpu": None}),
    ]
    assert [game["counted"] for game in answer["past"]] == [False, True, True]
    assert player.refusal("GET", "/api/me/results?page=2") == (404, "no_such_page")


def test_a_link_lets_one_more_device_in_once(node, other_node):
    player = Player(node)
    link = player.post("/api/me/links")
    assert link["url"] == f"{node.url}/link#{link['code']}"

    response = Visitor(other_node).request("POST", "/api/tokens", {"code": link["code"]})
    token = response.cookies["spite_token"]
    assert token != player.token
    assert Visitor(node, token).get("/api/me") == player.get("/api/me")
    for code in (link["code"], "made up"):
        assert Visitor(node).refusal("POST", "/api/tokens", {"code": code}) == (410, "link_expired")


def test_a_link_expires(timed_node, clock):
    code = Player(timed_node).post("/api/me/links")["code"]
    clock.advance(10 * MINUTE)
    assert Visitor(timed_node).refusal("POST", "/api/tokens", {"code": code}) == (410, "link_expired")


def test_erasing_removes_name_tokens_and_board_entries_and_leaves_the_opponent_s_records_whole(timed_node, clock):
    day = settle(timed_node, clock.now())
    pair = Pair(timed_node)
    leaver = pair.host
    second_device = Visitor(timed_node, leaver.post("/api/tokens", leaver.post("/api/me/links"))["token"])
    unused_link = leaver.post("/api/me/links")
    leaver.socket(leaver.post("/api/daily")["id"]).act("resign")
    leaver.new_game(opponent="anyone")
    leaver.results(1)

    assert leaver.request("DELETE", "/api/me").headers["set-cookie"].startswith('spite_token="";')

    assert leaver.refusal("GET", "/api/me")[0] == second_device.refusal("GET", "/api/me")[0] == 401
    assert Visitor(timed_node).refusal("POST", "/api/tokens", unused_link)[0] == 410
    assert pair.guest.results(1)["past"][0]["opponent"]["name"] == "Former player"
    record = pair.guest.get(f"/api/games/{pair.id}/record")
    assert (record["players"][0]["name"], verify(record).result) == ("Former player", (1, "resign"))
    assert pair.guest.get(f"/api/daily/{day}")["entries"] == []
    with timed_node.redis() as redis:
        until(lambda: not redis.keys(f"*{leaver.id}*"))
    assert [table for table, rows in all_rows(timed_node).items() if "Amani" in str(rows)] == []
    assert len(all_rows(timed_node)["devices"]) == 1
