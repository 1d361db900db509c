"""What is kept, for how long, and through what."""

import pytest

from rig.clients import Pair, Player, Visitor
from rig.databases import all_rows
from rig.days import settle
from rig.ledgers import add_results
from rig.nodes import Clock
from rig.rooms import Club, Room
from rig.waiting import until
from spite_server.runtime.clock import DAY

pytestmark = pytest.mark.both_databases


def test_after_three_years_and_an_empty_redis_a_couple_s_printed_code_finds_all(start_node, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    room, passer_by, regular = Room([node], rules={"payoff": 5}), Player(node), Player(node)
    first = room.play()
    score, code = room.score(1), room.host.post("/api/me/recovery")["code"]
    loner = Player(node)
    own_code, in_play = loner.post("/api/me/recovery")["code"], room.deal()
    clock.advance(800 * DAY)
    regular.get("/api/me")
    until(lambda: passer_by.id not in str(all_rows(node)["players"]))
    node.stop()
    with node.redis() as redis:
        redis.flushall()
    clock.advance(300 * DAY)
    assert "games that were in play are lost" in node.start().output
    assert node.spite("admin", "compact").returncode == 0

    back = Visitor(node, Visitor(node).post("/api/tokens", {"code": code})["token"])
    me = back.get("/api/me")
    assert ([each["id"] for each in me["rooms"]], me["games"], room.score(1)) == ([room.id], [], score)
    assert back.get(f"/api/games/{first['id']}/replay")["result"] == first["result"]
    assert room.view(room.members[1])["games"] == []  # who has no code, and has been away all that time
    assert room.deal() != in_play
    assert Visitor(node).post("/api/tokens", {"code": own_code})["id"] == loner.id
    assert passer_by.refusal("GET", "/api/me") == (401, "unauthorized")


def test_a_redis_that_is_emptied_under_a_running_server_costs_only_the_games_in_play(start_node, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    settle(node, clock.now())
    club = Club([node], "AB")
    daily, (table,) = club.host.post("/api/daily"), club.evening()["tables"]
    with node.redis() as redis:
        redis.flushall()
        until(lambda: "games that were in play are lost" in node.output)
        until(lambda: redis.exists(f"spite:game:{table['game']}", "spite:database") == 2)
    assert club.host.post("/api/daily") == daily
    assert club.host.state(daily["id"])["status"] == "playing"
    assert club.concede_round()["standings"][0]["wins"] == 1


@pytest.mark.slow
def test_the_201st_result_and_the_61st_evening_open(start_node):
    node = start_node()
    club = Club([node], "AB", rounds=1)
    first = club.concede_round()
    add_results(node, club, 200)
    for _ in range(60):
        club.host.post(club.evening_path, {"rounds": 1, "minutes": 5, "players": list(club.by_id)})
        club.concede_round()
    assert club.host.get(f"{club.path}/evenings/1") == first
    last = club.host.get(f"{club.path}/past?page=6")
    assert (last["total"], last["past"][-1]["id"]) == (261, first["tables"][0]["game"])


def test_a_former_member_keeps_their_place_and_score_and_a_closed_room_leaves_nothing(start_node):
    node = start_node()
    club = Club([node], "ABC", rounds=1)
    club.concede_round()
    score, (host, leaver, removed) = club.score(2), club.members
    host.call("PATCH", club.path, {"locked": True})
    leaver.call("DELETE", f"{club.path}/members/{leaver.id}")
    host.call("DELETE", f"{club.path}/members/{removed.id}")
    assert removed.refusal("POST", f"{club.path}/join") == (403, "forbidden")
    host.call("DELETE", f"{club.path}/removed/{removed.id}")
    for member in removed, leaver:
        member.post(f"{club.path}/join")
    assert (club.score(2), [each["name"] for each in club.view()["members"]]) == (score, list("ABC"))

    host.post(f"{club.path}/notes", {"text": "Goodbye"})
    assert node.spite("admin", "room", "close", club.id).returncode == 0
    assert [table for table, rows in all_rows(node).items() if club.id in str(rows)] == []


def test_a_redis_that_belongs_to_another_database_is_refused(start_node, new_database):
    node = start_node()
    Pair(node)
    (line,) = node.spite("serve", DATABASE_URL=new_database()).stderr.splitlines()
    assert "belongs to another database" in line
