"""The form follows the server's list of house rules."""

import html
import json

from playwright.sync_api import expect


def test_each_kind_of_rule_is_chosen_reaches_the_game_and_is_told_there(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.button("House rules").click()
    tab.page.get_by_label("Cards in a pay-off pile").select_option("7")
    for words in "4", "Four jokers, wild like kings", "No wild card as 7", "No wild card as ace", "Fewest cards wins":
        tab.page.get_by_label(words, exact=True).check()
    tab.button("Done").click()
    tab.button("Play a friend").click()

    expect(tab.find(".house li")).to_have_text(
        [
            "Cards in a pay-off pile: 7",
            "Centre piles: 4",
            "Four jokers, wild like kings",
            "No wild card as ace and 7",
            "If the draw pile runs out: Fewest cards wins",
        ]
    )


def test_a_new_rule_needs_only_its_words(new_tab):
    rule = {"name": "lead", "default": "high", "choices": ["high", "low"]}
    words = {"house.lead": "Who begins", "house.lead.high": "The higher card", "house.lead.low": "The lower card"}
    rules = html.escape('"rules": [')

    def with_rule(route):
        shell = route.fetch()
        route.fulfill(response=shell, body=shell.text().replace(rules, f"{rules}{html.escape(json.dumps(rule))},"))

    tab = new_tab(script="""localStorage["spite.settings"] = '{"rules": {"payoff": 20}}'""")
    tab.page.route("/", with_rule)
    tab.page.route("**/en.json", lambda route: route.fulfill(json=route.fetch().json() | words))
    tab.page.route("**/api/games", lambda route: route.abort())
    tab.page.goto("/")
    tab.button("House rules").click()
    expect(tab.page.get_by_role("radio", name="The higher card")).to_be_checked()
    expect(tab.find(".house-rules.changed")).to_have_count(0)
    tab.page.get_by_label("The lower card").check()
    tab.button("Done").click()

    expect(tab.button("House rules")).to_contain_text("On")
    with tab.page.expect_request("**/api/games") as asked:
        tab.button("New Game").click()
    assert asked.value.post_data_json["rules"] == {"payoff": 20, "lead": "low"}
