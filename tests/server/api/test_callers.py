import pytest

from rig.clients import Player, Visitor

ELSEWHERE = ["https://example.org", "http://127.0.0.1:1", "null"]


def cookie_of(player):
    return {"Cookie": f"spite_token={player.token}"}


def test_the_cookie_is_hidden_from_scripts_and_secure_over_https(node):
    plain = Visitor(node).request("POST", "/api/players")
    proxied = Visitor(node).request("POST", "/api/players", headers={"X-Forwarded-Proto": "https"})

    parts = {part.strip().lower() for part in plain.headers["set-cookie"].split(";")}
    assert parts >= {"httponly", "samesite=lax", f"max-age={400 * 86400}"}
    assert "secure" not in parts
    assert plain.cookies["spite_token"] == plain.json()["token"]
    assert "; Secure" in proxied.headers["set-cookie"]


@pytest.mark.parametrize("path", ["/", "/api/me"])
def test_each_visit_renews_the_cookie(node, path):
    player = Player(node)
    assert Visitor(node).request("GET", path, headers=cookie_of(player)).cookies["spite_token"] == player.token


def test_the_cookie_works_from_our_own_origin(node):
    player = Player(node)
    headers = cookie_of(player) | {"Origin": node.url}
    game = Visitor(node).request("POST", "/api/games", {"opponent": "friend"}, headers).json()["id"]
    assert Visitor(node).socket(game, headers).state["you"] == 0


@pytest.mark.parametrize("origin", ELSEWHERE)
def test_another_site_can_neither_use_nor_replace_the_cookie(node, origin):
    player, browser = Player(node), Visitor(node)
    game = player.new_game(opponent="friend")
    headers = cookie_of(player) | {"Origin": origin}

    assert browser.refusal("POST", f"/api/games/{game}/withdraw", headers=headers) == (403, "forbidden")
    assert browser.refusal("POST", "/api/players", headers={"Origin": origin}) == (403, "forbidden")
    assert browser.close_code(game, headers) == 4403
    assert player.socket(game, {"Origin": origin}).state["status"] == "waiting"  # a Bearer token is no cookie


def test_a_wrong_bearer_token_is_refused_but_an_old_cookie_may_watch(node):
    game = Player(node).new_game()
    impostor = Visitor(node, "wrong")

    for path in ("/api/me", "/api/games", f"/api/games/{game}", f"/api/games/{game}/log"):
        assert impostor.refusal("GET", path) == (401, "unauthorized")
    assert impostor.close_code(game) == 4401
    assert Visitor(node).socket(game, cookie_of(impostor)).state["you"] is None


def test_without_a_token_one_can_only_look(node):
    game = Player(node).new_game(opponent="friend")
    for path in ("/api/games", *(f"/api/games/{game}/{verb}" for verb in ("join", "withdraw", "rematch"))):
        assert Visitor(node).refusal("POST", path, {"opponent": "cpu"}) == (401, "unauthorized")
