"""Files that do not come, and browsers that lack things."""

import re

import pytest
from playwright.sync_api import expect

from browser.deals import SHORT, short_seed
from rig.clients import Pair, play_on


def lose_once(tab, *files):
    """As when the connection drops, the next question to the server is lost too."""
    for path in *files, "healthz", "readyz":
        tab.page.route(f"**/{path}", lambda route: route.abort(), times=1)


def expect_whole_table(tab):
    expect(tab.find("[data-presence=online] .avatar")).to_have_css("border-radius", "50%")
    expect(tab.find(".onlookers")).to_have_css("position", "absolute")
    expect(tab.find("[data-presence=online] .avatar")).to_have_css("position", "relative")  # from play.css


def test_the_page_is_loaded_again_if_its_first_script_is_lost(dealt, new_tab):
    pair = dealt()
    tab = new_tab(pair.host)
    lose_once(tab, "home.js")
    tab.page.goto(f"/g/{pair.id}")
    expect_whole_table(tab)


def test_later_files_that_are_lost_are_fetched_again_without_a_reload(dealt, new_tab):
    pair = dealt()
    tab, loads = new_tab(pair.host), []
    tab.page.on("domcontentloaded", loads.append)
    lose_once(tab, "home.en.json", "table.js", "table.css", "play.js", "play.css", "play.en.json")
    expect_whole_table(tab.open(pair.id))
    tab.button("Menu").click()
    expect(tab.button("Resign")).to_be_visible()
    assert len(loads) == 1


def test_a_browser_that_is_too_old_is_told_so_in_its_language(new_tab):
    tab = new_tab(script="delete window.HTMLDialogElement", locale="sw-TZ")
    tab.page.goto("/", wait_until="load")
    expect(tab.text("cha zamani mno")).to_be_visible()
    assert tab.page.get_by_role("button").count() == 0


def test_a_page_whose_files_never_come_is_not_blank(new_tab):
    tab = new_tab()
    tab.page.route("**/static/**", lambda route: route.abort())
    tab.page.route("**/healthz", lambda route: route.abort())
    tab.page.goto("/watch", wait_until="load")
    expect(tab.text("The connection is slow")).to_be_visible()
    tab.page.goto("/", wait_until="load")
    expect(tab.text("Whoever plays their last pay-off card wins")).to_be_visible()


def test_new_game_that_is_pressed_before_the_script_has_come_starts_one_game(new_tab):
    tab, held = new_tab(), []
    tab.page.route("**/home.js", lambda route: held.append(route), times=1)
    tab.page.goto("/", wait_until="commit")
    tab.button("New Game").dblclick()
    held[0].continue_()
    tab.find(".table").wait_for()
    assert [game["id"] for game in tab.player.get("/api/me")["games"]] == [tab.game_id]


def test_a_past_game_and_the_check_of_its_shuffle_that_are_opened_offline_recover(node, new_tab):
    pair = Pair(node, seed=short_seed(), rules=SHORT)
    play_on(*pair.sockets)
    pair.host.results(1)
    tab = new_tab(pair.host)
    tab.page.goto("/me")

    def offline_for(press):
        press.wait_for()
        tab.context.set_offline(True)
        with tab.page.expect_event("requestfailed"):
            press.click()
        tab.context.set_offline(False)

    offline_for(tab.link("Baraka"))
    tab.button("Menu").click()
    offline_for(tab.button("Check the shuffle"))
    expect(tab.find(".finding")).to_have_count(2)
    tab.go("/me")
    offline_for(tab.link("Baraka"))  # now its files are there, and only the game is not
    expect(tab.find(".controls")).to_be_visible()


@pytest.mark.parametrize(
    ("tags", "button"), [("['en-US@posix']", "New Game"), ("['SW_ke.UTF-8']", "Mchezo Mpya"), ("[]", "New Game")]
)
def test_whatever_the_device_says_of_its_language(tags, button, new_tab):
    tab = new_tab(script=f"Object.defineProperty(navigator, 'languages', {{ value: {tags} }})")
    tab.page.goto("/")
    expect(tab.button(button)).to_be_visible()
    expect(tab.find(".leaf b")).to_have_text(re.compile(r"\d"))
