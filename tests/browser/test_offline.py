"""With no connection: the page that the service worker keeps, and a game on the device. tests/ops has rarer cases."""

import json
import re
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from browser.faults import COVERED
from browser.offline import KEPT, Build, forget_fetched_files, keep, own_moves, play, start_offline, visit
from browser.tabs import Wire
from rig.clients import Player
from spite_engine import preset

SAVED_BY_A_RELEASE = {
    "id": "offline-1f",
    "seed": "43001",
    "seeded": True,
    "rules": {"payoff": 20, "centre_piles": 3, "jokers": False, "wild_barred": [], "stock_out": "draw"},
    "level": "easy",
    "deeds": ["hand:0 centre:0", "hand:0 centre:1", "undo", "hand:0 centre:0"],
    "left": 20,
}


def test_a_game_that_an_earlier_release_saved_goes_on_and_is_saved_in_the_same_form(new_tab):
    tab = new_tab(script=f"localStorage['spite.games'] ??= '{json.dumps([SAVED_BY_A_RELEASE])}'").open("offline-1f")
    expect(tab.find(".tab")).to_have_text(["Next 3", "Next A", "Next A"])
    tab.move("hand:0", "centre:1")
    tab.page.wait_for_function("() => JSON.parse(localStorage['spite.games'])[0].deeds.length === 5")
    saved = tab.page.evaluate("JSON.parse(localStorage['spite.games'])")
    assert saved == [SAVED_BY_A_RELEASE | {"deeds": [*SAVED_BY_A_RELEASE["deeds"], "hand:0 centre:1"], "at": ANY}]


def test_the_page_is_offline_when_the_server_does_not_answer_and_not_when_it_is_only_busy(new_tab):
    tab = new_tab()
    wire, notice = Wire(tab, "me"), tab.page.get_by_role("alert")
    tab.page.route("**/api/**", lambda route: route.fulfill(status=503, json={"error": {"code": "unavailable"}}))
    tab.page.goto("/leaderboards")
    expect(notice).to_contain_text("cannot reach its score book")
    with tab.page.expect_response("**/readyz"):
        wire.cut()
    expect(notice).to_contain_text("cannot reach its score book")

    tab.page.route("**/readyz", lambda route: route.abort())
    expect(notice).to_contain_text("No connection")
    assert tab.page.evaluate("navigator.onLine")
    tab.page.unroute_all()
    wire.mend()
    expect(notice).to_be_empty()


@pytest.mark.slow
def test_with_the_server_stopped_the_page_opens_and_a_whole_game_is_played_by_taps_with_a_reload(start_node, new_tab):
    node = start_node()
    tab = visit(new_tab, node=node)
    node.stop()
    forget_fetched_files(tab)
    tab.page.goto("/")
    for sheet in "House rules", "English":
        tab.button(sheet).click()
        tab.button("Close").click()
    expect(tab.find("main")).to_contain_text("No connectionYou can still play on this device.")
    tab.button("New Game").click()
    expect(tab.find(".theirs .bar")).to_have_text("CPU EasyOn this device")
    assert not tab.button("Hint").is_visible()

    moves = own_moves()
    play(tab, moves[:4])
    shown = tab.shown()
    tab.page.reload()
    tab.await_turn()
    assert tab.shown() == shown
    tab.button("Menu").click()
    tab.button("How to play").click()
    tab.press("Escape")
    play(tab, moves[4:])
    expect(tab.find(".outcome")).to_contain_text("You won!You played your last pay-off card.This device keeps the game")
    expect(tab.find(".result .next")).to_have_text(re.compile("^RematchNew GameA game that a device has dealt"))

    won = tab.game_id
    tab.button("Rematch").click()
    expect(tab.slot("payoff")).to_contain_text("5left")
    assert tab.game_id != won
    tab.go("/")
    expect(tab.find(".games a")).to_have_text([re.compile("5 cards to go"), re.compile("waits to be handed in")])


@pytest.mark.slow
def test_an_upgrade_takes_one_reload_and_only_the_changed_files_and_the_game_goes_on(start_node, new_tab, tmp_path):
    build = Build(tmp_path / "build")
    node = start_node(PYTHONPATH=build.path)
    tab, moves = visit(new_tab, node=node), own_moves()
    node.stop()
    tab.button("computer, on this device").click()
    play(tab, moves[:4])
    shown, loads = tab.shown(), []
    tab.page.on("domcontentloaded", loads.append)

    build.change("rules/seats.js", "screens/articles/articles.js")
    node.start()
    tab.page.reload()
    tab.await_turn()
    assert (tab.shown(), tab.page.evaluate("window.upgraded")) == (shown, True)
    fetched = set()
    tab.page.on("request", lambda request: fetched.add(request.url.rpartition("/")[2]))
    keep(tab)
    assert {"rest.js", "kept.html"} <= fetched
    assert not {"rest.css", "rest.en.json", "courts.svg"} & fetched

    node.stop()
    forget_fetched_files(tab)
    tab.page.reload()
    play(tab, moves[4:])
    expect(tab.find(".outcome h2")).to_have_text("You won!")
    used = tab.page.evaluate("() => performance.getEntriesByType('resource').map(({ name }) => name)")
    builds = set(re.findall(r"/static/\w+", " ".join([*used, *tab.page.evaluate(KEPT)])))
    assert (len(builds), tab.page.evaluate("window.upgraded"), len(loads)) == (1, True, 2)


@pytest.mark.slow
def test_nothing_of_the_old_player_is_cached_or_shown_and_the_device_s_own_game_stays(node, new_tab):
    player = Player(node, "Amani")
    player.post("/api/me/recovery")  # or the link would merge the two
    game_id = player.new_game()
    tab = start_offline(visit(new_tab, player))
    tab.context.set_offline(False)
    tab.go("/")
    expect(tab.find(".games a")).to_have_count(2)
    kept = tab.page.evaluate(KEPT)
    everything = " ".join([*kept, *kept.values()])
    assert not any(secret in everything for secret in ("Amani", player.id, player.token, game_id, "known&quot;: true"))

    tab.page.goto(Player(node, "Baraka").post("/api/me/links")["url"])
    tab.find("main .gold").click()
    expect(tab.find("#alerts")).to_contain_text("Baraka")
    tab.context.set_offline(True)
    for path in "/", "/me", f"/g/{game_id}":
        tab.page.goto(path)
        expect(tab.find("h1")).to_have_text("No connection")
        assert "Amani" not in tab.page.content()
        expect(tab.find(".games a")).to_have_attribute("href", re.compile("/g/offline-"))
    tab.go("/me")
    tab.context.set_offline(False)
    expect(tab.find("main")).to_contain_text("Baraka")


@pytest.mark.slow
def test_a_language_that_was_chosen_just_before_leaving_is_there_offline(new_tab):
    tab = visit(new_tab)
    tab.stop_clock()
    tab.button("English").click()
    tab.button("Kiswahili").click()
    tab.find("html[lang=sw]").wait_for()
    tab.context.set_offline(True)
    forget_fetched_files(tab)
    tab.page.reload()
    expect(tab.find("h1")).to_have_text("Hakuna mtandao")


@pytest.mark.slow
def test_with_four_seats_remembered_all_agree_on_two_and_the_alert_covers_nothing(new_tab):
    tab, four = visit(new_tab), preset("quick", 4).to_json()
    tab.page.evaluate("(rules) => { localStorage['spite.settings'] = JSON.stringify({ rules }) }", four)
    tab.context.set_offline(True)
    tab.page.reload()
    tab.button(re.compile("House rules.*2 players · Quick")).click()
    expect(tab.find("dialog")).to_contain_text("a game is for two")
    expect(tab.find("dialog input[type=radio][value='2+2']")).to_have_count(0)
    expect(tab.find("dialog .tiles :checked")).to_have_value("quick")
    tab.button("Close").click()
    assert tab.page.evaluate("JSON.parse(localStorage['spite.settings']).rules") == four

    tab.button("New Game").click()
    expect(tab.find(".on-device")).to_be_visible()
    assert tab.find("#alerts > div").evaluate(COVERED) == []
    tab.button("Menu").click()
    assert tab.find("dialog #alerts > div").evaluate(COVERED) == []
