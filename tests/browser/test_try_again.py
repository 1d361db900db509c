"""Playing a turn of a review again."""

import re

import pytest
from playwright.sync_api import expect

from browser.deals import PARTNERS, heap_up, partner_holds, squandered
from browser.tabs import DESKTOP
from browser.test_coach import WORDS
from rig.clients import Pair, Party
from rig.seeds import ranks, seed_where

FOUND = WORDS["verdict.same"]


def begin(tab, game_id):
    tab.page.goto(f"/g/{game_id}/replay#review")
    tab.button(re.compile(r"Try turn \d+ again")).first.click()
    expect(tab.title).to_have_text("Your turn")
    tab.find(".table").wait_for()
    return tab.find("dialog h2")


@pytest.mark.slow
def test_a_turn_is_tried_by_tap_drag_and_keys_and_its_pay_off_card_stays_face_down(node, new_tab):
    pair = squandered(node)
    tab = new_tab(pair.guest)
    verdict = begin(tab, pair.id)
    worst, start = pair.guest.post(f"/api/games/{pair.id}/review")["mistakes"][0], tab.shown()
    for by, line, words in (tab.tap, "played", WORDS["verdict.as_played"]), (tab.keys, "better", FOUND):
        for move in worst[line]:
            tab.move(move["from"], move["to"], by)
        expect(verdict).to_contain_text(words)
        tab.button("Try once more").click()
        assert tab.shown() == start

    tab.drag("payoff", "centre:2")
    expect(verdict).to_contain_text(FOUND)
    tab.press("Escape")
    end = tab.shown()
    assert end["payoff"] == "Pay-off pile: a face-down card, 4 left"
    expect(tab.find(".theirs .hand .rank")).to_have_count(0)
    tab.tap("hand:0", "side:1")
    tab.press("u", "End")
    assert tab.shown() == end

    tab.button(WORDS["try.better"]).click()
    expect(tab.hint).to_contain_text("pay-off card (A)")
    tab.page.get_by_role("button", name="Try", exact=True).click()
    tab.page.wait_for_url("**-try")
    tab.page.reload()
    expect(tab.title).to_have_text("Your turn")
    assert tab.shown() == start
    tab.button("Review").click()
    expect(tab.find(".mistake").first).to_be_visible()


@pytest.mark.slow
def test_a_try_can_be_undone_draws_no_new_hand_and_outlasts_a_lost_line(node, new_tab):
    seed = seed_where(lambda game: game.turn == 0 and sorted(ranks(game.players[0].hand)) == sorted("A23KK"))
    pair = Pair(node, seed=seed)
    pair.sockets[0].move(f"hand:{ranks(pair.sockets[0].state['players'][0]['hand']).index('K')}", "side:0")
    pair.sockets[0].act("resign")
    hand = list(ranks(pair.host.get(f"/api/games/{pair.id}/replay")["state"]["players"][0]["hand"]))
    tab = new_tab(pair.host, size=DESKTOP)
    verdict, start = begin(tab, pair.id), tab.shown()
    tab.drag(f"hand:{hand.index('A')}", "centre:0")
    tab.button("Undo").click()
    assert tab.shown() == start

    tab.page.route("**/try", lambda route: route.abort(), times=1)
    for rank in "A23KK":
        tab.keys(f"hand:{hand.index(rank)}", "centre:0")
        hand.remove(rank)
    tab.button("Ask again").click()
    expect(tab.find(".compared")).to_be_visible()
    expect(verdict).to_have_text(tab.title.inner_text())
    assert {tab.shown()[f"hand:{i}"] for i in range(5)} == {"no card"}


def test_a_partner_s_card_is_played_in_a_try_and_a_late_verdict_is_dropped(node, new_tab):
    party = Party([node], 4, PARTNERS, seed=partner_holds("A"))
    heap_up(party, 1)
    for socket in party.sockets:
        socket.act("resign")
    tab, asked = new_tab(party.players[0]), []
    verdict = begin(tab, party.id)
    tab.page.route("**/try", lambda route: asked.append(route), times=1)
    tab.move("hand:1", "side:2")
    expect(tab.hint).to_have_text("Thinking…")
    tab.button("Start again").click()
    tab.move("partner_payoff", "centre:0")
    expect(verdict).to_contain_text(FOUND)
    assert "a face-down card" in tab.shown()["partner_payoff"]
    with tab.page.expect_request_finished():
        asked[0].continue_()
    tab.resize(DESKTOP)
    expect(tab.title).to_contain_text(FOUND)


def test_the_bars_of_a_try_are_drawn_in_a_language_that_writes_per_cent_its_own_way(node, new_tab):
    pair = squandered(node)
    tab = new_tab(pair.guest, locale="de")
    tab.page.goto(f"/g/{pair.id}/replay#review")
    tab.find(".review .again").first.click()
    tab.move("payoff", "centre:0")
    expect(tab.find(".compared b").first).to_have_text(re.compile(r"\d\s%"))
    for line in "tried", "better", "played":
        expect(tab.find(f".compared .{line}")).to_have_css("background-image", re.compile("^linear-gradient"))
