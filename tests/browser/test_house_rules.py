"""The form follows the server's list of house rules."""

import json
import re

from markupsafe import escape
from playwright.sync_api import expect

from browser.deals import slip_in
from browser.tabs import DESKTOP
from rig.seeds import seed_with_hand
from spite_engine import preset


def test_each_kind_of_rule_is_chosen_reaches_the_game_and_is_told_there(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.button("House rules").click()
    tab.text("More rules").click()
    tab.page.get_by_label("Cards in a pay-off pile").select_option("7")
    for group, choice in ("Centre piles", "4"), ("Players", "3"), ("Packs of cards", "4"):
        tab.page.get_by_role("radiogroup", name=group).get_by_label(choice).check()
    for words in "Jokers", "No wild card as 7", "No wild card as ace", "Fewest cards wins", "Must be played: 2":
        tab.page.get_by_label(words).check()
    tab.button("Done").click()
    tab.button("New Game").click()
    tab.button("Menu").first.click()

    expect(tab.find(".house li")).to_have_text(
        [
            "3 players",
            "Cards in a pay-off pile: 7",
            "Centre piles: 4",
            "Jokers, wild like kings",
            "No wild card as ace and 7",
            "If the draw pile runs out: Fewest cards wins",
            "Packs of cards: 4",
            "Must be played: 2",
        ]
    )


def test_a_preset_follows_the_seats_and_new_game_says_what_it_starts(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    expect(tab.button("House rules")).to_be_in_viewport(ratio=1)
    tab.button("House rules").click()
    tab.page.get_by_label("Strict").check()
    tab.page.get_by_role("radiogroup", name="Players").get_by_label("4").check()
    expect(tab.find(".start .gold")).to_contain_text("against 3 computer players")
    tab.page.get_by_label("2+2", exact=True).check()
    tab.page.reload()
    expect(tab.button("House rules")).to_contain_text("2+2 players · Strict")
    tab.button("New Game with a CPU partner").click()
    game_id = tab.game_id
    assert tab.player.state(game_id)["rules"] == preset("strict", 4, partners=True).to_json()


def test_rules_from_the_last_release_are_kept_and_none_are_offered_that_cannot_be_dealt(new_tab):
    old = {"payoff": 26, "centre_piles": 3, "jokers": False, "wild_barred": ["7"], "stock_out": "draw"}
    tab = new_tab(script=f"""localStorage["spite.settings"] = '{json.dumps({"rules": old})}'""")
    tab.page.goto("/")
    tab.button("House rules").click()
    payoff = tab.page.get_by_label("Cards in a pay-off pile")
    expect(payoff.locator("option").last).to_have_text("26")
    expect(payoff).to_have_value("26")
    for group, choice in ("Players", "4"), ("Packs of cards", "2"):
        tab.page.get_by_role("radiogroup", name=group).get_by_label(choice).check()
    expect(payoff.locator("option").last).to_have_text("10")
    tab.button("Done").click()
    tab.button("New Game").click()
    game_id = tab.game_id
    assert tab.player.state(game_id)["rules"] == old | {"payoff": 10, "seats": 4, "packs": 2}


def test_the_numbers_preset_draws_and_names_cards_as_numbers_until_the_menu_turns_that_off(new_tab):
    tab = new_tab(size=DESKTOP)
    slip_in(tab, seed_with_hand("AKQ", **preset("numbers").to_json()))
    tab.page.goto("/")
    tab.button("House rules").click()
    tab.text("More rules").click()
    tab.page.get_by_label("Numbers").check()
    expect(tab.find("dialog")).to_contain_text("No wild card as 1")
    expect(tab.find("dialog")).not_to_contain_text(
        re.compile(r"\b(aces?|kings?)\b", re.IGNORECASE), use_inner_text=True
    )
    expect(tab.find(".fan .rank").first).to_have_text("1")
    assert tab.find(".fan use[href^='#suit']").count() == 0
    tab.button("Done").click()
    tab.button("New Game").click()
    expect(tab.slot("hand:2")).to_have_text("12")
    tab.tap("hand:0", "centre:0", "hand:0", "centre:0")
    expect(tab.find(".log .chip")).to_have_text(["1", "wild"])
    assert "You played the wild card from your hand to centre pile 1." in tab.heard()
    assert tab.find(".card use[href^='#suit']").count() == 0

    tab.button("Menu").click()
    tab.page.get_by_label("Show cards as numbers").uncheck()
    expect(tab.find(".log .chip")).to_have_text(["A", "K"])
    expect(tab.slot("hand:0")).to_have_attribute("aria-label", re.compile("^queen of"))


def test_a_new_rule_needs_only_its_words(new_tab):
    rule = {"name": "lead", "default": "high", "choices": ["high", "low"]}
    words = {"house.lead": "Who begins", "house.lead.high": "The higher card", "house.lead.low": "The lower card"}
    rules = escape('"rules":[')

    def with_rule(route):
        shell = route.fetch()
        route.fulfill(response=shell, body=shell.text().replace(rules, f"{rules}{escape(json.dumps(rule))},"))

    tab = new_tab(script="""localStorage["spite.settings"] = '{"rules": {"payoff": 20}}'""")
    tab.page.route("/", with_rule)
    tab.page.route("**/home.en.json", lambda route: route.fulfill(json=route.fetch().json() | words))
    tab.page.route("**/api/games", lambda route: route.abort())
    tab.page.goto("/")
    tab.button("House rules").click()
    expect(tab.page.get_by_label("Classic")).to_be_checked()
    tab.text("More rules").click()
    expect(tab.page.get_by_role("radio", name="The higher card")).to_be_checked()
    tab.page.get_by_label("The lower card").check()
    tab.button("Done").click()

    expect(tab.button("House rules")).to_contain_text("Your own")
    with tab.page.expect_request("**/api/games") as asked:
        tab.button("New Game").click()
    assert asked.value.post_data_json["rules"] == {"payoff": 20, "lead": "low"}
