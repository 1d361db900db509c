"""Slow links, lost links, and servers that change under an open tab."""

import re

import pytest
from playwright.sync_api import expect

from browser.deals import pile_of, place_of, seed_reaching
from browser.tabs import DESKTOP, Wire
from rig.clients import Pair, play_on
from rig.seeds import seed_with_hand
from rig.waiting import until

OUTBOX = "() => JSON.parse(localStorage['spite.outbox'])"


def wired(new_tab, pair, **options):
    tab = new_tab(pair.host, **options)
    wire = Wire(tab)
    return tab.open(pair.id), wire


def test_under_lag_a_pile_is_finished_and_an_ace_played_at_once(node, new_tab):
    def ready(state):
        return state["turn"] == 0 and pile_of(11, state) and place_of("Q", state) and place_of("A", state)

    pair = Pair(node, seed=seed_reaching(ready))
    play_on(*pair.sockets, until=ready)
    socket = pair.sockets[0]
    pile, v = pile_of(11, socket.state), socket.v
    tab, wire = wired(new_tab, pair, reduced_motion="no-preference")
    wire.hold()
    for rank in "queen", "ace":
        tab.page.get_by_role("toolbar", name="Your hand").get_by_label(re.compile(f"^{rank}")).first.click()
        tab.tap(pile)
    expect(tab.slot(pile)).to_contain_text("Next 2")
    wire.mend()
    tab.await_turn()
    socket.reach(v + 2)
    events = [event for message in socket.messages[-2:] for event in message["events"]]
    assert [event.get("card", "-")[0] for event in events[:3]] == ["Q", "-", "A"]
    expect(tab.slot(pile)).to_contain_text("Next 2")


def test_a_socket_that_died_without_a_close_is_replaced_within_a_second_of_waking(dealt, new_tab):
    pair = dealt("A")
    tab = new_tab(pair.host)
    tab.page.clock.install(time=0)
    wire = Wire(tab)
    tab.open(pair.id)
    tab.stop_clock()
    tab.hide()
    wire.silence()
    pair.sockets[0].move("hand:0", "centre:0")
    tab.hide(False)
    tab.page.clock.run_for(1000)
    expect(tab.slot("centre:0")).to_contain_text("Next 2")


def test_moves_made_offline_are_sent_on_return_and_the_screen_equals_the_servers_view(dealt, new_tab):
    pair = dealt("A2")
    tab, wire = wired(new_tab, pair)
    tab.context.set_offline(True)
    wire.cut()
    expect(tab.title).to_have_text("No connection")
    tab.tap("hand:0", "centre:0", "hand:0", "centre:0")
    expect(tab.slot("centre:0")).to_contain_text("Next 3")
    wire.mend()
    tab.context.set_offline(False)
    tab.await_turn()
    assert len(pair.host.state(pair.id)["centre"][0]) == 2

    # This time another device gets there first.
    wire.cut()
    tab.move("hand:0", "side:0")
    expect(tab.title).to_have_text("Reconnecting…")
    pair.sockets[0].reach(3)
    pair.sockets[0].act("undo")
    wire.mend()
    expect(tab.hint).to_have_text("The table changed. Try again.")
    assert tab.shown() == new_tab(pair.host).open(pair.id).shown()


@pytest.mark.parametrize("way", ["menu", "reload", "closed tab"])
def test_a_turn_made_with_the_socket_closed_is_sent_after_the_table_has_been_left(way, dealt, new_tab):
    pair = dealt("A")
    tab, wire = wired(new_tab, pair)
    wire.cut()
    tab.tap("hand:0", "centre:0")
    tab.move("hand:0", "side:0")
    if way == "menu":
        tab.button("Menu").click()
        tab.find("dialog").get_by_role("link", name="Home").click()
        tab.button("New Game").wait_for()
    elif way == "reload":
        tab.page.reload()
    else:
        tab.page.close()
        tab = new_tab(beside=tab)
        tab.page.goto("/rules")
    wire.mend()
    until(lambda: tab.page.evaluate("1") and pair.host.state(pair.id)["turn"] == 1)
    until(lambda: tab.page.evaluate(OUTBOX) == {})
    assert (pair.sockets[1].sync(), len(pair.sockets[1].state["centre"][0])) == (3, 1)


@pytest.mark.parametrize("meanwhile", ["nothing", "a turn elsewhere", "the opponent signs in"])
def test_a_resignation_that_was_left_unsent_stands_only_while_it_is_still_meant(meanwhile, dealt, new_tab):
    pair = dealt("A")
    tab, wire = wired(new_tab, pair)
    wire.cut()
    for button in "Menu", "Resign", "Yes, resign":
        tab.button(button).click()
    expect(tab.hint).to_contain_text("Your resignation waits")
    tab.page.close()
    if meanwhile == "a turn elsewhere":
        pair.sockets[0].move("hand:0", "side:0")
    tab = new_tab(pair.guest if meanwhile == "the opponent signs in" else None, beside=tab)
    tab.page.goto("/rules")
    until(lambda: tab.page.evaluate(OUTBOX) == {})
    assert pair.host.state(pair.id)["status"] == ("over" if meanwhile == "nothing" else "playing")


def test_until_a_discard_is_sent_the_turn_and_the_clock_are_shown_as_yours(node, new_tab):
    pair = Pair(node, seed=seed_with_hand("A"), turn_seconds=600)
    tab, wire = wired(new_tab, pair)
    tab.find(".yours .clock").wait_for()
    wire.cut()
    tab.move("hand:0", "side:0")
    expect(tab.hint).to_contain_text("The clock keeps running")
    expect(tab.find(".yours.lit .clock")).to_have_text(re.compile("^(10|9):"))
    expect(tab.find(".theirs:not(.lit) .bar .title")).to_have_text("Baraka")
    wire.mend()
    expect(tab.find(".theirs.lit .clock")).to_be_visible()


def test_a_move_straight_after_an_undo_stands_and_a_busy_server_drops_neither(dealt, new_tab):
    pair = dealt("A2")
    tab = new_tab(pair.host)
    tab.page.clock.install(time=0)
    wire = Wire(tab)
    tab.open(pair.id).tap("hand:0", "centre:0")
    tab.await_turn()
    tab.stop_clock()
    wire.put_off = ["unavailable", "rate_limited"]
    tab.button("Undo").click()
    tab.tap("hand:0", "centre:1", "hand:0", "centre:1")
    expect(tab.find(".tab")).to_have_text(["Next A", "Next 3", "Next A"])
    expect(tab.title).to_have_text("Reconnecting…")
    tab.page.clock.resume()
    tab.await_turn()
    assert [len(pile) for pile in pair.host.state(pair.id)["centre"]] == [0, 2, 0]
    expect(tab.title).to_have_text("Your turn")


def test_a_request_that_is_put_off_is_made_again(new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.page.goto("/")
    busy = {"status": 429, "headers": {"retry-after": "30"}, "json": {"error": {"code": "rate_limited"}}}
    tab.page.route("**/api/players", lambda route: route.fulfill(**busy), times=1)
    tab.button("New Game").click()
    expect(tab.page.get_by_role("alert")).to_have_text("Reconnecting…")
    tab.page.clock.fast_forward(30_000)
    expect(tab.slot("payoff")).to_contain_text("20")


def test_a_reload_resumes_the_game_with_its_log_and_settings(dealt, new_tab):
    pair = dealt("9A")
    tab = new_tab(pair.host, size=DESKTOP).open(pair.id)
    assert "hand:1" in tab.marked("playable")
    expect(tab.find(".yours .held").first).to_have_attribute("data-place", "hand:1")
    tab.button("Menu").click()
    tab.page.get_by_label("Sort my hand").uncheck()
    tab.page.get_by_label("Mark the cards that fit").uncheck()
    tab.press("Escape")
    expect(tab.find(".yours .held").first).to_have_attribute("data-place", "hand:0")
    assert tab.marked("playable") == []
    tab.tap("hand:1", "centre:2")
    tab.await_turn()

    shown = tab.shown()
    tab.page.reload()
    expect(tab.find(".log li")).to_have_text(["You A hand to centre 3"])
    assert tab.shown() == shown


def test_a_tab_carries_on_across_a_restart_of_the_server(start_node, new_tab):
    node = start_node()
    pair = Pair(node, seed=seed_with_hand("A"))
    tab = new_tab(pair.host, node=node).open(pair.id)
    node.stop()
    tab.tap("hand:0", "centre:0")
    node.start()
    tab.await_turn()
    assert len(pair.host.state(pair.id)["centre"][0]) == 1


def test_a_tab_reloads_once_when_the_server_has_a_new_build(dealt, new_tab):
    pair = dealt("A")
    tab, loads = new_tab(pair.host), []
    wire = Wire(tab)
    tab.page.on("domcontentloaded", lambda _: loads.append(tab.page.url))
    tab.open(pair.id)
    wire.news = {"build": "newer"}
    with tab.page.expect_event("load"):
        wire.routes[-1].close()
    tab.await_turn()
    tab.tap("hand:0", "centre:0")
    tab.await_turn()
    assert (len(pair.host.state(pair.id)["centre"][0]), len(loads)) == (1, 2)


def test_a_tab_reloads_when_a_file_of_its_build_is_gone(new_tab):
    tab = new_tab()
    tab.page.route("**/bundles/rest.js", lambda route: route.fulfill(status=404), times=1)
    tab.page.goto("/")
    tab.page.get_by_role("link", name="Tips").click()
    expect(tab.page.get_by_role("heading", name="Tips for winning")).to_be_visible()


def test_a_socket_closed_on_a_banned_player_says_so(new_tab):
    tab = new_tab()
    tab.page.route_web_socket("**/ws/**", lambda socket: socket.close(code=4403))
    tab.page.route("**/api/games/*", lambda route: route.fulfill(status=403, json={"error": {"code": "banned"}}))
    tab.page.goto("/g/anygame")
    expect(tab.text("has banned you")).to_be_visible()


def test_offline_the_home_screen_says_so(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.button("New Game").wait_for()
    tab.context.set_offline(True)
    expect(tab.page.get_by_role("alert")).to_contain_text("No connection")
    tab.context.set_offline(False)
    expect(tab.page.get_by_role("alert")).to_be_empty()
