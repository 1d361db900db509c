"""The search for a stranger, which the server runs and every page of its player's shows."""

import re

from playwright.sync_api import expect

from browser.tabs import LISTENING, Wire, await_count, search
from rig.clients import Player
from rig.waiting import until
from spite_server.runtime.clock import MINUTE, SECOND

NOTE_ENDINGS = """() => new MutationObserver(() => {
  if (document.body.textContent.includes("The search has ended")) window.ended = true;
}).observe(document.body, { childList: true, subtree: true })"""


def open_games(tab):
    return [game["opponent"] for game in tab.player.get("/api/me")["games"]]


def play_the_cpu_meanwhile(tab):
    own = tab.game_id
    tab.button("Play the computer meanwhile").click()
    tab.find(".table").wait_for()
    expect(tab.find("#alerts")).to_contain_text("Still looking")
    await_count(tab.node, own)


def test_a_search_outlasts_a_reload_and_a_yes_in_a_second_tab_starts_the_game(timed_node, new_tab):
    tab, stranger = new_tab(node=timed_node), Player(timed_node, "Zuri")
    own = search(tab)
    play_the_cpu_meanwhile(tab)
    against_the_cpu = tab.game_id
    tab.page.reload()
    expect(tab.find("#alerts")).to_contain_text("Still looking")
    second = new_tab(node=timed_node, beside=tab)
    second.page.goto("/rules")
    second.page.evaluate(NOTE_ENDINGS)
    tab.hide()

    theirs = stranger.new_game(opponent="anyone")
    stranger.socket(theirs)
    expect(tab.find("#alerts")).to_contain_text("This game will wait for you")
    assert stranger.state(theirs)["status"] == "waiting"
    second.find("#alerts").get_by_role("button", name="Play").click()
    expect(second.find(".theirs .bar")).to_contain_text("Zuri")
    assert (second.game_id, tab.game_id) == (theirs, against_the_cpu)
    second.go(f"/g/{own}")  # as Back does
    second.button("New Game").wait_for()
    assert not second.page.evaluate("window.ended")


def test_a_search_outlasts_its_closed_question_and_the_menu_shows_and_cancels_it(timed_node, clock, new_tab):
    tab, other = new_tab(node=timed_node), new_tab(node=timed_node)
    search(tab)
    play_the_cpu_meanwhile(tab)
    search(other)
    expect(tab.find("#alerts")).to_contain_text("A stranger is ready")
    expect(other.page.get_by_role("status")).to_contain_text("is being asked")
    with tab.page.expect_response("**/standby"):
        tab.find("#alerts").get_by_role("button", name="Close").click()
    expect(tab.find("#alerts")).to_contain_text("Still looking")
    clock.advance(16 * SECOND)
    expect(other.page.get_by_role("status")).to_contain_text("They could not play just now")
    other.button("Cancel").click()
    other.button("New Game").wait_for()
    assert open_games(other) == []

    tab.button("Menu").click()
    menu = tab.find("dialog .body")
    expect(menu).to_contain_text("Looking for a stranger")
    menu.get_by_role("button", name="Cancel").click()
    expect(menu.get_by_text("Looking for a stranger")).to_be_hidden()
    assert open_games(tab) == ["cpu"]


def test_a_hidden_tab_is_asked_with_a_sound_and_without_an_answer_its_search_ends(timed_node, clock, new_tab):
    tab, stranger = new_tab(node=timed_node, script=LISTENING), Player(timed_node)
    own = search(tab)
    tab.hide()
    await_count(timed_node, own)
    stranger.socket(theirs := stranger.new_game(opponent="anyone"))
    expect(tab.page).to_have_title(re.compile("A stranger is ready"))
    tab.page.wait_for_function("() => notes.length")
    clock.advance(15 * SECOND)
    expect(tab.find("main")).to_contain_text("You did not answer in time")
    assert open_games(tab) == []
    stranger.post(f"/api/games/{theirs}/withdraw")


def test_a_search_is_cancelled_from_its_alert_and_gives_way_to_a_game_with_a_person(timed_node, new_tab):
    tab, friend = new_tab(node=timed_node), Player(timed_node)
    search(tab)
    tab.link("How to play").click()
    tab.find("#alerts").get_by_role("button", name="Cancel").click()
    expect(tab.find("#alerts")).to_be_empty()
    assert open_games(tab) == []

    search(tab)
    tab.go(f"/g/{friend.new_game(opponent='friend')}")
    tab.button("Join the game").click()
    expect(tab.find("#alerts")).to_contain_text("The search has ended")
    assert open_games(tab) == ["friend"]


def test_nobody_is_paired_with_a_page_that_is_gone_until_it_is_back(timed_node, clock, new_tab):
    tab, stranger = new_tab(node=timed_node), Player(timed_node)
    wire = Wire(tab, "**")
    own = search(tab)
    wire.cut()
    expect(tab.page.get_by_role("status")).to_have_text("Reconnecting…")
    watcher = stranger.socket(own)
    clock.advance(MINUTE)
    until(lambda: not watcher.next("presence")["online"][0])
    theirs = stranger.new_game(opponent="anyone")
    assert theirs != own
    stranger.socket(theirs)
    wire.mend()
    tab.find(".table").wait_for()
    assert tab.game_id == theirs
