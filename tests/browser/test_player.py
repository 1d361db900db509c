"""One's own page."""

import pytest
from playwright.sync_api import expect

from browser.deals import won_against_easy
from rig.clients import Pair, Player
from rig.rooms import Room


def test_a_link_carries_a_player_to_another_device_once_and_erasing_ends_both(node, new_tab):
    amani = Player(node, "Amani")
    first, second = new_tab(amani), new_tab(Player(node, "Zuri"))
    first.page.goto("/me")
    first.keep_safe().button("Use another device").click()
    link = first.page.get_by_label("Your one-time link").input_value()
    first.page.wait_for_function("() => document.querySelector('.share img').naturalWidth > 0")
    first.press("Escape")

    second.page.goto(link)
    second.link("Stay as Zuri").click()
    expect(second.find(".me bdi")).to_have_text("Zuri")
    second.page.go_back()
    second.button("Play as Amani").click()
    expect(second.find(".me bdi")).to_have_text("Amani")
    assert "#" not in second.page.url

    first.button("Erase me").click()
    first.button("Keep me").click()
    assert amani.get("/api/me")["name"] == "Amani"
    first.button("Erase me").click()
    first.button("Yes, erase me").click()
    expect(first.text("There is no player on this device")).to_be_visible()
    expect(second.text("There is no player on this device")).to_be_visible()
    assert second.player.refusal("GET", "/api/me") == (401, "unauthorized")

    first.go(link.removeprefix(node.url))
    expect(first.text("That link has been used or has expired")).to_be_visible()


def test_the_page_leads_with_what_was_done_and_shows_nothing_that_is_empty(node, new_tab):
    room = Room([node])
    tab = new_tab(room.host)
    tab.page.goto("/me")
    expect(tab.find("main .gold")).to_have_text("New Game")
    expect(tab.find("main .panel")).to_have_count(1)
    expect(tab.button("Erase me")).to_be_hidden()

    for loser in 1, 1, 0:
        room.concede(loser)
    room.host.results(3)
    tab.go("/me")
    expect(tab.find(".figure")).to_have_text(["2Wins", "3Games"])
    expect(tab.find(".tallies tbody tr")).to_have_text(["Friend210"])
    ways = ["Use another device", "Enter a link or code", "Your devices", "Recovery code", "Erase me"]
    expect(tab.keep_safe().find(".safekeeping button:visible")).to_have_text(ways)


def test_an_erased_opponent_is_named_in_the_reader_s_language(node, new_tab):
    pair = Pair(node)
    pair.host.call("DELETE", "/api/me")
    pair.guest.results(1)
    tab = new_tab(pair.guest, locale="sw")
    tab.page.goto("/me")
    expect(tab.text("Mchezaji wa zamani")).to_be_visible()


def test_a_hint_that_would_unrate_a_game_says_so_first_and_once(node, new_tab):
    player = Player(node)
    game_id = player.new_game(level="easy")
    player.socket(game_id).my_turn()
    tab, asked = new_tab(player).open(game_id), []
    tab.page.on("request", lambda request: request.url.endswith("/hint") and asked.append(request))
    tab.button("Hint").click()
    expect(tab.find("dialog")).to_contain_text("This game counts for your rating")
    tab.button("Keep playing").click()
    tab.button("Hint").click()
    assert asked == []
    tab.button("Show the hint").click()
    tab.find(".pointed").first.wait_for()
    player.socket(game_id).next("stakes", cpu_rating=False)
    tab.open(game_id).button("Hint").click()
    tab.find(".pointed").first.wait_for()
    assert len(asked) == 2


@pytest.mark.slow
def test_a_win_against_the_cpu_shows_the_rating_offers_the_next_level_and_is_charted(node, new_tab):
    player = Player(node)
    tab = new_tab(player).open(won_against_easy(player, 5))
    results = player.get("/api/me/results")
    rating, change = results["cpu_rating"]["value"], results["past"][0]["cpu_rating_change"]
    expect(tab.find(".rated a")).to_have_text(f"Rating against the CPU {rating} +{change}")
    tab.button("Ready for the next level: Medium").click()
    expect(tab.find(".result")).to_have_count(0)
    assert player.state(tab.game_id)["players"][1]["cpu"] == "medium"

    player.socket(tab.game_id).my_turn()
    tab.button("Hint").click()
    tab.button("Show the hint").click()
    tab.find(".pointed").first.wait_for()
    player.socket(tab.game_id).act("resign")
    expect(tab.find(".rated")).to_contain_text("You took a hint")
    tab.go("/me")
    expect(tab.find(".tallies .level").last).to_have_text("Medium010")
    expect(tab.find(".trend .legend b")).to_have_text(str(rating))
