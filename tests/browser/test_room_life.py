"""Rooms, while people come and go."""

import pytest
from playwright.sync_api import expect

from rig.books import Book
from rig.clients import both_move
from rig.rooms import Room
from rig.waiting import until
from spite_server.runtime.clock import DAY, MINUTE

FACES = """(rows) => Object.fromEntries(rows.map((row) => [
  row.querySelector("bdi")?.textContent ?? "You",
  row.querySelector(".avatar").classList[1],
]))"""


def test_a_third_who_opens_the_link_during_a_game_can_watch_and_takes_no_table(node, new_tab):
    room = Room([node])
    game, _ = room.sit_down()
    third = new_tab()
    third.page.goto(f"/r/{room.id}")
    expect(third.text("A game is on. Come in, and you can watch it.")).to_be_visible()
    third.button("Join the room").click()
    expect(third.text("A game is on: Amani and Baraka.")).to_be_visible()
    assert [each["id"] for each in room.view()["games"]] == [game]
    third.link("Watch").click()
    assert third.game_id == game


def test_a_pair_plays_again_past_a_third_who_waits_and_those_who_watched_follow(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    chiku = room.members.pop()
    game = room.concede(1)
    room.score(1)
    own = room.deal(chiku)
    amani, baraka, outsider = (new_tab(each).open(game) for each in (*room.members, None))
    amani.button("Deal the next game").click()
    expect(amani.find(".filling")).to_contain_text("Kept for Baraka")
    assert amani.find(".standing-of").evaluate_all(FACES)["Baraka"] == "cat"
    outsider.link("Watch their next game").click()
    expect(outsider.find("h1")).to_have_text("Waiting for Baraka")
    assert outsider.button("Join").count() == 0
    baraka.button("Sit down").click()
    for tab in amani, baraka, outsider:
        expect(tab.find(".theirs .bar bdi")).to_be_visible()
        expect(tab.find(".result")).to_have_count(0)
    assert amani.game_id == baraka.game_id == outsider.game_id not in (game, own)


def test_the_next_game_from_an_old_result_is_with_the_same_people(node, new_tab):
    book = Book([node], ["Amani", "Baraka", "Chiku"])
    amani, _, chiku = book.ids
    book.members.pop()
    game = book.concede(1)
    book.score(1)
    for _ in range(3):
        book.write(amani, chiku)
    tab = new_tab(book.host).open(game)
    tab.find(".result .match").wait_for()
    tab.choose("Deal the next game")
    expect(tab.find(".filling")).to_contain_text("Kept for Baraka")


def test_a_member_who_watched_follows_to_the_next_game(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    chiku = room.members.pop()
    game, sockets = room.sit_down()
    tab = new_tab(chiku).open(game)
    tab.find(".room-panel").wait_for(state="attached")
    both_move(*sockets)
    sockets[1].act("resign")
    room.score(1)
    again = room.host.post(f"{room.path}/games", {"with": [room.members[1].id]})["id"]
    tab.link("Watch their next game").click()
    tab.find(".room-tabs").wait_for()
    room.deal(room.members[1])
    tab.page.wait_for_url(f"**/g/{again}")


def test_the_next_partners_game_has_the_same_teams_and_cpu(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"], rules={"seats": 4, "partners": True})
    game = room.deal()
    room.host.post(f"/api/games/{game}/cpu", {"level": "easy"})
    for member in room.members:
        member.socket(game).act("resign")
    room.score(1)
    tab = new_tab(room.members[2]).open(game)
    tab.find(".result .match").wait_for()
    tab.button("Deal the next game").click()
    expect(tab.find(".chair b")).to_have_text(["Kept for Amani", "Kept for Baraka", "Chiku (you)", "CPU (Easy)"])


def test_those_at_the_table_play_when_its_dealer_has_walked_away(timed_node, clock, new_tab):
    room = Room([timed_node], ["Amani", "Baraka", "Chiku"])
    room.deal(room.host)
    clock.advance(MINUTE)
    absent, *tabs = (new_tab(member, timed_node) for member in room.members)
    absent.page.goto("/")
    absent.find(".own a").wait_for()
    for tab in tabs:
        tab.enter(room)
    expect(tabs[0].text("Amani has dealt, but is not here now.")).to_be_visible()
    until(lambda: room.view()["members"][2]["here"])
    tabs[0].button("Sit down").click()
    expect(tabs[1].text("Baraka is waiting at the table.")).to_be_visible()
    tabs[1].button("Sit down").click()
    expect(tabs[0].find(".theirs .bar bdi")).to_have_text("Chiku")
    expect(absent.find("#alerts")).to_contain_text("You were away, so others took the table.")


@pytest.mark.parametrize("in_room", [True, False])
def test_a_guest_seats_a_cpu_once_the_host_has_gone_silent(in_room, timed_node, clock, new_tab):
    room = Room([timed_node], rules={"seats": 3})
    game = room.deal() if in_room else room.host.new_game(opponent="friend", rules={"seats": 3})
    room.members[1].join(game)
    tab = new_tab(room.members[1], timed_node)
    tab.page.goto(f"/g/{game}")
    expect(tab.find(".chair")).to_have_count(3)
    clock.advance(11 * MINUTE)
    tab.button("Add a CPU").click()
    tab.find(".table").wait_for()


def test_whoever_is_unseated_by_a_change_of_rules_is_told_and_nothing_starts_unseen(node, new_tab):
    room = Room([node], rules={"seats": 3})
    room.deal()
    tab = new_tab(room.members[1]).enter(room)
    tab.button("Give up my seat").wait_for()
    tab.go("/")
    tab.find(".own a").wait_for()
    room.host.call("PATCH", room.path, {"rules": {}})
    expect(tab.find("#alerts")).to_contain_text("The rules have changed")
    tab.link("Open").click()
    tab.button("Sit down").click()
    tab.find(".table").wait_for()


def test_a_lower_target_waits_for_the_next_match_and_namesakes_are_told_apart(node, new_tab):
    room = Room([node], ["Zuri", "Amani", "Amani"])
    room.members.pop()
    room.concede(1)
    room.score(1)
    tab = new_tab(room.host).enter(room)
    expect(tab.find(".standing-of .who")).to_have_text(["You", "Amani", "Amani (2)"])
    tab.choose("Menu", "Our rules")
    expect(tab.text("The match in play is still won at 50.")).to_be_visible()
    tab.page.get_by_label("25", exact=True).check()
    tab.button("Save").click()
    expect(tab.find("dialog")).to_have_count(0)
    assert room.view()["match_to"] == 25
    expect(tab.enter(room).find(".match")).to_contain_text("5 of 50 points")


def test_a_rooms_game_with_no_clock_has_no_claim(timed_node, clock, new_tab):
    room = Room([timed_node])
    game, sockets = room.sit_down()
    turn = sockets[0].state["turn"]
    sockets[turn].connection.close()
    tab = new_tab(room.members[1 - turn], timed_node).open(game)
    expect(tab.hint).to_have_text(f"{room.members[turn].name} is away")
    clock.advance(2 * DAY)
    expect(tab.open(game).hint).to_have_text(f"{room.members[turn].name} is away")
    assert tab.button("Claim").count() == 0


def test_a_result_shows_the_leader_and_a_past_game_its_loser(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    amani, baraka, chiku = room.members
    for played, pair in enumerate([(amani, baraka), (amani, chiku), (baraka, chiku)], 1):
        room.members = pair
        game = room.concede(1)
        room.score(played)
    tab = new_tab(chiku).open(game)
    expect(tab.find(".result .standing-of .who")).to_have_text(["Amani", "Baraka", "You"])
    tab.link("Our room").last.click()
    tab.link("Score book").click()
    expect(tab.button("Baraka won")).to_contain_text("against Chiku")


def test_each_person_keeps_the_tables_face_in_the_result_and_the_room(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku", "Dalia"], rules={"seats": 4, "partners": True})
    game = room.deal(*(room.members[i] for i in (2, 0, 3, 1)))
    faces = {"You": "mouse", "Dalia": "cat", "Baraka": "owl", "Chiku": "elephant"}
    for member in room.members:
        member.socket(game).act("resign")
    tab = new_tab(room.host).open(game)
    for where in ".result", ".room":
        expect(tab.find(f"{where} .standing-of")).to_have_count(4)
        assert tab.find(f"{where} .standing-of").evaluate_all(FACES) == faces
        tab.go(f"/r/{room.id}")


def test_saving_one_of_a_rooms_terms_undoes_none_of_the_others(node, new_tab):
    room = Room([node], rules={"jokers": True, "payoff": 12})
    tab = new_tab(room.host).enter(room)
    tab.choose("Menu", "Our rules")
    tab.page.get_by_label("Must be played: ace").check()
    room.host.call("PATCH", room.path, {"turn_seconds": 60})  # on the host's other device
    expect(tab.page.get_by_label("60 s", exact=True)).to_be_checked()
    tab.button("Save").click()
    expect(tab.find("dialog")).to_have_count(0)
    view = room.view()
    assert (view["turn_seconds"], *map(view["rules"].get, ["jokers", "payoff", "forced"])) == (60, True, 12, ["A"])

    tab.choose("Menu", "Our rules")
    tab.page.get_by_label("Numbers").check()
    expect(tab.text("1s and 2s must be played")).to_be_visible()
    tab.press("Escape")
    tab.choose("Menu", "Our rules")
    expect(tab.text("Aces and 2s must be played")).to_be_visible()
