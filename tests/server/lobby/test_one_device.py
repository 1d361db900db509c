"""Games whose people share one device, by themselves and in a room."""

import pytest

from rig.clients import Player, Visitor, play_on
from rig.rooms import Room
from rig.seeds import seed_with_hand
from spite_engine import verify
from spite_server.runtime.clock import DAY

SHORT = {"payoff": 5}


def seats(player, game, *numbers):
    return [player.socket(f"{game}?seat={seat}") for seat in numbers]


def hands_in(state):
    return [seat for seat, player in enumerate(state["players"]) if player["hand"] is not None]


def test_each_seat_s_view_has_its_own_hand_alone_and_only_for_the_one_who_has_the_device(node):
    holder, other = Player(node, "Ruth"), Player(node)
    game = holder.new_game(opponent="here", names=["Ruth", None, " Amina "], level="easy")
    views = [holder.get(f"/api/games/{game}?seat={seat}")["state"] for seat in (0, 2)]
    assert [(each["you"], hands_in(each)) for each in views] == [(0, [0]), (2, [2])]
    assert [(each["name"], each["cpu"]) for each in views[0]["players"]] == [
        ("Ruth", None),
        ("CPU", "easy"),
        ("Amina", None),
    ]
    assert [hands_in(socket.state) for socket in seats(holder, game, 0, 2)] == [[0], [2]]
    assert hands_in(other.state(game)) == []

    for caller, seat in (holder, 1), (holder, 3), (other, 0), (Visitor(node), 2):
        assert caller.refusal("GET", f"/api/games/{game}?seat={seat}") == (403, "forbidden")
        assert caller.close_code(f"{game}?seat={seat}") == 4403


def test_a_seat_of_an_ordinary_game_is_refused_to_the_other_player(node):
    host, guest = Player(node), Player(node)
    guest.join(game := host.new_game(opponent="friend"))
    assert host.refusal("GET", f"/api/games/{game}?seat=1") == (403, "forbidden")
    assert guest.get(f"/api/games/{game}?seat=1")["state"]["you"] == 1


def test_a_seat_cannot_move_for_another_and_a_hint_is_for_whoever_is_to_move(node):
    holder = Player(node)
    game = holder.new_game(opponent="here", names=["Ruth", "Amina"], seed=seed_with_hand(""))
    first, second = seats(holder, game, 0, 1)
    assert second.move("hand:0", "side:0")["code"] == "not_your_turn"
    second.reach(first.move("hand:0", "side:0")["v"])
    hint = holder.post(f"/api/games/{game}/hint")
    assert "ack" in second.move(hint["from"], hint["to"])


def test_a_whole_game_is_booked_unrated_and_its_rematch_starts_at_once(node):
    holder = Player(node, "Ruth")
    game = holder.new_game(opponent="here", names=["Amina", "Ruth"], rules=SHORT, seed="sofa")
    sockets = seats(holder, game, 0, 1)
    play_on(*sockets)
    results = holder.results(1)
    (played,) = results["past"]
    outcome = "win" if sockets[0].state["result"]["winner"] == 1 else "loss"
    assert (played["kind"], played["outcome"], played["opponent"]["name"]) == ("here", outcome, "Amina")
    assert (results["rating"], results["cpu_rating"]) == (None, None)
    assert verify(holder.get(f"/api/games/{game}/record")).result

    again = holder.state(holder.post(f"/api/games/{game}/rematch")["game"])
    assert (again["status"], [each["name"] for each in again["players"]]) == ("playing", ["Amina", "Ruth"])


def test_someone_who_only_lends_the_device_has_the_game_in_their_list_and_not_in_their_tallies(node):
    holder = Player(node, "Ruth")
    game = holder.new_game(opponent="here", names=["Amina", "Baraka"], rules=SHORT, seed="sofa")
    play_on(*seats(holder, game, 0, 1))
    results = holder.results(1)
    assert (results["past"][0]["side"]["name"], results["past"][0]["counted"]) == ("Amina", False)
    assert not any(any(tally.values()) for tally in results["tallies"].values())


def test_erasing_the_holder_takes_the_names_that_they_typed_too(node):
    holder = Player(node, "Ruth")
    game = holder.new_game(opponent="here", names=["Ruth", "Amina"])
    holder.call("DELETE", "/api/me")
    state = Visitor(node).state(game)
    assert state["status"] == "over"
    assert not {"Ruth", "Amina"} & {each["name"] for each in state["players"]}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "bad_request"),
        ({"names": ["Ruth"]}, "bad_request"),
        ({"names": list("ABCDEFG")}, "bad_request"),
        ({"names": [None, None]}, "bad_request"),
        ({"names": ["Ruth", "Amina"], "rules": {"seats": 3}}, "bad_request"),
        ({"names": ["Ruth", " ruth"]}, "bad_name"),
        ({"names": ["Ruth", "\u200b"]}, "bad_name"),
        ({"opponent": "cpu", "names": ["Ruth", None]}, "bad_request"),
    ],
)
def test_names_that_do_not_make_a_table_are_refused(node, body, code):
    assert Player(node).refusal("POST", "/api/games", {"opponent": "here"} | body) == (400, code)


def test_in_a_room_a_guest_and_a_cpu_play_at_a_member_s_device_and_the_game_counts(node):
    room = Room([node], rules=SHORT)
    host, member = room.members
    guest = host.post(f"{room.path}/members", {"name": "Bibi"})["id"]
    asked = {"here": True, "with": [guest, member.id, None], "sits_out": True, "level": "easy"}
    game = host.post(f"{room.path}/games", asked)["id"]
    assert host.post(f"{room.path}/games", asked)["id"] == game
    assert member.refusal("GET", f"/api/games/{game}?seat=1") == (403, "forbidden")
    assert hands_in(member.state(game)) == []

    sockets = seats(host, game, 0, 1)
    play_on(*sockets)
    winner = sockets[0].state["result"]["winner"]
    assert [wins for _, _, wins in room.score(1)] == [0, winner == 1, winner == 0]
    assert (member.results(1)["past"][0]["id"], member.state(game)["you"]) == (game, 1)


def test_only_a_room_s_own_people_can_be_seated_at_a_device(node):
    room, stranger = Room([node]), Player(node)
    for others in [stranger.id], [room.members[1].id] * 2, []:
        assert room.host.refusal("POST", f"{room.path}/games", {"here": True, "with": others}) == (400, "bad_request")
    assert stranger.refusal("POST", f"{room.path}/games", {"here": True, "with": [None]})[0] == 403


def test_a_game_that_they_all_walked_away_from_ends_with_no_winner_and_no_score(timed_node, clock):
    room = Room([timed_node], rules=SHORT)
    game = room.host.post(f"{room.path}/games", {"here": True, "with": [room.members[1].id]})["id"]
    play_on(*seats(room.host, game, 0, 1), until=lambda state: state["turns"] > 2)
    clock.advance(31 * DAY)
    assert room.host.results(1)["past"][0]["void"]
    assert (room.host.state(game)["result"], room.view()["played"]) == ({"winner": None, "reason": "abandon"}, 0)
