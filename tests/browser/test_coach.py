"""Hints and reviews. The expert may change its mind, so the page is compared with the API's answers."""

import json
import re
from importlib.resources import files

from playwright.sync_api import expect

from browser.deals import SHORT, squandered
from browser.faults import FAULTS
from browser.fonts import use_font
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE
from rig.clients import Pair, Player, play_on
from rig.seeds import seed_where, seed_with_hand

WORDS = json.loads(files("spite_web").joinpath("locales/en.json").read_text("utf-8"))


def test_a_hint_is_lit_and_told_until_the_table_changes_and_a_late_one_is_dropped(node, new_tab):
    player = Player(node)
    game_id = player.new_game(seed=seed_with_hand("AA"))
    hint = player.post(f"/api/games/{game_id}/hint")
    tab = new_tab(player).open(game_id)
    use_font(tab, "wide")
    tab.button("Hint").click()
    expect(tab.hint).to_have_text(WORDS[f"hint.{hint['reason']}_short"])
    assert (tab.marked("pointed"), tab.marked("aimed")) == ([hint["from"]], [hint["to"]])
    assert re.fullmatch(f"Hint: .* pile {int(hint['to'][-1]) + 1}. {WORDS['hint.' + hint['reason']]}", tab.heard()[-1])
    for size in (320, 568), PHONE_WIDE, (667, 320), DESKTOP, PHONE:
        tab.resize(size)
        assert tab.page.evaluate(FAULTS) == [], size

    tab.move("hand:0", "centre:0")
    assert tab.marked("pointed") == tab.marked("aimed") == []

    tab.await_turn()
    late, asked = player.post(f"/api/games/{game_id}/hint"), []
    tab.page.route("**/hint", lambda route: asked.append(route))
    tab.press("h")
    expect(tab.hint).to_have_text("Thinking…")
    tab.move("hand:0", "centre:1")
    tab.await_turn()
    with tab.page.expect_request_finished():
        asked[0].fulfill(json=late)
    tab.resize(PHONE)
    assert tab.marked("pointed") == []
    assert sum(line.startswith("Hint:") for line in tab.heard()) == 1


def test_there_is_no_hint_in_the_daily_between_people_or_for_a_spectator(node, dealt, new_tab):
    pair = dealt()
    tab = new_tab(pair.host).open(pair.id)
    daily, watched = pair.host.post("/api/daily")["id"], pair.guest.new_game(seed=seed_with_hand(""))
    pair.host.socket(daily).my_turn()
    asked = []
    tab.page.on("request", lambda request: "hint" in request.url and asked.append(request.url))
    for game_id in pair.id, daily, watched:
        tab.go(f"/g/{game_id}")
        tab.find(".yours.lit").wait_for()
        tab.press("h")
        expect(tab.button("Hint")).to_be_hidden()
    assert asked == []


def test_a_review_shows_its_progress_and_steps_through_both_lines_without_an_unseen_card(node, new_tab):
    pair = squandered(node)
    tab = new_tab(pair.guest).open(pair.id)
    tab.page.route("**/review?*", lambda route: route.fulfill(status=202, json={"done": 1, "total": 4}))
    tab.link("Review").click()
    expect(tab.find(".working")).to_contain_text("1 of 4")
    tab.page.unroute("**/review?*")
    tab.find(".mistake").first.wait_for()
    review = pair.guest.post(f"/api/games/{pair.id}/review")
    worst = review["mistakes"][0]
    expect(tab.find(".mistake b")).to_have_text([f"Turn {each['turn']}" for each in review["mistakes"]])
    expect(tab.find(".mistake").first).to_contain_text(f"about {worst['cost']}%")
    expect(tab.page.get_by_role("img", name=f"It began at {review['chances'][0]['chance']}%")).to_be_visible()
    expect(tab.find(".mistake").first).to_contain_text("The best way added about")

    tab.find(".mistake").first.click()
    expect(tab.hint).to_have_text(re.compile(r"plays the pay-off card \(A\) at once"))
    start = tab.shown()
    for line, name in ("better", "Better"), ("played", "Yours"):
        tab.page.get_by_role("radio", name=name).check()
        assert tab.shown() == start
        for move in worst[line]:
            assert (tab.marked("pointed"), tab.marked("aimed")) == ([move["from"]], [move["to"]])
            tab.button(re.compile("^Next$")).click()
        end = tab.shown()
        assert end != start
        assert end["payoff"] in (start["payoff"], "Pay-off pile: a face-down card, 4 left")
        assert {end[f"hand:{i}"] for i in range(5)} <= {start[f"hand:{i}"] for i in range(5)} | {"no card"}
        expect(tab.find(".theirs .hand .rank")).to_have_count(0)

    # A reload comes back to the same place.
    tab.page.wait_for_url(f"**-played-{len(worst['played'])}")
    title = tab.title.inner_text()
    tab.page.reload()
    expect(tab.title).to_have_text(title)
    assert tab.shown() == end

    tab.button("Review").click()
    tab.button("Replay the whole game").click()
    expect(tab.page.get_by_role("slider")).to_have_value(str(worst["move"]))
    expect(tab.find(".theirs .hand.faces")).to_be_visible()


def test_good_play_gets_a_kind_word_and_a_spectator_gets_no_review(node, new_tab):
    pair = Pair(node, seed=seed_with_hand("", **SHORT), rules=SHORT)
    play_on(*pair.sockets, level="expert", until=lambda state: state["turns"] > 1)
    pair.sockets[1].act("resign")
    tab = new_tab(size=DESKTOP)
    tab.page.goto(f"/g/{pair.id}/replay#review")
    tab.find(".controls").wait_for()
    expect(tab.button("Review")).to_have_count(0)
    for player, verdict in (pair.host, "review.flawless"), (pair.guest, "review.no_turns"):
        tab.become(player)
        tab.go("/about")
        tab.go(f"/g/{pair.id}/replay")
        tab.button("Review").click()
        expect(tab.find(".verdict")).to_have_text(WORDS[verdict])


def test_a_hinted_discard_is_not_questioned(node, new_tab):
    player = Player(node)
    tab = new_tab(player).open(
        player.new_game(seed=seed_where(lambda game: game.turn == 0 and game.players[0].payoff[-1][0] == "K"))
    )
    hint = {"v": 0, "from": "hand:0", "to": "side:1", "card": "7S", "reason": "holds_back"}
    tab.page.route("**/hint", lambda route: route.fulfill(json=hint))
    tab.button("Hint").click()
    tab.find(".pointed").wait_for()
    tab.tap("hand:0", "side:3")
    expect(tab.button("End turn")).to_be_visible()
    tab.press("Escape")
    tab.tap("hand:0", "side:1")
    assert player.socket(tab.game_id).reach(1)["players"][0]["sides"][1]


def test_a_fact_follows_cards_as_numbers(node, new_tab):
    pair, line = squandered(node), [{"from": "hand:0", "to": "side:0"}]
    fact = {"kind": "leaves_fit", "pile": 1, "top": "J", "seat": 0, "payoff": "QH"}
    mistake = {"turn": 2, "move": 1, "cost": 5, "fact": fact, "played": line, "better": line}
    review = {"chances": [{"turn": 2, "move": 1, "chance": 50}], "mistakes": [mistake]}
    tab = new_tab(pair.guest, script="localStorage['spite.settings'] = JSON.stringify({numbers: true})")
    tab.page.route("**/review?*", lambda route: route.fulfill(json=review))
    tab.page.goto(f"/g/{pair.id}/replay#review")
    expect(tab.find(".mistake")).to_contain_text(re.compile(r"centre pile 2 on 11, where Amani.s .* \(12\)"))
