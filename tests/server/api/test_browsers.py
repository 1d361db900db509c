"""One browser is one player: only the server decides who, and no request replaces them by accident."""

import secrets

import pytest

from rig.clients import Player, Visitor
from rig.waiting import at_once


def from_page(node, path, body=None, *, player=None, key=None, meant=None, method="POST"):
    cookies = {"spite_token": player and player.token, "spite_browser": key}
    headers = {"Origin": node.url, "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items() if value)}
    return Visitor(node).request(method, path, body, headers | ({"Spite-Player": meant.id} if meant else {}))


def test_a_tab_that_asks_for_a_player_is_given_the_one_that_its_browser_has(node):
    player = Player(node)
    answer = from_page(node, "/api/players", {}, player=player)
    assert (answer.json(), "set-cookie" in answer.headers) == ({"id": player.id, "name": player.name}, False)


def test_a_further_player_gets_a_token_but_not_the_cookie(node):
    player = Player(node)
    by_a_program = Visitor(node).request("POST", "/api/players", headers={"Cookie": f"spite_token={player.token}"})
    for answer in by_a_program, from_page(node, "/api/players", {"bot": True}, player=player):
        assert (answer.status_code, "set-cookie" in answer.headers) == (201, False)
        assert Visitor(node, answer.json()["token"]).get("/api/me")["id"] != player.id


def test_tabs_that_ask_at_once_get_one_player_until_that_one_is_erased(node, other_node):
    key = secrets.token_hex(16)
    answers = at_once(*(lambda at=at: from_page(at, "/api/players", key=key).json() for at in (node, other_node) * 2))
    (made,) = {Visitor(node, answer["token"]).get("/api/me")["id"] for answer in answers}
    Visitor(node, answers[0]["token"]).call("DELETE", "/api/me")
    assert from_page(node, "/api/players", key=key).json()["id"] != made


def test_a_link_replaces_only_the_player_that_the_page_names(node):
    present, linked = Player(node), Player(node)
    link = linked.post("/api/me/links")
    for meant in None, Player(node):
        answer = from_page(node, "/api/tokens", link, player=present, meant=meant)
        assert (answer.status_code, answer.json()["error"]["code"]) == (409, "other_player")
    assert from_page(node, "/api/tokens", link, player=present, meant=present).json()["id"] == linked.id


@pytest.mark.parametrize(("method", "path"), [("DELETE", "/api/me"), ("PATCH", "/api/me"), ("POST", "/api/me/links")])
def test_an_old_tab_cannot_act_on_the_player_who_has_replaced_its_own(node, method, path):
    now, before = Player(node, "Amani"), Player(node)
    assert from_page(node, path, {"name": "Zuri"}, player=now, meant=before, method=method).status_code == 409
    assert now.get("/api/me")["name"] == "Amani"


def test_a_link_names_its_player_and_works_again_only_for_the_browser_that_used_it(node):
    player, key = Player(node), secrets.token_hex(16)
    link = player.post("/api/me/links")
    assert Visitor(node).post("/api/tokens/preview", link) == {"id": player.id, "name": player.name}
    for _ in range(2):
        assert from_page(node, "/api/tokens", link, key=key).json()["id"] == player.id
    for path in "/api/tokens", "/api/tokens/preview":
        assert [from_page(node, path, link, key=other).status_code for other in (None, "0" * 32)] == [410, 410]


def test_a_code_is_read_however_it_is_typed(node):
    player = Player(node)
    code = player.post("/api/me/links")["code"]
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}.\n"
    assert Visitor(node).post("/api/tokens", {"code": typed})["id"] == player.id


def test_the_page_does_not_renew_a_dead_cookie(node):
    assert "set-cookie" not in Visitor(node).request("GET", "/", headers={"Cookie": "spite_token=dead"}).headers
