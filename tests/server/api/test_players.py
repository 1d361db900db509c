import pytest

from rig.clients import Player, Visitor


def test_a_player_needs_no_sign_up_and_gets_a_made_up_name(node):
    response = Visitor(node).request("POST", "/api/players")
    made = response.json()
    assert response.status_code == 201
    assert Visitor(node, made["token"]).get("/api/me") == {
        "id": made["id"],
        "name": made["name"],
        "games": [],
        "rooms": [],
        "recovery": "none",
    }
    assert len(made["name"].split()) == 2


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("  Sam \t Otieno\n", "Sam Otieno"),
        ("Zoe\u0308", "Zoë"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
        ("\u202eSam\x00", "Sam"),
        ("👩\u200d👩\u200d👧", "👩\u200d👩\u200d👧"),
        ("سلمى", "سلمى"),
        ("x" * 32, "x" * 32),
    ],
)
def test_a_name_is_tidied_and_otherwise_kept_as_it_is(node, given, kept):
    assert Player(node, given).get("/api/me")["name"] == kept


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u200d", "\u3164", "\u0301", "x" * 33])
def test_a_name_that_cannot_be_shown_is_refused_and_the_old_one_stays(node, name):
    player = Player(node, "Sam")
    assert Visitor(node).refusal("POST", "/api/players", {"name": name}) == (400, "bad_name")
    assert player.refusal("PATCH", "/api/me", {"name": name}) == (400, "bad_name")
    assert player.get("/api/me")["name"] == "Sam"


def test_a_new_name_is_no_change_to_a_game_and_shows_in_the_next_snapshot(node):
    player = Player(node, "Sam")
    game = player.new_game()
    socket = player.socket(game)
    socket.my_turn()

    assert player.call("PATCH", "/api/me", {"name": " Neema "}) == {"id": player.id, "name": "Neema"}
    later = player.socket(game)
    socket.play()

    assert socket.state["players"][0]["name"] == "Sam"
    assert later.state["players"][0]["name"] == "Neema"
    assert later.v == socket.v - 1


def test_the_store_holds_no_token(node):
    token = Player(node).token
    with node.redis() as redis:
        keys = list(redis.scan_iter("spite:[pt]*"))
        assert keys
        assert not any(token in key or token.encode() in (redis.dump(key) or b"") for key in keys)
