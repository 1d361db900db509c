"""Club evenings."""

import csv
import io
import json
from functools import partial

from rig.clients import News, Player, Visitor, play_on
from rig.rooms import Club, Room, RoomNews
from rig.waiting import at_once, until
from spite_engine import points, verify
from spite_server.runtime.clock import MINUTE


def seated(evening):
    return {who for table in evening["tables"] for who in table["players"]}


def test_those_present_take_part_and_only_the_host_runs_it(node, other_node):
    room = Room([node, other_node], "ABCD", rules={"seats": 4, "partners": True, "payoff": 30}, turn_seconds=86400)
    path, asked = f"{room.path}/evening", {"rounds": 2, "minutes": 20}
    assert (room.host.refusal("GET", path), room.host.refusal("POST", path, asked)) == (
        (404, "not_found"),
        (400, "bad_request"),
    )
    assert room.host.refusal("POST", path, asked | {"players": [room.host.id, Player(node).id]}) == (400, "bad_request")
    waiting = room.deal(room.host)
    present = [RoomNews(member, room.id) for member in room.members[1:]]
    present[0].until(lambda view: sum(member["here"] for member in view["members"]) == 3)

    hosts = [room.host.at(each) for each in (node, other_node)]
    answers = at_once(*(partial(host.request, "POST", path, asked) for host in hosts))
    assert sorted(answer.status_code for answer in answers) == [201, 409]
    evening = room.host.get(path)
    assert room.host.state(waiting)["status"] == "over"
    assert seated(evening) == {None, *(member.id for member in room.members[1:])}
    assert present[0].until(lambda view: view["evening"])["evening"]["tables"] == evening["tables"]
    (game,) = News(room.members[1]).first["games"]
    assert (game["evening"], len(game["players"]), game["turn_seconds"]) == (1, 2, None)
    for method, end in ("POST", ""), ("POST", "/next"), ("POST", "/time"), ("DELETE", "/time"), ("DELETE", ""):
        assert room.members[1].refusal(method, path + end, asked) == (403, "forbidden")
    assert Player(node).refusal("GET", path) == (403, "forbidden")


def test_a_round_has_one_deal_of_which_nothing_leaves_a_table_until_the_round_ends(node):
    club = Club([node], "ABCD")
    first, second = club.evening()["tables"]
    early, late = club.sockets(first), club.sockets(second)
    assert early[0].state["players"][0]["hand"] == late[0].state["players"][0]["hand"]
    early[1].act("resign")
    until(lambda: club.evening()["tables"][0]["result"])

    done = club.by_id[first["players"][1]]
    for asker, game in (
        (done, second["game"]),
        (club.by_id[second["players"][0]], first["game"]),
        (Visitor(node), first["game"]),
    ):
        assert {asker.refusal("GET", f"/api/games/{game}{end}") for end in ("", "/log", "/replay")} == {
            (403, "forbidden")
        }
        assert (asker.close_code(game), asker.refusal("GET", f"/api/games/{game}/record")) == (
            4403,
            (409, "round_open"),
        )
    assert done.refusal("GET", f"/api/games/{first['game']}/record") == (409, "round_open")
    replay = done.get(f"/api/games/{first['game']}/replay")
    assert [each["hand"] is None for each in replay["state"]["players"]] == [True, False]
    assert club.host.refusal("POST", f"{club.evening_path}/next") == (409, "round_open")
    told = json.dumps([club.view(), club.evening(), replay])

    late[0].act("resign")
    club.evening("between")
    (seed,) = {done.get(f"/api/games/{table['game']}/record")["seed"] for table in (first, second)}
    assert seed not in told
    again = club.host.post(f"{club.evening_path}/next")["tables"][0]
    assert club.sockets(again)[0].state["deal_hash"] != early[0].state["deal_hash"]
    assert Visitor(node).state(first["game"])["result"]


def test_at_the_bell_each_game_ends_after_the_turn_in_hand_and_the_smaller_pile_wins(timed_nodes, clock):
    club = Club(timed_nodes, "ABCD", rules={"payoff": 20})
    playing, stalled = map(club.sockets, club.evening()["tables"])

    def left(state):
        return [player["payoff"]["count"] for player in state["players"]]

    play_on(*playing, until=lambda state: len(set(left(state))) > 1)
    ends_at = club.evening()["ends_at"]
    assert club.host.post(f"{club.evening_path}/time", {"minutes": 5})["ends_at"] == ends_at + 5 * MINUTE
    clock.set(ends_at + 5 * MINUTE)
    for socket in playing + stalled:
        assert not socket.until(lambda state: state.get("last_turn"))["result"]
    assert club.host.refusal("POST", f"{club.evening_path}/time", {"minutes": 5}) == (409, "evening_over")

    mover = playing[playing[0].state["turn"]]
    mover.move("hand:0", "side:0")
    winner = left(mover.state).index(min(left(mover.state)))
    assert mover.state["result"] == {"winner": winner, "reason": "time"}
    assert club.evening()["status"] == "last_turns"
    clock.advance(MINUTE)
    evening = club.evening("between")
    assert stalled[0].until(lambda state: state["result"])["result"] == {"winner": None, "reason": "time"}
    game = verify(club.host.get(f"/api/games/{mover.state['id']}/record"))
    best, *others = evening["standings"]
    assert (best["id"], best["wins"], best["points"]) == (
        evening["tables"][0]["players"][winner],
        1,
        points(game, winner),
    )
    assert {(each["wins"], each["points"]) for each in others} == {(0.5, 0), (0, 0)}
    assert [each["wins"] for each in others] == [0.5, 0.5, 0]
    sheet = club.host.request("GET", f"{club.path}/evenings/1/standings.csv?separator=%3B").text
    assert ";0,5;0\r\n" in sheet


def test_a_late_comer_is_paired_from_the_next_round_and_one_who_has_left_is_not(node):
    club = Club([node], "ABC", rounds=3)
    late = Player(node, "Late")
    late.post(f"{club.path}/join")
    assert late.id not in seated(club.concede_round())
    club.members[1].call("DELETE", "/api/me")
    evening = club.host.post(f"{club.evening_path}/next")
    assert seated(evening) == {club.host.id, club.members[2].id, late.id, None}
    assert "B" not in [each["name"] for each in evening["standings"]]

    assert club.host.call("DELETE", club.evening_path)["rounds"] == 2
    club.by_id[late.id] = late
    assert club.concede_round()["status"] == "over"
    assert club.host.refusal("POST", f"{club.evening_path}/next") == (409, "evening_over")


def test_standings_wait_for_a_game_that_was_not_booked_at_a_restart_and_a_lost_table_is_made_again(start_node):
    node = start_node()
    club = Club([node], "ABCDEF")
    done, unbooked, lost = club.evening()["tables"]
    club.sockets(done)[0].act("resign")
    until(lambda: club.evening()["tables"][0]["result"])
    with node.redis() as redis:
        node.kill()
        redis.rpush(f"spite:game:{unbooked['game']}", 'ffffffff[1,1,null,"forfeit","resign"]')
        redis.delete(f"spite:game:{lost['game']}")
        redis.zadd("spite:duties", {unbooked["game"]: 0, f"round:{club.id}": 0})
        start_node()
        node.start()
        until(lambda: redis.exists(f"spite:game:{lost['game']}") and club.evening()["tables"][1]["result"])
    assert club.evening()["status"] == "playing"
    club.sockets(lost)[0].act("resign")
    assert [(each["wins"], each["points"]) for each in club.evening("between")["standings"]] == [(1, 5)] * 3 + [
        (0, 0)
    ] * 3


def test_past_evenings_are_kept_and_their_standings_open_in_a_spreadsheet_with_names_as_text(node):
    club = Club([node], ["=1+1", 'Zoë, "Z"', "007", "a;@b"], rounds=1)
    first = club.concede_round()
    club.host.post(club.evening_path, {"rounds": 1, "minutes": 5, "players": list(club.by_id)})
    assert (club.members[1].get(f"{club.path}/evenings/1"), club.evening()["number"]) == (first, 2)
    answer = club.members[1].request("GET", f"{club.path}/evenings/1/standings.csv")
    assert (answer.content[:3], answer.headers["content-type"]) == (b"\xef\xbb\xbf", "text/csv; charset=utf-8")
    head, *rows = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert (head, [row[0] for row in rows]) == (["Place", "Name", "Wins", "Points"], ["1", "1", "3", "3"])
    assert {row[1] for row in rows} == {"'=1+1", 'Zoë, "Z"', "'007", "a;'@b"}
    assert "Nafasi,Jina," in club.host.request("GET", f"{club.path}/evenings/1/standings.csv?lang=sw").text
    assert club.host.refusal("GET", f"{club.path}/evenings/x") == (404, "not_found")


def test_a_round_cannot_be_made_longer_without_end(node):
    club = Club([node], "AB")
    club.host.post(f"{club.evening_path}/time", {"minutes": 180})
    assert club.host.refusal("POST", f"{club.evening_path}/time", {"minutes": 180}) == (400, "bad_request")


def test_someone_who_has_left_is_marked_and_a_game_against_the_cpu_is_the_evening_s(node):
    club = Club([node], "ABC")
    (alone,) = (
        club.by_id[who]
        for each in club.concede_round()["tables"]
        if None in each["players"]
        for who in each["players"]
        if who
    )
    results = alone.results(1)
    assert (results["past"][0]["kind"], results["tallies"]["evening"]["loss"]) == ("evening", 1)
    club.host.call("DELETE", f"{club.path}/members/{club.members[1].id}")
    assert [each["name"] for each in club.evening()["standings"] if each.get("left")] == ["B"]
    assert ",B (left)," in club.host.request("GET", f"{club.path}/evenings/1/standings.csv").text


def test_when_the_host_has_gone_silent_any_member_starts_the_next_round(timed_node, clock):
    club = Club([timed_node], "ABC")
    member, path = club.members[1], f"{club.evening_path}/next"
    assert not club.concede_round()["host_away"]
    assert member.refusal("POST", path) == (403, "forbidden")
    clock.advance(MINUTE)
    assert member.get(club.evening_path)["host_away"]
    assert seated(member.post(path)) == {member.id, club.members[2].id}


def test_no_game_is_left_beside_a_round_whoever_presses_deal_just_then(node, other_node):
    club = Club([node, other_node], "ABCD", rounds=9)
    deals = [partial(member.request, "POST", f"{club.path}/games") for member in club.members[1:]]
    for _ in range(8):
        club.concede_round()
        at_once(*deals, partial(club.host.post, f"{club.evening_path}/next"))
        assert [game.get("evening") for game in club.view()["games"]] == [1, 1]
    late = Player(node)
    late.post(f"{club.path}/join")
    assert late.refusal("POST", f"{club.path}/games") == (409, "round_open")
    assert club.view()["played"] == 16
