"""The theme, and the settings in a game's menu."""

import json
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP, TABLET
from rig.clients import Player
from rig.seeds import ranks, seed_with_hand

FELT, LIGHT = "rgb(17, 88, 74)", "rgb(213, 230, 220)"


def choose(tab, label):
    tab.button("Menu").click()
    tab.page.get_by_label(label).check()
    tab.press("Escape")


@pytest.mark.slow
def test_the_theme_follows_the_device_until_it_is_chosen_and_holds_before_any_module_runs(dealt, new_tab):
    pair = dealt()
    tab = new_tab(pair.host, color_scheme="light").open(pair.id)
    other = new_tab(beside=tab).open(pair.id)
    expect(tab.find("body")).to_have_css("background-color", LIGHT)
    tab.page.emulate_media(color_scheme="dark")
    expect(tab.find("body")).to_have_css("background-color", FELT)

    choose(tab, "Green")
    expect(other.find("body")).to_have_css("background-color", FELT)
    choose(tab, "Light")
    tab.page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript"))
    tab.page.reload(wait_until="load")
    expect(tab.find("body")).to_have_css("background-color", LIGHT)


def test_one_tap_plays_a_card_that_has_one_thing_to_do_and_never_discards(dealt, new_tab):
    pair = dealt("A9K")
    tab, socket = new_tab(pair.host).open(pair.id), pair.sockets[0]
    tab.tap("hand:0")
    assert tab.marked("selected") == ["hand:0"]
    tab.press("Escape")
    choose(tab, "one tap")

    tab.tap("hand:1")  # the 9 fits nowhere
    assert tab.marked("selected") == ["hand:1"]
    tab.tap("hand:0")
    assert ranks(socket.reach(2)["centre"][0]) == "A"
    tab.tap("hand:1")  # the king could be an ace or a 2
    assert (tab.marked("selected"), socket.sync()) == (["hand:1"], 2)


def test_with_one_tap_a_card_that_fits_is_still_picked_up_by_a_key_or_a_hold_and_discarded(dealt, new_tab):
    pair = dealt("A")
    script = """localStorage["spite.settings"] = '{"one_tap": true, "ask": false}'"""
    tab = new_tab(pair.host, script=script).open(pair.id)
    tab.press("1")
    assert tab.marked("selected") == ["hand:0"]
    tab.press("Escape")

    tab.page.mouse.move(*tab.spot("hand:0"))
    tab.page.mouse.down()
    expect(tab.slot("hand:0")).to_have_attribute("aria-pressed", "true")
    tab.page.mouse.up()
    tab.tap("side:2")
    assert ranks(pair.sockets[0].reach(2)["players"][0]["sides"][2]) == "A"


FACES = re.compile(r"\b([Aa]ces?|[Kk]ings?|[Qq]ueens?|[Jj]acks?|[Jj]okers?|spades|hearts|diamonds|clubs|[JQK])\b")


def test_every_text_that_names_a_face_has_a_wording_for_numbers():
    texts = json.loads(files("spite_web").joinpath("locales/en.json").read_text("utf-8"))
    said = {key: str(texts.get(f"numbers.{key}", text)) for key, text in texts.items()}
    unused = "suit.", "letter.", "rank.A", "rank.J", "rank.Q"  # card.js has numbers in their place
    unused += "topic.", "page."  # the articles are about the game with real cards
    assert [key for key, text in said.items() if FACES.search(text) and not key.startswith(unused)] == []


def test_with_cards_as_numbers_neither_a_hint_nor_the_log_nor_an_announcement_names_a_face(node, new_tab):
    player = Player(node)
    tab = new_tab(player, size=DESKTOP).open(player.new_game(level="easy", seed=seed_with_hand("KQ")))
    choose(tab, "as numbers")
    before = len(tab.heard())
    tab.button("Hint").click()
    expect(tab.find("[role=log]")).to_contain_text("Hint: ")
    tab.tap("hand:0", "centre:0")
    tab.move("hand:0", "side:0")
    tab.await_turn()
    tab.press("r")
    said = [*tab.heard()[before:], *tab.shown().values(), tab.find(".log").inner_text(), tab.hint.inner_text()]
    assert "You discarded the 12 on side pile 1." in said
    assert [words for words in said if FACES.search(words)] == []


def test_a_queen_has_her_picture_only_where_there_is_room_and_a_phone_does_not_fetch_it(dealt, new_tab):
    pair = dealt("Q")
    tab, fetched = new_tab(pair.host), []
    tab.page.on("request", lambda request: fetched.append(request.url))
    tab.open(pair.id).find("[data-presence]").wait_for()
    picture = tab.slot("hand:0").locator(".court use")
    assert not any("courts" in url for url in fetched)
    tab.resize(TABLET)
    expect(picture).to_be_visible()
    tab.resize((360, 640))
    expect(tab.slot("hand:0").locator(".court")).to_have_css("width", "0px")


def test_the_bar_offers_a_look_through_the_side_piles_only_when_one_has_cards(dealt, new_tab):
    pair = dealt()
    tab = new_tab(pair.guest).open(pair.id)
    expect(tab.title).to_contain_text("Waiting")
    expect(tab.hint).to_be_empty()
    pair.sockets[0].move("hand:0", "side:0")
    pair.sockets[1].my_turn()
    pair.sockets[1].move("hand:0", "side:0")
    expect(tab.hint).to_have_text("Tap a side pile to look through it.")
