"""The tutorial, the watch page, replays and the check of the shuffle."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from browser.deals import SHORT, course, short_seed
from browser.tabs import DESKTOP, HOME_NETWORK
from rig.clients import Pair, Player, play_on
from rig.seeds import seed_where
from spite_engine import Rules, deal, deal_hash, play, view
from spite_engine.cards import all_cards
from spite_engine.shuffle import shuffle


@pytest.mark.slow
def test_the_tutorial_is_offered_once_and_its_advice_meets_every_lesson_and_wins(node, new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.button("Learn by playing").click()
    game_id, lessons = tab.game_id, []
    assert game_id not in [game["id"] for game in tab.player.get("/api/games")["games"]]
    socket = tab.player.socket(game_id)
    while socket.my_turn():
        tab.await_turn()
        for _ in "card", "pile":
            place = tab.find(".pointed").get_attribute("data-place")
            lessons.append(tab.find(".coach").inner_text())
            tab.tap(place)
        socket.reach(socket.v + 1)

    expect(tab.find(".outcome h2")).to_have_text("You won!")
    for topic in (
        "empty your blue pay-off",
        "go up one by one",
        "king is wild",
        "five new",
        "End your turn",
        "top card of a side",
    ):
        assert topic in " ".join(lessons)
    tab.button("Play a real game").click()
    expect(tab.slot("payoff")).to_contain_text("20")
    tab.go("/")
    tab.button("Play with friends").wait_for()
    assert tab.button("Learn by playing").count() == 0


def test_a_tutorial_that_is_given_up_says_so_and_leads_to_the_game_it_promised_under_any_house_rules(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.button("House rules").click()
    tab.page.get_by_label("Numbers").check()
    tab.button("Done").click()
    tab.button("Learn by playing").click()
    game_id = tab.game_id
    tab.player.socket(game_id).act("resign")
    expect(tab.find(".coach")).to_contain_text("take the lesson again")
    expect(tab.find(".result")).to_contain_text("A real game has 20 pay-off cards")
    tab.button("Play a real game").click()
    expect(tab.page).not_to_have_url(re.compile(game_id))
    assert tab.player.state(tab.game_id)["rules"] == Rules().to_json()


def test_the_cpus_are_featured_only_until_people_begin_and_again_once_those_have_ended(timed_node, new_tab):
    tab = new_tab(node=timed_node, size=DESKTOP)
    tab.page.clock.install()
    tab.page.goto("/watch")
    featured = tab.find(".featured .games")
    expect(featured).to_contain_text("CPU (Hard) against CPU (Medium)")
    pair = Pair(timed_node, listed=True)
    tab.page.clock.fast_forward(4000)
    expect(featured).to_contain_text("Amani against BarakaCards to go: 20 and 20")
    pair.sockets[1].act("resign")
    expect(featured).to_contain_text("CPU (Hard) against CPU (Medium)")
    expect(tab.find(".featured .bar .title")).to_contain_text(["CPU (Medium)", "CPU (Hard)"])
    expect(tab.find(".featured .theirs:not(.lit) .bar .title")).to_have_text("CPU (Medium)")


def test_a_replay_goes_both_ways_links_to_a_move_and_gives_the_record_and_the_deal(node, new_tab):
    pair = Pair(node, seed=short_seed(), rules=SHORT)
    hands = [socket.state["players"][seat]["hand"] for seat, socket in enumerate(pair.sockets)]
    play_on(*pair.sockets)
    tab = new_tab(pair.guest, size=DESKTOP).open(pair.id)
    last = tab.shown()
    tab.link("Replay").click()
    for zone, hand in (".yours", hands[1]), (".theirs", hands[0]):
        expect(tab.find(f".replay {zone} .hand .rank")).to_have_count(5)
        shown = tab.find(f"{zone} .hand .rank").evaluate_all("all => all.map((rank) => rank.className.at(-1))")
        assert sorted(shown) == sorted(card[0] for card in hand)

    first = tab.shown()
    tab.button(re.compile("^Next$")).click()
    assert tab.shown() != first
    tab.press("ArrowLeft")
    assert tab.shown() == first
    tab.press("End")
    expect(tab.title).to_have_text("Amani won")
    assert tab.shown()["centre:0"] == last["centre:0"]
    tab.page.get_by_role("slider").fill("7")
    seventh = tab.shown()
    tab.button("Link to this move").click()
    tab.page.goto(tab.find(".share input").input_value())
    expect(tab.find(".log li")).to_have_count(7)
    assert tab.shown() == seventh

    with tab.page.expect_download() as download:
        tab.link("Download the record").click()
    assert json.loads(download.value.path().read_text())["seed"] == short_seed()
    tab.button("Play this deal").click()
    tab.find(".game:not(.replay)").wait_for()
    again = pair.guest.state(tab.game_id)
    assert (again["deal_hash"], again["players"][again["you"]]["hand"]) == (deal_hash(short_seed()), hands[1])


def is_tied(game):
    cards = shuffle(all_cards(2, jokers=True), game.seed, "deal")
    return cards[7][0] == cards[15][0]


def test_the_shuffle_is_checked_against_what_this_browser_saw_and_a_cheat_is_caught(node, new_tab):
    rules = {"payoff": 8, "jokers": True}
    pair = Pair(node, seed=seed_where(is_tied, **rules), rules=rules)
    tab = new_tab(pair.host).open(pair.id)
    tab.go("/about")
    play_on(*pair.sockets)
    replay = pair.host.get(f"/api/games/{pair.id}/replay")
    assert any(event["type"] == "recycle" for move in replay["moves"] for event in move["events"])

    def check(tab, *findings):
        tab.go(f"/g/{pair.id}/replay#shuffle")
        expect(tab.find(".finding")).to_have_class([f"finding {kind}" for kind in findings])
        return tab.find(".proof").inner_text()

    assert "that this browser saw at the start" in check(tab, "good", "good")

    # The last card drawn is another.
    draw = next(move for move in reversed(replay["moves"]) if move["events"][-1]["type"] == "draw")
    draw["ops"].append({"op": "replace", "path": f"/players/{draw['events'][-1]['seat']}/hand/4", "value": "9Z"})
    tab.page.route("**/api/games/*/replay", lambda route: route.fulfill(json=replay), times=1)
    assert "were fixed" not in check(tab, "good", "bad")
    tab.page.route("**/record", lambda route: route.fulfill(json={"seed": "another"}), times=1)
    check(tab, "bad", "bad")

    tab.page.evaluate("() => localStorage.clear()")
    tab.page.goto("/about")
    assert "does not prove that the cards were fixed" in check(tab, "unknown", "good")
    tab.page.goto(f"http://{HOME_NETWORK}:{node.port}/g/{pair.id}/replay#shuffle")
    expect(tab.find(".proof code")).to_have_text(f"spite verify spite-{pair.id}.json")


FOLLOWS_SEED = """async (cases) => {
  const { followsSeed } = await moduleOf("rules/game.js");
  return Promise.all(JSON.parse(cases).map((each) => followsSeed(...each)));
}"""


def test_the_page_deals_every_table_as_the_engine_does_when_only_some_seats_tie(new_tab):
    def two_tie(game):
        rules = game.rules
        dealt = shuffle(all_cards(rules.packs, rules.jokers), game.seed, "deal")
        return sum(player.payoff != dealt[5 * seat :][:5] for seat, player in enumerate(game.players)) == 2

    def open_handed(game):
        return view(game) | {"players": [view(game, seat)["players"][seat] for seat in range(game.rules.seats)]}

    cases = []
    for rules in {"packs": 3, "jokers": True}, {"seats": 3}, {"seats": 4, "partners": True, "packs": 2}:
        seed = seed_where(two_tie, **SHORT | rules)
        games = list(course(deal(seed, Rules(**SHORT | rules)), 70))
        log = [play(before, *after.moves[-1])[1] for before, after in pairwise(games)]
        cases += [[each, [open_handed(game) for game in games], log] for each in (seed, "another")]
    tab = new_tab()
    tab.page.goto("/about")
    assert tab.page.evaluate(FOLLOWS_SEED, json.dumps(cases)) == [True, False] * 3


def test_the_cpus_opening_turn_is_told_though_it_came_before_the_page(node, new_tab):
    player = Player(node)
    game_id = player.new_game(seed=seed_where(lambda game: game.turn == 1))
    player.socket(game_id).my_turn()
    expect(new_tab(player).open(game_id).hint).to_have_text(re.compile(r"^CPU (played|discarded)"))
