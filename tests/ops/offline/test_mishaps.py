"""Lines that hang, builds that come in part, two tabs, and storage that is full."""

import json
import re

from playwright.sync_api import expect

from browser.offline import KEPT, Build, own_moves, play, short_game, start_offline, visit
from browser.tabs import DESKTOP
from rig.clients import Player
from rig.waiting import until
from spite_engine import preset

FILL_STORAGE = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


def test_a_build_that_is_kept_only_in_part_is_never_opened(start_node, new_tab, tmp_path):
    build = Build(tmp_path / "build")
    node = start_node(PYTHONPATH=build.path)
    tab = visit(new_tab, node=node)
    node.stop()
    build.change("rules/seats.js", "screens/watch/watch.js")
    node.start()
    tab.context.route("**/rest.js", lambda route: route.abort())
    tab.page.reload()
    tab.find("header").wait_for()
    with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("rest.js")):
        tab.page.clock.fast_forward(5000)
    tab.context.unroute("**/rest.js")
    node.stop()
    tab.page.reload()
    tab.button("computer, on this device").click()
    tab.await_turn()
    assert tab.page.evaluate("window.upgraded") is None


def test_on_a_line_that_hangs_new_game_deals_the_nearest_game_here_and_the_page_opens(node, start_relay, new_tab):
    line = start_relay(node.port)
    tab = visit(new_tab, base_url=f"http://127.0.0.1:{line.port}")
    chosen = {"level": "expert", "rules": preset("quick", 4, True).to_json()}
    tab.page.evaluate("(chosen) => { localStorage['spite.settings'] = JSON.stringify(chosen) }", chosen)
    tab.page.reload()
    tab.button("with a CPU partner").wait_for()
    line.silence()
    tab.button("New Game").click()
    expect(tab.find(".on-device")).to_be_visible()
    expect(tab.find("#alerts")).to_contain_text("a game is for two, and Hard is the highest level")
    expect(tab.slot("payoff")).to_contain_text("10left")

    tab.page.goto("/")
    expect(tab.page.get_by_label("Hard", exact=True)).to_be_checked()
    expect(tab.button("House rules")).to_contain_text("2 players · Quick")
    expect(tab.find(".games a")).to_contain_text("Hard")
    assert chosen.items() <= json.loads(tab.page.evaluate("localStorage['spite.settings']")).items()


def test_two_tabs_share_a_game_which_stays_on_the_device_when_the_line_returns(node, new_tab):
    player, moves = Player(node), own_moves()
    first = start_offline(visit(new_tab, player))
    second = new_tab(beside=first).open(first.game_id)
    for tab, move in zip([first, second] * 2, moves, strict=False):
        play(tab, [move])
        until(lambda: first.shown() == second.shown())

    first.context.set_offline(False)
    first.page.reload()
    play(first, moves[4:])
    expect(second.find(".outcome h2")).to_have_text("You won!")
    for tab in first, second:
        expect(tab.find(".hand-in")).to_have_text("The game from this device has been handed in.")
    assert [(each["outcome"], each["on_device"]) for each in player.get("/api/me/results")["past"]] == [("win", True)]
    first.button("Rematch").click()
    expect(first.page).not_to_have_url(re.compile("offline"))
    assert player.state(first.game_id)["players"][1]["cpu"] == "easy"


def test_an_undo_and_a_resignation_outlast_a_reload(new_tab):
    tab = start_offline(visit(new_tab, size=DESKTOP))
    at = next(i for i, game in enumerate(each for each in short_game() if each.turn == 0) if game.undone)
    play(tab, own_moves()[: at - 1])
    shown = tab.shown()
    play(tab, [own_moves()[at - 1]])
    tab.page.reload()
    tab.button("Undo").click()
    tab.await_turn()
    assert tab.shown() == shown
    tab.button("Menu").click()
    tab.button("Resign").click()
    tab.button("Yes, resign").click()
    tab.find(".outcome").wait_for()
    tab.page.reload()
    expect(tab.find(".outcome h2")).to_have_text("CPU won")


def test_a_game_that_cannot_be_saved_says_so_and_goes_on(new_tab):
    tab = visit(new_tab)
    tab.page.evaluate(FILL_STORAGE)
    start_offline(tab)
    expect(tab.find("#alerts")).to_contain_text("Keep this page open")
    play(tab, own_moves()[:2])
    expect(tab.find(".on-device")).to_have_text("Not saved")
    tab.page.reload()
    expect(tab.find("h1")).to_have_text("This game is not here")

    tab.button("New Game").click()
    expect(tab.find(".on-device")).to_have_text("Not saved")
    tab.page.evaluate("() => localStorage.clear()")
    play(tab, own_moves()[:1])
    expect(tab.find(".on-device")).to_have_text("On this device")


def test_the_page_opens_in_the_language_in_use_or_else_in_english(new_tab):
    tab = visit(new_tab, locale="sw")
    assert {url.split(".")[-2] for url in tab.page.evaluate(KEPT) if url.endswith(".json")} == {"en", "sw"}
    tab.context.set_offline(True)
    tab.page.reload()
    expect(tab.find("h1")).to_have_text("Hakuna mtandao")

    tab = visit(new_tab)
    tab.page.evaluate("""() => { localStorage["spite.settings"] = '{"language": "sw"}' }""")
    tab.context.set_offline(True)
    tab.page.reload()
    expect(tab.find("html[lang=en] h1")).to_have_text("No connection")
    tab.find("header").get_by_role("button").click()
    tab.button("Kiswahili").click()
    expect(tab.find("dialog [role=alert]")).to_contain_text("No connection")


def test_behind_a_proxy_that_answers_for_a_stopped_server_the_page_opens_and_teaches(new_tab):
    tab = visit(new_tab)
    tab.context.route("**/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    tab.page.goto("/")
    expect(tab.find("h1")).to_have_text("No connection")
    tab.link("How to play").click()
    tab.button("Learn by playing").click()
    expect(tab.find(".game:has(.coach):has(.pointed) .on-device")).to_be_visible()


def test_a_browser_that_blocks_storage_and_a_spoilt_game_do_no_harm(new_tab):
    tab = start_offline(visit(new_tab))
    spoil = """() => {
      localStorage["spite.games"] = JSON.stringify([{ ...JSON.parse(localStorage["spite.games"])[0], deeds: ["a b"] }]);
    }"""
    tab.page.evaluate(spoil)
    tab.page.reload()
    expect(tab.find("h1")).to_have_text("This game is not here")

    tab.context.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked') } })")
    tab.page.goto("/")
    start_offline(tab)
    expect(tab.find(".on-device")).to_have_text("Not saved")
