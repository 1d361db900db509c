"""Head starts, and a room's hints."""

from rig.clients import Player, both_move
from rig.rooms import Room
from spite_engine import verify


def piles(state):
    return {each["name"]: each["payoff"]["count"] for each in state["players"]}


def give(room, member, cards):
    return room.host.request("PATCH", f"{room.path}/members/{member.id}", {"head_start": cards})


def test_a_head_start_stays_with_its_person_whoever_sits_where(node):
    room = Room([node])
    amani, baraka = room.members
    assert give(room, baraka, 4).is_success
    assert [each.get("head_start") for each in room.view()["members"]] == [None, 4]
    for played, first in enumerate([(amani, baraka), (baraka, amani)], start=1):
        game = room.deal(*first)
        sockets = [member.socket(game) for member in first]
        assert piles(sockets[0].state) == {"Amani": 20, "Baraka": 16}
        both_move(*sockets)
        sockets[0].act("resign")
        room.score(played)
        assert (
            verify(amani.get(f"/api/games/{game}/record")).rules.head_start[sockets[first.index(baraka)].state["you"]]
            == 4
        )

    here = amani.post(f"{room.path}/games", {"here": True, "with": [baraka.id, amani.id]})["id"]
    assert amani.state(here)["rules"]["head_start"] == [4, 0]


def test_a_head_start_that_changes_while_a_game_waits_holds_for_that_game(node):
    room = Room([node])
    room.deal(room.host)
    give(room, room.members[1], 7)
    assert piles(room.host.state(room.deal())) == {"Amani": 20, "Baraka": 13}


def test_a_head_start_leaves_a_card_and_only_a_host_gives_it(node):
    room = Room([node], rules={"payoff": 10})
    baraka = room.members[1]
    assert [give(room, baraka, cards).status_code for cards in (10, -1, 9)] == [400, 400, 200]
    assert baraka.refusal("PATCH", f"{room.path}/members/{baraka.id}", {"head_start": 3}) == (403, "forbidden")
    room.host.call("PATCH", room.path, {"rules": {"payoff": 5}})
    assert piles(baraka.state(room.deal())) == {"Amani": 5, "Baraka": 1}


def test_a_room_s_head_starts_and_hints_go_with_its_book(node):
    room = Room([node], hints=True)
    give(room, room.members[1], 4)
    other = Player(node, "Chiku")
    copy = other.get(f"/api/rooms/{other.post('/api/rooms/import', room.host.get(f'{room.path}/export'))['id']}")
    assert copy["hints"]
    assert {each["name"]: each["head_start"] for each in copy["members"] if "head_start" in each} == {"Baraka": 4}


def test_a_game_with_a_head_start_is_not_rated(node):
    player = Player(node)
    socket = player.socket(player.new_game(level="easy", rules={"head_start": [18, 0]}))
    assert socket.play_out("hard")
    results = player.results(1)
    assert (results["cpu_rating"], results["past"][0]["head_start"]) == (None, True)
    assert not player.state(player.new_game(opponent="anyone", rules={"head_start": [2, 0]}))["rated"]


def test_a_room_allows_hints_to_all_its_players_only_when_it_says_so(node):
    room = Room([node])
    for played, allowed in enumerate([False, True], start=1):
        assert room.view()["hints"] == allowed
        game, sockets = room.sit_down()
        assert [(each.state.get("hints", False), "hint" in each.state["can"]) for each in sockets] == [
            (allowed,) * 2
        ] * 2
        mover = next(
            member
            for member, each in zip(room.members, sockets, strict=True)
            if each.state["turn"] == each.state["you"]
        )
        assert mover.request("POST", f"/api/games/{game}/hint").status_code == (200 if allowed else 403)
        both_move(*sockets)
        sockets[0].act("resign")
        room.score(played)
        room.host.call("PATCH", room.path, {"hints": True})


def test_a_head_start_shows_as_what_it_comes_to_under_shorter_rules(node):
    room = Room([node])
    room.host.call("PATCH", f"{room.path}/members/{room.members[1].id}", {"head_start": 10})
    for payoff, cards in (10, 9), (20, 10):
        assert room.host.call("PATCH", room.path, {"rules": {"payoff": payoff}})["members"][1]["head_start"] == cards
