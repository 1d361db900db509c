"""Recovery codes, and the devices that are signed in."""

import re
import secrets

import pytest

from rig.clients import News, Player, Visitor, close_code
from rig.databases import all_rows
from rig.rooms import Room

IPAD = "Mozilla/5.0 (iPad; CPU OS 15_4 like Mac OS X) AppleWebKit/605.1.15 Version/15.4 Mobile/15E148 Safari/604.1"


def redeem(node, code, headers=None):
    return Visitor(node, Visitor(node).request("POST", "/api/tokens", {"code": code}, headers).json()["token"])


def test_a_recovery_code_brings_back_the_player_and_their_rooms_until_it_is_replaced(node, other_node):
    room = Room([node])
    assert room.host.get("/api/me")["recovery"] == "none"
    room.concede(1)
    room.score(1)
    assert room.host.get("/api/me")["recovery"] == "advised"
    made = room.host.post("/api/me/recovery")
    code = made["code"]
    assert re.fullmatch(r"\w{4}(-\w{4}){4}", code)
    assert (made["url"].endswith(f"/link#{code}"), made["qr"].startswith("data:image/svg+xml")) == (True, True)
    for typed in code, f" {code.lower().replace('-', ' ')}\n":
        me = redeem(other_node, typed).get("/api/me")
        assert (me["id"], me["rooms"][0]["leaders"][0]["points"], me["recovery"]) == (room.host.id, 5, "made")

    assert code not in str(all_rows(node))
    newer = room.host.post("/api/me/recovery")["code"]
    assert Visitor(node).refusal("POST", "/api/tokens", {"code": code}) == (410, "link_expired")
    redeem(node, newer).call("DELETE", "/api/me")
    assert Visitor(node).refusal("POST", "/api/tokens", {"code": newer}) == (410, "link_expired")


def test_guessing_is_limited_and_right_codes_do_not_count(start_node):
    node = start_node(SPITE_RATE_LIMITS="on", SPITE_LIMITS_TIMES=0.1)
    code = Player(node).post("/api/me/recovery")["code"]
    for _ in range(10):
        redeem(node, code)
    guesses = [
        Visitor(node).refusal("POST", path, {"code": "A" * 20})[0]
        for path in ["/api/tokens", "/api/tokens/preview"] * 4
    ]
    assert guesses == [410] * 6 + [429] * 2
    assert Visitor(node).refusal("POST", "/api/tokens", {"code": code}) == (429, "rate_limited")


def test_a_player_sees_their_devices_and_signs_the_others_out_at_once(node, other_node):
    first = Player(node)
    tablet = redeem(other_node, first.post("/api/me/links")["code"], {"User-Agent": IPAD})
    assert [(each["name"], each["this"]) for each in first.get("/api/me/devices")["devices"]] == [
        (None, True),
        ("iPad, Safari", False),
    ]
    game = first.new_game()
    kept, lost = first.socket(game), [tablet.socket(game), News(tablet)]
    first.call("DELETE", "/api/me/devices")
    assert [close_code(each.connection) for each in lost] == [4401, 4401]
    assert tablet.refusal("GET", "/api/me") == (401, "unauthorized")
    assert (kept.sync() >= 0, len(first.get("/api/me/devices")["devices"])) == (True, 1)


def test_past_50_devices_the_one_that_has_lain_longest_is_signed_out(node):
    first = Player(node)
    code = first.post("/api/me/recovery")["code"]
    latest = [redeem(node, code) for _ in range(50)][-1]
    assert (first.refusal("GET", "/api/me")[0], len(latest.get("/api/me/devices")["devices"])) == (401, 50)


def as_browser(node, key, token=None, player=None):
    cookie = f"spite_browser={key}" + f"; spite_token={token}" * bool(token)
    return {"Origin": node.url, "Cookie": cookie} | ({"Spite-Player": player} if player else {})


@pytest.mark.parametrize("way", ["links", "recovery"])
@pytest.mark.parametrize("how", ["came in by", "made"])
def test_a_device_that_is_signed_out_stays_out_whatever_code_it_has_seen(node, way, how):
    owner, browser = Player(node), as_browser(node, secrets.token_hex(16))
    code = owner.post(f"/api/me/{way if how == 'came in by' else 'links'}")["code"]
    other = redeem(node, code, browser)
    if how == "made":
        code = other.post(f"/api/me/{way}")["code"]
    assert owner.call("DELETE", "/api/me/devices") == ({"recovery_ended": True} if way == "recovery" else {})
    assert Visitor(node).refusal("POST", "/api/tokens", {"code": code}, headers=browser) == (410, "link_expired")
    assert redeem(node, owner.post("/api/me/links")["code"]).get("/api/me")["id"] == owner.id


def test_a_recovery_code_that_only_the_owner_has_seen_outlasts_a_signing_out(node):
    owner = Player(node)
    code = owner.post("/api/me/recovery")["code"]
    redeem(node, owner.post("/api/me/links")["code"])
    owner.call("DELETE", "/api/me/devices")
    assert redeem(node, code).get("/api/me")["id"] == owner.id


def test_the_browser_that_made_a_player_is_not_given_them_again_once_it_is_signed_out(node):
    browser = as_browser(node, secrets.token_hex(16))
    made = Visitor(node).request("POST", "/api/players", headers=browser).json()
    redeem(node, Visitor(node, made["token"]).post("/api/me/links")["code"]).call("DELETE", "/api/me/devices")
    assert Visitor(node).request("POST", "/api/players", headers=browser).json()["id"] != made["id"]


def recover(twin, code):
    browser = as_browser(twin.node, secrets.token_hex(16), twin.token, twin.id)
    preview = Visitor(twin.node).request("POST", "/api/tokens/preview", {"code": code}, browser).json()
    return redeem(twin.node, code, browser), preview.get("merges", False)


def test_a_wiped_browser_that_came_back_as_someone_new_becomes_one_player_again(node):
    room = Room([node])
    room.concede(0)
    room.score(1)
    code, twin = room.members[1].post("/api/me/recovery")["code"], Player(node, "New")
    twin.post(f"{room.path}/join")
    old, room.members[1] = room.members[1], twin
    room.concede(0)
    room.score(2)
    game = room.deal()
    back, merges = recover(twin, code)
    members = room.view()["members"]
    assert (merges, [(each["id"], each["wins"]) for each in members]) == (True, [(room.host.id, 0), (old.id, 2)])
    assert [(each["id"], each["you"], each["status"]) for each in back.get("/api/me")["games"]] == [
        (game, 1, "playing")
    ]
    assert [each["name"] for each in room.host.state(game)["players"]] == ["Amani", "Baraka"]
    assert twin.refusal("GET", "/api/me") == (401, "unauthorized")
    assert [each["players"][1]["name"] for each in room.view()["past"]] == ["Baraka"] * 2
    assert [each["opponent"]["name"] for each in room.host.results(2)["past"]] == ["Baraka"] * 2
    assert back.results(2)["tallies"]["friend"]["win"] == 2
    assert back.get(f"/api/games/{room.view()['past'][0]['id']}/replay")["state"]["you"] == 1
    assert {table for table, rows in all_rows(node).items() if twin.id in str(rows)} == {"erased", "merged"}


def test_someone_else_who_signs_in_on_a_player_s_device_takes_nothing_of_theirs(node):
    room = Room([node])
    room.concede(0)
    room.score(1)
    assert not recover(room.host, room.members[1].post("/api/me/links")["code"])[1]
    assert room.score(1) == [(0, 0, 0), (5, 0, 1)]
