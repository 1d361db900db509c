"""Nobody loses a game that they were not shown, and what the page says meanwhile is true."""

import re

import pytest
from playwright.sync_api import expect

from browser.tabs import LISTENING, Wire, search
from rig.clients import Pair, Player, both_move
from rig.nodes import Clock
from rig.seeds import seed_where, seed_with_hand
from rig.waiting import until
from spite_server.runtime.clock import HOUR, MINUTE, SECOND

HOST_STARTS = seed_with_hand("A")


def test_a_stranger_who_never_came_costs_nothing_and_a_new_search_is_offered(timed_node, clock, new_tab):
    tab = new_tab(node=timed_node)
    game_id = search(tab)
    Player(timed_node).new_game(opponent="anyone")
    socket = tab.player.socket(game_id)
    if socket.state["turn"] == 0:
        socket.move("hand:0", "side:0")
    clock.advance(MINUTE)
    expect(tab.find(".outcome")).to_have_text("No resultOne player never moved, so this game counts for nothing.")
    tab.button("Find another stranger").click()
    expect(tab.page.get_by_role("heading", name="Looking for a stranger")).to_be_visible()
    tab.go("/me")
    expect(tab.find(".games li")).to_contain_text(["Not countedNo result"])


def test_every_screen_learns_that_a_game_is_on_that_it_is_your_turn_and_of_a_rematch(node, new_tab):
    host, guest = Player(node), Player(node, "Baraka")
    game_id = host.new_game(opponent="friend", seed=seed_where(lambda game: game.turn == 1))
    tab = new_tab(host, script=LISTENING)
    tab.page.goto("/")
    expect(tab.find(".own-link").first).to_have_text(host.name)
    tab.find("h1").click()
    alerts, row = tab.find("#alerts"), tab.find(".own .games")

    guest.join(game_id)
    expect(alerts).to_contain_text("Your game with Baraka has started")
    expect(row).to_contain_text("Their turn")
    tab.go("/rules")
    theirs = guest.socket(game_id)
    tab.hide()
    theirs.move("hand:0", "side:0")
    expect(tab.page).to_have_title(re.compile("^It is your turn against"))
    tab.page.wait_for_function("() => notes.length")
    theirs.act("resign")
    expect(alerts).to_contain_text("Your game with Baraka was called off, and counts for nothing.")
    guest.post(f"/api/games/{game_id}/rematch")
    expect(alerts).to_contain_text("Baraka wants a rematch")
    alerts.get_by_role("link", name="Open").click()
    expect(tab.find(".rematch")).to_contain_text("Baraka wants a rematch")
    expect(alerts).to_be_empty()


def test_an_alert_can_be_reached_over_a_result(node, new_tab):
    pair = Pair(node)
    waiting = pair.host.new_game(opponent="friend", turn_seconds=60)
    pair.sockets[0].act("resign")
    tab = new_tab(pair.host).open(pair.id)
    tab.find(".outcome").wait_for()
    pair.guest.join(waiting)
    tab.find("#alerts").get_by_role("link", name="Open").click()
    expect(tab.find(".clock")).to_be_visible()


@pytest.mark.slow
def test_a_friend_can_be_claimed_from_only_after_a_day_and_a_question(timed_node, clock, new_tab):
    pair = Pair(timed_node, seed=HOST_STARTS)
    both_move(*pair.sockets)
    pair.sockets[1].next("presence", online=[True, True])
    pair.sockets[0].connection.close()
    pair.sockets[1].next("presence", online=[False, True])
    clock.advance(2 * HOUR)
    tab = new_tab(pair.guest, timed_node, size=(1280, 720)).open(pair.id)
    expect(tab.hint).to_contain_text("You can claim the game in 22 hours")
    assert tab.button("Claim").count() == 0

    clock.advance(22 * HOUR)
    tab.hide(False)
    tab.button("Claim").click()
    back = pair.host.socket(pair.id)
    expect(tab.find("dialog")).to_have_count(0)
    back.connection.close()
    pair.sockets[1].next("presence", online=[True, True])
    pair.sockets[1].next("presence", online=[False, True])
    clock.advance(3 * MINUTE)
    tab.wake()
    tab.button("Claim").click()
    assert pair.guest.state(pair.id)["result"] is None
    tab.button("Yes, claim it").click()
    expect(tab.find(".outcome")).to_have_text("You won!Amani left the game.")


def test_offline_in_a_timed_game_the_page_says_that_the_clock_runs_and_then_what_it_did(timed_node, clock, new_tab):
    pair = Pair(timed_node, seed=HOST_STARTS, turn_seconds=60)
    tab = new_tab(pair.host, timed_node)
    wire = Wire(tab)
    tab.open(pair.id).find(".clock").wait_for()
    tab.context.set_offline(True)
    wire.cut()
    expect(tab.hint).to_contain_text("The clock keeps running")
    tab.tap("hand:0", "centre:0")
    clock.advance(MINUTE)
    pair.sockets[1].my_turn()
    pair.sockets[1].move("hand:0", "side:0")
    wire.mend()
    tab.context.set_offline(False)
    expect(tab.hint).to_contain_text(re.compile("ime ran out"))
    assert not any("table changed" in line for line in tab.heard())


def test_the_last_seconds_are_heard_in_a_hidden_tab(timed_node, clock, new_tab):
    pair = Pair(timed_node, seed=HOST_STARTS, turn_seconds=600)
    tab = new_tab(pair.host, timed_node, script=LISTENING)
    wire = Wire(tab, "**")
    tab.page.clock.install()
    tab.open(pair.id).find(".clock").click()
    tab.hide()
    wire.hold()  # the jump brings on a ping, and its pong would set the page's time back
    tab.page.clock.fast_forward(595 * SECOND)
    tab.page.wait_for_function("() => notes.includes(880)")


def test_after_a_restart_the_turn_has_its_fresh_time_and_the_move_that_waited_stands(start_node, tmp_path, new_tab):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    pair = Pair(node, seed=HOST_STARTS, turn_seconds=600)
    tab = new_tab(pair.host, node).open(pair.id)
    tab.find(".clock").wait_for()
    node.stop()
    tab.tap("hand:0", "centre:0")
    clock.advance(5 * MINUTE)
    node.start()
    until(lambda: tab.page.wait_for_timeout(0) or pair.host.state(pair.id)["centre"][0])
    expect(tab.find(".clock")).to_have_text(re.compile("^(10|9):"))


def test_resigning_says_what_it_costs_and_that_it_waits_and_its_question_goes_with_the_game(node, new_tab):
    pair = Pair(node)
    tab = new_tab(pair.host)
    wire = Wire(tab)

    def ask(game_id):
        tab.open(game_id).button("Menu").click()
        tab.button("Resign").click()
        return tab.page.get_by_role("dialog", name="Resign")

    expect(ask(pair.host.post("/api/daily")["id"])).to_contain_text("does not keep your streak")
    wire.cut()
    tab.button("Yes, resign").click()
    expect(tab.hint).to_contain_text("Your resignation waits")
    wire.mend()
    tab.find(".outcome").wait_for()

    question = ask(pair.id)
    pair.sockets[1].act("resign")
    tab.find(".outcome").wait_for()
    expect(tab.button("Yes, resign")).to_have_count(0)
    expect(question).to_have_count(0)


def test_a_result_between_people_has_phrases_and_says_what_its_buttons_do(node, new_tab):
    pair = Pair(node)
    both_move(*pair.sockets)
    pair.sockets[1].act("resign")
    tab = new_tab(pair.host).open(pair.id)
    result = tab.find(".result")
    result.get_by_role("button", name="Good game").click()
    assert pair.sockets[1].next("said")["phrase"] == "good_game"
    expect(result.get_by_role("button", name="Play the CPU")).to_be_visible()

    pair.sockets[1].connection.close()
    tab.button("Rematch").click()
    expect(result).to_contain_text("Baraka is not here. Your offer waits for them for a day.")
    tab.button("Take back the offer").click()
    pair.guest.call("DELETE", "/api/me")
    expect(result).to_contain_text("Your opponent has left this site")


def test_a_guest_is_never_shown_the_table_as_a_spectator(node, new_tab):
    watch = "new MutationObserver(() => (window.watched ||= !!document.querySelector('.yours .hand .back')))"
    tab = new_tab(script=watch + ".observe(document, { subtree: true, childList: true })")
    tab.page.goto(f"/g/{Player(node).new_game(opponent='friend')}")

    def answer_late(route):
        answer = route.fetch()
        tab.find(".table").wait_for()
        route.fulfill(response=answer)

    tab.page.route("**/join", answer_late)
    with tab.page.expect_response("**/join"):
        tab.button("Join the game").click()
    expect(tab.find(".yours .hand .card:not(.back)")).to_have_count(5)
    assert not tab.page.evaluate("() => window.watched")
