"""Games that were played on a device, and are handed in as records."""

import json
from functools import cache
from pathlib import Path

import pytest

from rig.clients import Player, Visitor
from rig.rooms import Room
from rig.waiting import at_once, until
from spite_engine import LEVELS, Rules, deal, play, record, view
from spite_engine.agents import find_level
from spite_engine.rules import forfeit

PERSON, CPU = {"name": "Ruth", "cpu": None}, {"name": "CPU", "cpu": "medium", "cpu_version": 1}
TWO = PERSON, {"name": "Amina", "cpu": None}


@cache
def played(seed="device", payoff=5):
    game = deal(seed, Rules(payoff=payoff))
    while not game.result:
        level = find_level("medium", 1) if game.turn else LEVELS["hard"]
        game, _ = play(game, *level.choose(view(game, game.turn)))
    return game


def record_of(players=(PERSON, CPU), **terms):
    return record(played(**terms), players=players)


def test_a_game_is_in_the_results_with_its_replay_and_review_and_changes_no_rating(node):
    player, game = Player(node), played(payoff=20)
    answer = player.request("POST", "/api/records", {"record": record_of(payoff=20), "at": 1_700_000_000_000})
    game_id, results = answer.json()["id"], player.results(1)
    told = {name: results["past"][0][name] for name in ("id", "on_device", "outcome", "at", "kind")}
    outcome = "win" if game.result.winner == 0 else "loss"
    assert answer.status_code == 201
    assert told == {"id": game_id, "on_device": True, "outcome": outcome, "at": 1_700_000_000_000, "kind": "cpu"}
    assert (results["cpu_rating"], results["rating"]) == (None, None)
    assert len(player.get(f"/api/games/{game_id}/replay")["moves"]) == len(game.moves)
    assert player.get(f"/api/games/{game_id}/record")["moves"] == record_of(payoff=20)["moves"]
    short = player.post("/api/records", {"record": record_of()})["id"]
    assert until(lambda: player.post(f"/api/games/{short}/review").get("chances"))


def test_the_same_game_from_two_tabs_at_once_and_saved_another_way_counts_once(node, other_node):
    player, asked = Player(node), {"record": record_of()}
    tabs = [player, player.at(other_node)] * 2
    ids = at_once(*(lambda tab=tab: tab.post("/api/records", asked)["id"] for tab in tabs))
    resaved = "\ufeff" + json.dumps({"record": record_of() | {"id": "other"}}, indent=3, sort_keys=True)
    ids.append(player.request("POST", "/api/records", content=resaved.encode()).json()["id"])
    assert len(set(ids)) == 1
    assert player.get("/api/me/results")["total"] == 1
    assert Player(node).post("/api/records", asked)["id"] != ids[0]


def test_a_room_s_game_counts_once_whichever_member_hands_it_in(node):
    room = Room([node])
    guest = room.host.post(f"{room.path}/members", {"name": "Bibi"})["id"]
    asked = {"record": record_of(TWO), "room": room.id, "members": [guest, room.host.id]}
    assert len({member.post("/api/records", asked)["id"] for member in (*room.members, room.host)}) == 1
    winner = played().result.winner
    assert [wins for _, _, wins in room.score(1)] == [winner == 1, 0, winner == 0]


def test_the_game_of_someone_who_was_removed_from_the_room_meanwhile_is_kept_as_their_own(node):
    room = Room([node])
    amani, baraka = room.members
    amani.call("DELETE", f"{room.path}/members/{baraka.id}")
    baraka.post("/api/records", {"record": record_of(TWO), "room": room.id, "members": [amani.id, baraka.id]})
    assert baraka.results(1)["past"][0]["outcome"] == ("win" if played().result.winner == 1 else "loss")
    assert (room.view()["played"], amani.get("/api/me/results")["total"]) == (0, 0)


def test_a_game_counts_once_though_its_first_sender_is_erased_or_its_second_removed(node):
    room = Room([node], ("Amani", "Baraka", "Chiku"))
    amani, baraka, chiku = room.members
    asked = {"record": record_of(TWO), "room": room.id, "members": [amani.id, baraka.id]}
    first = chiku.post("/api/records", asked)
    chiku.call("DELETE", "/api/me")
    assert amani.post("/api/records", asked) == first
    amani.call("DELETE", f"{room.path}/members/{baraka.id}")
    assert baraka.post("/api/records", asked) == first
    assert [room.view()["played"], *(each.get("/api/me/results")["total"] for each in (amani, baraka))] == [1, 1, 1]


def test_a_game_that_was_played_on_this_server_is_not_counted_again(node):
    room = Room([node], rules={"payoff": 5})
    game_id = room.play()["id"]
    room.score(1)
    asked = {"record": room.host.get(f"/api/games/{game_id}/record"), "members": [each.id for each in room.members]}
    assert room.host.post("/api/records", asked | {"room": room.id}) == {"id": game_id}
    assert room.view()["played"] == 1


def test_a_guest_s_game_goes_to_whoever_they_have_been_merged_into_meanwhile(node):
    room = Room([node])
    amani, baraka = room.members
    first, second = (amani.post(f"{room.path}/members", {"name": name})["id"] for name in ("Bibi", "Gran"))
    amani.post(f"{room.path}/members/{first}/merge", {"into": second})
    amani.post(f"{room.path}/members/{second}/merge", {"into": baraka.id})
    game = amani.post("/api/records", {"record": record_of(TWO), "room": room.id, "members": [amani.id, first]})
    assert [seat["player"] for seat in amani.get(f"{room.path}/past")["past"][0]["players"]] == [amani.id, baraka.id]
    assert baraka.results(1)["past"][0]["id"] == game["id"]


def test_the_book_shows_who_handed_a_game_in_and_they_may_strike_it(node):
    room = Room([node])
    amani, baraka = room.members
    baraka.post("/api/records", {"record": record_of(TWO), "room": room.id, "members": [amani.id, baraka.id]})
    copy = amani.post("/api/rooms/import", amani.get(f"{room.path}/export"))["id"]
    (own,), (copied,) = baraka.get(f"{room.path}/past")["past"], amani.get(f"/api/rooms/{copy}/past")["past"]
    assert (own["can"], own["replay"]) == (["strike"], True)
    for result in own, copied:
        assert (result["on_device"], result["written_by"]["name"], "by_hand" in result) == (True, "Baraka", False)


def test_the_lender_s_line_follows_the_guests_when_they_are_merged(node):
    room = Room([node])
    amani, baraka = room.members
    guests = [amani.post(f"{room.path}/members", {"name": name})["id"] for name in ("Bibi", "Gran")]
    amani.post("/api/records", {"record": record_of(TWO), "room": room.id, "members": guests})
    amani.post(f"{room.path}/members/{guests[0]}/merge", {"into": baraka.id})
    assert amani.results(1)["past"][0]["side"]["name"] == "Baraka"

    amani.post(f"{room.path}/members/{guests[1]}/merge", {"into": amani.id})
    results = amani.get("/api/me/results")
    (line,) = results["past"]
    assert (results["total"], line["counted"], line["opponent"]["name"], "side" in line) == (1, True, "Baraka", False)
    assert line["outcome"] == ("win" if played().result.winner == 1 else "loss")


@pytest.mark.parametrize("at", [0, 1, 2**50])
def test_a_game_from_a_device_whose_clock_is_absurd_ended_now(timed_node, clock, at):
    player, before = Player(timed_node), clock.now()
    player.post("/api/records", {"record": record_of(), "at": at})
    assert before <= player.results(1)["past"][0]["at"] <= clock.now()


def test_nobody_hands_in_a_game_for_a_room_that_they_were_never_in(node):
    room = Room([node])
    asked = {"record": record_of(TWO), "room": room.id, "members": [each.id for each in room.members]}
    assert Player(node).refusal("POST", "/api/records", asked)[0] == 403
    assert Visitor(node).refusal("POST", "/api/records", asked)[0] == 401
    assert room.view()["played"] == 0


def test_a_record_that_an_earlier_release_wrote_is_accepted(node):
    lines = (Path(__file__).parents[2] / "engine/released-records.jsonl").read_text().splitlines()
    for old in (json.loads(line)["record"] for line in lines):
        player, asked = Player(node), old | {"players": [PERSON, *old["players"][1:]]}
        assert player.post("/api/records", {"record": asked})["id"] == player.results(1)["past"][0]["id"]


def changed(**changes):
    return {"record": record_of() | changes}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (lambda: changed(moves=[{"from": "payoff", "to": "side:0"}]), "move 1"),
        (lambda: {"record": record_of((PERSON, CPU | {"cpu": "easy"}), payoff=20)}, "easy (version 1) plays"),
        (lambda: changed(players=[PERSON, CPU | {"cpu_version": 99}]), "cannot check"),
        (lambda: changed(players=[PERSON, {"name": "CPU", "cpu": "expert"}]), "cannot check"),
        (lambda: changed(moves=record_of()["moves"][:-1]), "not over"),
        (lambda: changed(seed="another"), "deal_hash"),
        (lambda: {"record": record(forfeit(deal("x" * 129), 0, "resign"), players=TWO)}, "128 characters"),
        (lambda: changed(format=99), "format 99"),
        (lambda: {"record": record(forfeit(deal("a"), 1, "resign"), players=[PERSON, CPU])}, "CPU gave up"),
        (lambda: changed() | {"seat": 1}, "seat"),
        (lambda: changed() | {"room": "abc"}, "go together"),
    ],
)
def test_a_record_that_does_not_hold_is_refused_with_the_cause(node, asked, cause):
    player = Player(node)
    answer = player.request("POST", "/api/records", asked())
    assert (answer.status_code, player.get("/api/me/results")["total"]) == (400, 0)
    assert cause in answer.json()["error"]["message"]


def test_a_record_may_be_larger_than_other_bodies_up_to_its_own_limit(node):
    player = Player(node)
    assert player.post("/api/records", changed(note="x" * 200_000))
    assert player.refusal("POST", "/api/records", changed(note="x" * 270_000)) == (413, "too_large")
