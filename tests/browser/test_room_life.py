"""Rooms, while people come and go."""

from playwright.sync_api import expect

from rig.rooms import Room

FACES = """(rows) => Object.fromEntries(rows.map((row) => [
  row.querySelector("bdi")?.textContent ?? "You",
  row.querySelector(".avatar").classList[1],
]))"""


def test_a_third_who_opens_the_link_during_a_game_can_watch_and_takes_no_table(node, new_tab):
    room = Room([node])
    game, _ = room.sit_down()
    third = new_tab()
    third.page.goto(f"/r/{room.id}")
    third.button("Join").click()
    expect(third.text("A game is on: Amani and Baraka.")).to_be_visible()
    assert [each["id"] for each in room.view()["games"]] == [game]
    third.link("Watch").click()
    assert third.game_id == game


def test_someone_who_dealt_and_walked_away_is_not_said_to_wait(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    room.deal(room.host)
    tab = new_tab(room.members[1]).enter(room)
    expect(tab.text("Amani has dealt, but is not here now.")).to_be_visible()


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
    expect(tab.link("Baraka won")).to_contain_text("against Chiku")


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
    tab.button("Our rules").click()
    tab.page.get_by_label("Must be played: ace").check()
    room.host.call("PATCH", room.path, {"turn_seconds": 60})  # on the host's other device
    tab.button("Save").click()
    expect(tab.find("dialog")).to_have_count(0)
    view = room.view()
    assert (view["turn_seconds"], *map(view["rules"].get, ["jokers", "payoff", "forced"])) == (60, True, 12, ["A"])

    tab.button("Our rules").click()
    tab.page.get_by_label("Numbers").check()
    expect(tab.text("1s and 2s must be played")).to_be_visible()
    tab.press("Escape")
    tab.button("Our rules").click()
    expect(tab.text("Aces and 2s must be played")).to_be_visible()
