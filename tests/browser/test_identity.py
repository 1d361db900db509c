"""One browser is one player, in however many tabs."""

import re

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.clients import Pair, Player, Visitor, both_move
from rig.rooms import Room
from rig.seeds import seed_with_hand

DEAF = "window.BroadcastChannel = class extends EventTarget { postMessage() {} }"
"""A tab that sleeps through what the others tell it."""


def at_home(tab):
    tab.page.goto("/")
    tab.button("Join the race").wait_for()
    return tab


def link_of(player):
    return player.post("/api/me/links")["url"]


@pytest.mark.parametrize("script", [None, DEAF])
def test_an_older_tab_starts_its_game_as_the_player_that_a_newer_one_has_made(script, node, new_tab):
    older = at_home(new_tab(script=script))
    invited, newer = Player(node).new_game(opponent="friend"), new_tab(beside=older)
    newer.page.goto(f"/g/{invited}")
    newer.button("Join the game").click()
    newer.find(".table").wait_for()
    if not script:
        expect(older.find(".own .games li")).to_have_count(1)

    older.button("New Game").click()
    started = older.game_id
    assert {game["id"] for game in older.player.get("/api/me")["games"]} == {invited, started}


def test_two_tabs_that_start_at_once_on_a_slow_line_are_one_player(new_tab):
    first = at_home(new_tab())
    second, held = at_home(new_tab(beside=first)), []
    first.page.route("**/api/players", lambda route: held.append((route, route.request.all_headers())))
    first.button("New Game").click()
    second.button("New Game").click()
    games = {second.game_id}
    route, headers = held[0]
    route.fulfill(response=route.fetch(headers=headers))
    games.add(first.game_id)
    assert {game["id"] for game in first.player.get("/api/me")["games"]} == games


@pytest.mark.parametrize("script", [None, DEAF])
def test_an_older_tab_follows_a_link_that_a_newer_one_has_accepted(script, node, new_tab):
    amani, older = Player(node, "Amani"), at_home(new_tab(script=script))
    newer = new_tab(beside=older)
    newer.page.goto(link_of(amani))
    expect(newer.text("play here as")).to_contain_text("Amani")
    newer.button("Use this device").click()
    expect(newer.find(".me bdi")).to_have_text("Amani")
    older.button("New Game").click()
    started = older.game_id
    assert [game["id"] for game in amani.get("/api/me")["games"]] == [started]


def test_a_tab_that_missed_the_change_does_not_erase_the_new_player(node, new_tab):
    amani, older = Player(node, "Amani"), new_tab(Player(node, "Zuri"), script=DEAF)
    older.page.goto("/me")
    expect(older.find(".me bdi")).to_have_text("Zuri")
    older.keep_safe().button("Erase me").click()
    older.become(amani)
    older.button("Yes, erase me").click()
    expect(older.find("#alerts")).to_contain_text("This device now plays as Amani")
    assert amani.get("/api/me")["name"] == "Amani"


def test_a_link_opened_before_the_browser_had_a_player_asks_again_before_replacing_them(node, new_tab):
    tab = new_tab(script=DEAF)
    tab.page.goto(link_of(Player(node, "Amani")))
    tab.button("Use this device").wait_for()
    tab.become(Player(node, "Zuri"))
    tab.button("Use this device").click()
    expect(tab.link("Stay as Zuri")).to_be_visible()


def test_another_device_is_told_of_a_new_name_an_erasing_and_a_ban(node, new_tab):
    player = Player(node)
    tab = at_home(new_tab(player, size=DESKTOP))
    player.call("PATCH", "/api/me", {"name": "Zuri"})
    expect(tab.find("nav .own-link")).to_have_text("Zuri")
    player.call("DELETE", "/api/me")
    expect(tab.find("#alerts")).to_contain_text("has been erased")
    tab.button("New Game").click()
    tab.find(".table").wait_for()

    assert node.spite("admin", "ban", tab.player.get("/api/me")["id"]).returncode == 0
    expect(tab.find("main")).to_contain_text("has banned you")


@pytest.mark.parametrize(("path", "press", "made"), [("/", "New Game", True), ("/me", "Use another device", False)])
def test_a_device_that_missed_the_erasing_is_told_at_its_next_request(path, press, made, node, new_tab):
    player = Player(node)
    tab = new_tab(player)
    me = f'{{"type": "me", "player": {{"id": "{player.id}", "name": "Zuri"}}, "games": []}}'
    sockets = []
    tab.page.route_web_socket("**/ws/me", lambda socket: sockets or (sockets.append(socket), socket.send(me)))
    tab.page.goto(path)
    expect(tab.find(".own-link").first).to_have_text("Zuri")
    (tab if made else tab.keep_safe()).button(press).wait_for()
    player.call("DELETE", "/api/me")
    tab.button(press).click()
    expect(tab.find("#alerts")).to_contain_text("has been erased")
    tab.find(".table" if made else "text=There is no player").wait_for()
    assert tab.player.request("GET", "/api/me").is_success == made


@pytest.mark.parametrize("merges", [True, False])
def test_a_link_on_its_own_device_says_so_and_elsewhere_names_both_and_survives_a_lost_answer(merges, node, new_tab):
    amani, zuri = Player(node, "Amani"), Player(node, "Zuri")
    if not merges:
        zuri.post("/api/me/recovery")
    link, own, other = link_of(amani), new_tab(amani), new_tab(zuri)
    own.page.goto(link)
    expect(own.find("main")).to_contain_text("This device already plays as Amani")

    def lose_the_answer(route):
        headers = {name: route.request.all_headers()[name] for name in ("cookie", "origin", "spite-player")}
        assert Visitor(node).request("POST", "/api/tokens", route.request.post_data_json, headers).is_success
        route.abort()

    other.page.goto(link)
    expect(other.find("main")).to_contain_text(re.compile(r"code or link of Amani.* as Zuri"))
    assert ("Zuri keeps their games and results" in other.find("main").text_content()) != merges
    other.page.route("**/api/tokens", lose_the_answer, times=1)
    other.button("Play as Amani").click()
    if not merges:
        expect(other.text("No connection")).to_be_visible()
    other.button("Use this device" if merges else "Play as Amani").click()
    expect(other.find(".me bdi")).to_have_text("Amani")
    assert "erased" not in other.find("#alerts").text_content()
    assert merges or zuri.get("/api/me")["name"] == "Zuri"


def test_a_link_a_code_an_invitation_or_a_move_can_be_pasted(node, new_tab):
    pair, tab = Pair(node), new_tab(size=DESKTOP)
    both_move(*pair.sockets)
    pair.sockets[0].act("resign")
    link = pair.host.post("/api/me/links")
    url, code, dashed = link["url"], link["code"], link["code"].replace("-", "\u2013")
    field = tab.page.get_by_label("Link or code", exact=True)

    def paste(text):
        tab.go("/link")
        field.fill(text)
        tab.button("Continue").click()

    tab.page.goto("/me")
    tab.button("Enter a link or code").click()
    field.fill(("Y" if code[0] == "X" else "X") + code[1:])
    field.press("Enter")
    expect(tab.find("dialog [role=alert]")).to_contain_text("Check each letter")
    field.fill(f"Here you are: {url}.")
    field.press("Enter")
    tab.button("Use this device").wait_for()

    paste(f"Play me ({node.url}/g/{pair.guest.new_game(opponent='friend')})")
    expect(tab.button("Join the game")).to_be_visible()
    paste(f"Look: {node.url}/g/{pair.id}/replay?move=1&lang=de.")
    expect(tab.page.get_by_role("slider")).to_have_value("1")
    for text in f" {code} ", code.lower().replace("-", " "), url.replace(code, dashed), dashed:
        paste(text)
        expect(tab.text("play here as")).to_contain_text("Amani")
    tab.button("Use this device").click()
    expect(tab.find(".me bdi")).to_have_text("Amani")


def test_a_new_recovery_code_outlasts_a_stray_tap_and_is_offered_until_it_is_kept(node, new_tab):
    room = Room([node])
    room.concede(1)
    room.host.results(1)
    tab = new_tab(room.host, size=DESKTOP)
    tab.page.goto("/")
    tab.button("Get my code").click()
    tab.find(".keepsake code").wait_for()
    tab.page.mouse.click(5, 5)
    expect(tab.find("dialog[open] .keepsake code")).to_be_visible()

    tab.page.reload()
    expect(tab.text("closed before you printed it")).to_be_visible()
    for name in "Get my code", "Make a new one":
        tab.button(name).click()
    code = tab.find(".keepsake code").text_content()
    tab.button("I have written it down").click()
    expect(tab.button("Get my code")).to_have_count(0)
    assert Visitor(node).post("/api/tokens/preview", {"code": code})["id"] == room.host.id


def test_a_wiped_browser_that_joined_its_room_anew_recovers_its_player_and_leaves_no_twin(node, new_tab):
    room = Room([node])
    code, tab = room.members[1].post("/api/me/recovery")["code"], new_tab()
    tab.page.goto(f"/r/{room.id}")
    tab.page.get_by_label("Your name").fill("Twin")
    tab.button("Join").click()
    expect(tab.find(".ranks .standing-of")).to_have_count(3)
    tab.page.evaluate("localStorage['spite.games'] = '[]'")
    tab.go(f"/link?to={room.id}#{code}")
    expect(tab.find("main")).to_contain_text("those games, rooms and results become Baraka")
    expect(tab.find("main .gold")).to_have_text("Play as Baraka")
    tab.find("main .gold").click()
    expect(tab.find(".duo .standing-of")).to_have_count(2)
    expect(tab.find("#alerts")).to_contain_text("This device now plays as Baraka")
    assert tab.page.evaluate("localStorage['spite.games']") == "[]"


def test_signing_out_a_device_that_knows_the_code_says_so_and_offers_a_new_one(node, new_tab):
    player = Player(node, "Amani")
    old, tab, other = player.post("/api/me/recovery"), new_tab(player), new_tab()
    other.page.goto(old["url"])
    other.button("Use this device").click()
    other.find(".safekeeping").wait_for()
    tab.page.goto("/me")
    tab.keep_safe()
    for name in "Your devices", "Sign out the others", "Sign out the others":
        tab.button(name).last.click()
    expect(tab.find("dialog").last).to_contain_text("Your recovery code no longer works")
    tab.button("Get my code").click()
    assert tab.find(".keepsake code").text_content() != old["code"]
    other.page.goto(old["url"])
    expect(other.find("h1")).to_have_text("This link does not work")


def test_the_name_and_the_rematch_go_when_the_opponent_is_erased_at_the_result(node, new_tab):
    pair = Pair(node)
    both_move(*pair.sockets)
    pair.sockets[1].act("resign")
    pair.guest.post(f"/api/games/{pair.id}/rematch")
    tab = new_tab(pair.host, size=DESKTOP).open(pair.id)
    expect(tab.find(".result")).to_contain_text("Baraka wants a rematch")
    pair.guest.call("DELETE", "/api/me")
    expect(tab.find(".outcome")).to_have_text("You won!Former player resigned.")
    expect(tab.find("#screen, dialog").filter(has_text="Baraka")).to_have_count(0)
    assert tab.button("Rematch").count() == 0


def test_a_person_is_never_taken_for_the_cpu_or_for_someone_erased(node, new_tab):
    pair = Pair(node, seed=seed_with_hand(""))
    tab = new_tab(pair.host).open(pair.id)
    marked = ["CPU", "cpu (Hard)", "\u0421\u0420U", "C.P.U.", "Former  player", "You"]
    for name in [*marked, "Youssef"]:
        pair.guest.call("PATCH", "/api/me", {"name": name})
        tab.go(f"/g/{pair.id}")
        expect(tab.find(".theirs .bar bdi")).to_have_text(name)
        assert ("(a person)" in tab.find(".theirs .bar .title").text_content()) == (name in marked)
    pair.guest.call("PATCH", "/api/me", {"name": "PC (Schwer)"})
    expect(new_tab(pair.host, locale="de").open(pair.id).find(".theirs .bar .title")).to_contain_text("(Mensch)")


def test_typing_is_neither_lost_nor_sent_by_accident(node, new_tab):
    player = Player(node, "Amani")
    tab = new_tab(player, size=DESKTOP)
    tab.page.goto("/me")
    tab.button(re.compile("Amani")).click()
    field = tab.page.get_by_label("The name that others see")
    box = field.bounding_box()
    tab.page.mouse.move(box["x"] + 100, box["y"] + 20)
    tab.page.mouse.down()
    tab.page.mouse.move(5, box["y"])
    tab.page.mouse.up()
    field.fill("Zu")
    tab.page.mouse.click(5, 5)
    field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    assert tab.find("[aria-busy]").count() == 0
    expect(field).to_have_value("Zu")
    assert player.get("/api/me")["name"] == "Amani"
