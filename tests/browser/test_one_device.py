"""People who share a device, with a server and without; and the games that a device hands in."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from browser.deals import SHORT, slip_in
from browser.offline import forget_fetched_files, own_moves, play, short_game, start_offline, visit
from browser.tabs import TABLET, Wire
from rig.clients import Player
from rig.rooms import Room
from rig.seeds import seed_with_hand
from spite_engine import Rules

NAMES = "Ruth", "Amina"

# Notes whenever a hand card's face, or a hand in words, is on the page and the curtain has not been lifted for it.
PEEKING = """window.glimpses = [];
new MutationObserver(() => {
  const isDown = document.querySelector(".curtain") || !document.querySelector(".yours.lit");
  const told = [...document.querySelectorAll("[role=log] p")].some((p) => /Your hand|Picked up/.test(p.textContent));
  if (isDown && (told || document.querySelector(".held .card:not(.back)"))) glimpses.push(document.body.innerText);
}).observe(document, { subtree: true, childList: true });"""


def lift(tab, name):
    tab.button(f"{name} Tap to see your cards").click()
    expect(tab.title).to_have_text("Your turn")


def expect_curtain(tab, name):
    expect(tab.find(".curtain")).to_contain_text(name)
    assert {label for place, label in tab.shown().items() if "hand" in place} <= {"a face-down card", "no card"}
    tab.press("r", "h", "u", "1")
    assert not [line for line in tab.heard() if re.search("Your hand|Picked up|Hint", line)]
    assert tab.page.evaluate("glimpses") == []


def play_in_turns(tab):
    """The short game, from its start."""
    for before, after in pairwise(short_game()):
        if not before.moves or before.moves[-1].target.startswith("side"):
            lift(tab, NAMES[before.turn])
        tab.await_turn()
        tab.move(*after.moves[-1])


def test_from_home_two_people_sit_down_and_nobody_sees_or_hears_the_other_s_hand(new_tab):
    tab = new_tab(script=PEEKING)
    slip_in(tab, seed_with_hand("A"))
    tab.page.goto("/")
    tab.choose("Play with friends", "Play on this device")
    tab.page.get_by_label("Player 1", exact=True).fill("Ruth")
    tab.page.get_by_label("Player 2", exact=True).fill("ruth ")
    tab.choose("Deal")
    expect(tab.text("Give each player a different name")).to_be_visible()
    tab.page.get_by_label("Player 2", exact=True).fill("Amina")
    tab.choose("Deal")
    expect_curtain(tab, "Ruth")
    assert tab.player.get("/api/me")["name"] == "Ruth"

    lift(tab, "Ruth")
    tab.move("hand:0", "centre:0")
    tab.await_turn()
    tab.choose("Hint")
    tab.find(".pointed").wait_for()
    tab.hide()
    tab.wake()
    expect_curtain(tab, "Ruth")
    expect(tab.find(".pointed")).to_have_count(0)
    lift(tab, "Ruth")
    tab.move("hand:0", "side:0")
    expect_curtain(tab, "Amina")
    expect(tab.hint).to_contain_text("Ruth played A, and discarded")

    lift(tab, "Amina")
    expect(tab.button("Undo")).to_be_disabled()
    tab.page.reload()
    expect_curtain(tab, "Amina")
    lift(tab, "Amina")
    tab.go("/")
    expect(tab.find(".games a")).to_have_text("Ruth and AminaOne device")
    tab.page.go_back()
    expect_curtain(tab, "Amina")


def test_a_discard_that_was_not_sent_hides_the_hand_and_is_sent_for_its_own_seat_later(node, new_tab):
    holder = Player(node, "Ruth")
    game = holder.new_game(opponent="here", names=["Amina", "Ruth"], seed=seed_with_hand(""))
    tab = new_tab(holder, script=PEEKING)
    wire = Wire(tab)
    lift(tab.open(game), "Amina")
    wire.cut()
    tab.move("hand:0", "side:0")
    expect(tab.find(".troubled")).to_be_visible()
    expect(tab.find(".held .card:not(.back), .curtain")).to_have_count(0)
    wire.mend()
    tab.page.goto("/")
    tab.page.wait_for_function("() => localStorage['spite.outbox'] === '{}'")
    assert holder.state(game)["turn"] == 1


def test_the_table_turns_round_for_the_one_who_sits_opposite_and_takes_their_drags(node, new_tab):
    holder = Player(node, "Ruth")
    game = holder.new_game(opponent="here", names=NAMES, seed=seed_with_hand(""))
    tab = new_tab(holder, size=TABLET, script="""localStorage["spite.settings"] = '{"opposite": true, "ask": false}'""")
    lift(tab.open(game), "Ruth")
    assert tab.spot("hand:0")[1] > tab.spot("centre:0")[1]
    tab.move("hand:0", "side:0")
    lift(tab, "Amina")
    assert tab.spot("hand:0")[1] < tab.spot("centre:0")[1]
    tab.slot("hand:0").drag_to(tab.slot("side:2"), steps=3)
    expect(tab.find(".curtain")).to_contain_text("Ruth")
    assert [len(pile) for pile in holder.state(game)["players"][1]["sides"]] == [0, 0, 1, 0]


def test_in_a_room_a_guest_gets_a_head_start_and_plays_at_the_host_s_device(node, new_tab):
    room = Room([node], ["Ruth"])
    room.host.post(f"{room.path}/members", {"name": "Amina"})
    tab = new_tab(room.host).enter(room, "/people")
    tab.choose("Amina")
    tab.page.get_by_label("Head start").select_option("4 cards")
    expect(tab.find(".games")).to_contain_text("Head start: 4 cards")
    tab.go(f"/r/{room.id}")
    tab.choose("Play on this device", "Deal")
    expect(tab.hint).to_contain_text("Head start: Amina (4 cards).")
    expect(tab.find(".head-start")).to_have_text("\u22124")
    for _ in NAMES:
        tab.find(".curtain").click()
        tab.move("hand:0", "side:0")
    first, loser = tab.game_id, tab.find(".curtain b").inner_text()
    lift(tab, loser)
    tab.choose("Menu", "Resign", "Yes, resign")
    expect(tab.find(".outcome")).to_contain_text(f"{loser} resigned.Head start: Amina (4 cards).")
    expect(tab.find(".result .gain")).to_be_visible()
    assert [wins for _, _, wins in room.score(1)] == [name != loser for name in NAMES]

    tab.choose("Review")
    tab.link("Amina").click()
    expect(tab.find(".review .verdict")).to_be_visible()
    tab.page.go_back()
    tab.choose("Rematch")
    tab.find(".curtain").wait_for()
    assert (tab.game_id != first, room.host.state(tab.game_id)["room"]) == (True, room.id)


@pytest.mark.slow
def test_on_a_tablet_two_play_a_whole_game_with_the_server_stopped_and_their_room_gets_it_once(start_node, new_tab):
    node = start_node()
    room = Room([node], NAMES, rules=SHORT)
    tab = visit(new_tab, room.host, node=node, size=TABLET).enter(room)
    tab.page.wait_for_function("() => localStorage['spite.rosters']?.includes('Amina')")
    node.stop()
    forget_fetched_files(tab)
    tab.context.add_init_script(PEEKING)
    tab.page.goto("/")
    tab.choose("Play on this device")
    expect(tab.page.get_by_label("It counts for")).to_have_value(room.id)
    tab.choose("Deal")
    play_in_turns(tab)
    expect(tab.find(".outcome")).to_contain_text("Ruth wonRuth played their last pay-off card.This device keeps")
    assert tab.page.evaluate("glimpses") == []
    second = new_tab(beside=tab, node=node)
    second.page.goto("/")
    expect(second.find(".games")).to_contain_text("It waits to be handed in")

    node.start()
    expect(tab.find(".hand-in")).to_contain_text("has been handed in")
    expect(second.find(".home")).to_contain_text("Wins: 1\u20130")
    assert [wins for _, _, wins in room.score(1)] == [1, 0]
    tab.link("Replay").click()
    expect(tab.find(".seek")).to_have_text(f"0 of {len(short_game()) - 1}")


@pytest.mark.slow
def test_when_the_line_fails_the_device_is_offered_and_then_no_game_waits_for_the_line(node, new_tab):
    player = Player(node)
    tab = visit(new_tab, player)
    tab.choose("New Game")
    tab.find(".table").wait_for()
    tab.context.set_offline(True)
    expect(tab.find("#alerts")).to_contain_text("Keep your next games on this device?")
    tab.choose("Yes")
    tab.context.set_offline(False)
    tab.go("/")
    tab.find(".home").get_by_role("button", name="computer, on this device").click()
    play(tab, own_moves())
    expect(tab.find(".hand-in")).to_contain_text("has been handed in")
    results = player.results(1)
    assert (results["past"][0]["on_device"], results["cpu_rating"]) == (True, None)
    tab.link("Review").click()
    expect(tab.find(".review .verdict")).to_be_visible()


def finished(number, **more):
    """As the last release stored a game that had been given up."""
    rules = {"payoff": 20, "centre_piles": 3, "jokers": False, "wild_barred": [], "stock_out": "draw"}
    terms = {"seeded": False, "rules": rules, "level": "easy", "deeds": ["resign"], "left": 0}
    return {"id": f"offline-{number:x}", "seed": f"game {number}"} | terms | more


def holding(games):
    return f"localStorage['spite.games'] ??= JSON.stringify({json.dumps(games)})"


def test_an_earlier_release_s_games_are_handed_in_and_only_such_games_ever_make_room(node, new_tab):
    player, unfinished = Player(node), [finished(number, deeds=[], left=20) for number in range(20, 32)]
    tab = new_tab(player, script=holding([*map(finished, range(12)), *unfinished]))
    tab.page.goto("/")
    assert {each["outcome"] for each in player.results(12)["past"]} == {"loss"}
    expect(tab.find("#alerts")).to_contain_text("12 games from this device have been handed in")
    expect(tab.find(".on-this-device a")).to_have_count(12)
    assert len(tab.page.evaluate("JSON.parse(localStorage['spite.games'])")) == 22


def test_a_game_that_is_refused_says_why_and_stays_until_it_is_deleted(node, new_tab):
    falsely = finished(1, seed=seed_with_hand(""), deeds=["hand:0 side:0", "hand:0 side:3", "resign"], level="hard")
    anothers = finished(2, player={"id": "gone", "name": "Baraka"})
    player = Player(node)
    tab = new_tab(player, script=holding([falsely, anothers]))
    tab.page.goto("/")
    expect(tab.find(".on-this-device a")).to_have_text([re.compile("could not be handed in")] * 2)
    tab.page.reload()
    tab.go("/g/offline-2")
    tab.choose("Why not?")
    expect(tab.text("while this device played as Baraka")).to_be_visible()
    assert player.get("/api/me/results")["total"] == 0
    tab.choose("Hand it in as mine")
    assert player.results(1)

    tab.go("/g/offline-1")
    tab.choose("Why not?")
    expect(tab.find("dialog .detail")).to_contain_text("hard (version 1) plays")
    with tab.page.expect_download() as saved:
        tab.link("Download the record").click()
    assert len(json.loads(saved.value.path().read_text())["moves"]) == 2
    tab.choose("Delete the game", "Delete the game")
    expect(tab.find(".home")).to_be_visible()
    assert [each["id"] for each in tab.page.evaluate("JSON.parse(localStorage['spite.games'])")] == ["offline-2"]


@pytest.mark.slow
def test_a_head_start_against_the_cpu_holds_with_no_connection_too(new_tab):
    tab = visit(new_tab)
    tab.choose("House rules")
    tab.page.get_by_label("Your head start").select_option("3 cards")
    tab.choose("Done")
    start_offline(tab)
    expect(tab.slot("payoff")).to_have_attribute("aria-label", re.compile("2 left. Head start: 3 cards"))


def ended_on_device(tab, room, members):
    """A room's game, which its first seat has given up."""
    game = {"id": "offline-1", "seed": "left", "rules": Rules().to_json(), "names": NAMES, "left": 0, "room": room.id}
    game |= {"deeds": ["resign:0"], "members": [each.id for each in members]}
    tab.page.goto("/rules")
    tab.page.evaluate("(game) => { localStorage['spite.games'] = JSON.stringify([game]) }", game)
    tab.page.goto("/g/offline-1")


def test_a_device_s_game_says_when_it_has_missed_its_room_and_when_a_player_has_gone(node, new_tab):
    room = Room([node], NAMES, rules=SHORT)
    ruth, amina = room.members
    ruth.call("DELETE", f"{room.path}/members/{amina.id}")
    ended_on_device(removed := new_tab(amina), room, room.members)
    expect(removed.find(".hand-in")).to_have_text("It is kept as your own game, since you are no longer in its room.")
    assert not removed.link("Our room").count()

    ended_on_device(tab := new_tab(ruth), room, room.members)
    expect(tab.find(".hand-in")).to_contain_text("has been handed in")
    tab.choose("Rematch")
    expect(tab.text("One of these players is no longer in the room")).to_be_visible()


def test_the_result_names_whoever_borrowed_the_device_to_play_the_cpu(node, new_tab):
    room = Room([node], NAMES, rules=SHORT)
    game = room.host.post(f"{room.path}/games", {"here": True, "with": [room.members[1].id, None], "sits_out": True})
    room.host.socket(game["id"]).act("resign")
    expect(new_tab(room.host).open(game["id"]).find(".outcome")).to_contain_text("Amina resigned")


def test_a_newcomer_who_types_no_name_is_not_named_after_their_seat(new_tab):
    tab = new_tab()
    tab.page.goto("/")
    tab.choose("Play with friends", "Play on this device", "Deal")
    expect(tab.find(".curtain")).to_contain_text("Player")
    assert not tab.player.get("/api/me")["name"].startswith("Player")
