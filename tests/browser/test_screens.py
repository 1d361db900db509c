"""The fullest tables, at every size."""

import pytest
from playwright.sync_api import expect

from browser.any_table import show, view_of
from browser.deals import heap_up
from browser.faults import faults_at
from browser.fonts import FONTS
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE, TABLET
from rig.clients import Party
from rig.seeds import seed_with_hand
from spite_engine import preset

SIZES = [PHONE, (360, 550), (320, 568), (412, 915), (768, 1024), PHONE_WIDE, (667, 320), (915, 412), (900, 560)]
SIZES += [(600, 740), (600, 960), (1024, 1366), (1024, 768), (1200, 600), DESKTOP, (2560, 1300)]


@pytest.mark.parametrize("locale", ["en", "sw"])
@pytest.mark.slow
def test_the_fullest_table_fits_every_screen(locale, dealt, new_tab):
    pair = dealt(centre_piles=4)
    heap_up(pair, 16)
    tab = new_tab(pair.host, locale=locale).open(pair.id)
    tab.tap("hand:0")
    assert faults_at(tab, SIZES, FONTS) == []


@pytest.mark.parametrize(("locale", "seats", "partners"), [("en", 3, False), ("en", 4, False), ("sw", 4, True)])
@pytest.mark.slow
def test_the_fullest_larger_table_fits_every_screen(locale, seats, partners, node, new_tab):
    rules = preset("numbers", seats, partners).to_json() | {"payoff": 20}
    party = Party([node], seats, rules, seed=seed_with_hand("", **rules))
    heap_up(party, 12)
    tab = new_tab(party.players[0], locale=locale).open(party.id)
    tab.tap("hand:0")
    assert faults_at(tab, SIZES, ["wide"]) == []


@pytest.mark.parametrize(("seats", "partners"), [(2, False), (4, True)])
def test_the_tables_words_follow_the_browsers_text_size_and_nothing_is_lost(seats, partners, node, new_tab):
    rules = {"seats": seats, "partners": partners}
    party = Party([node], seats, rules, seed=seed_with_hand("", **rules))
    heap_up(party, 6)
    tab = new_tab(party.players[0], size=DESKTOP).open(party.id)
    expect(tab.title).to_have_css("font-size", "24px")
    tab.size_text(200)
    expect(tab.title).to_have_css("font-size", "48px")
    tab.tap("hand:0")
    assert faults_at(tab, [DESKTOP, (900, 600), TABLET, PHONE_WIDE, (320, 568), (412, 915), PHONE], ["wide"]) == []


def test_a_replays_far_name_and_a_tall_phones_centre_use_the_room_that_they_have(new_tab):
    tab = new_tab(size=(980, 670))  # what a desktop's sidebar and controls leave
    show(tab, view_of(2, turn=1, open_hands=True))
    expect(tab.find(".theirs .bar .title")).to_have_css("font-size", "20px")

    tab.resize((390, 844))
    show(tab, view_of(2))
    card = tab.slot("centre:0").locator(".card").last
    usual = card.bounding_box()["width"]
    tab.size_text(200)
    assert faults_at(tab, [(390, 844)], ["narrow"]) == []
    assert card.bounding_box()["width"] > 1.2 * usual
