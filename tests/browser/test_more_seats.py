"""Three to six seats: filling them, partners, the stand-in, and following three CPUs."""

import re

import pytest
from playwright.sync_api import expect

from browser.deals import PARTNERS, PARTNERS_SEED, course, heap_up, partner_holds
from browser.faults import FAULTS
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE, Wire
from rig.clients import Party, Player, Visitor, play_on
from rig.seeds import seed_where, seed_with_hand
from spite_engine import LEVELS, play, preset, verify
from spite_server.runtime.clock import MINUTE


@pytest.mark.slow
def test_three_people_and_a_cpu_finish_a_partners_game_while_a_fifth_watches(timed_node, clock, new_tab):
    people = [Player(timed_node, name) for name in ("Ruth", "Margaret", "Amina")]
    tabs = host, leaver, partner = [new_tab(each, timed_node) for each in people]
    watcher = new_tab(node=timed_node, size=DESKTOP)
    partner.resize(PHONE_WIDE)
    game_id = people[0].new_game(opponent="friend", rules=PARTNERS, seed=PARTNERS_SEED)
    host.page.goto("/")
    host.page.get_by_label("Easy").check()
    host.go(f"/g/{game_id}")
    for tab in leaver, partner:
        tab.page.goto(f"/g/{game_id}")
        tab.button("Join the game").click()
        tab.button("Give up my seat").wait_for()
    expect(host.find("h1")).to_have_text("Waiting for 1 more")
    host.button("Add a CPU").click()
    watcher.open(game_id)
    game, sources = Visitor(timed_node).socket(game_id), set()
    assert game.state["rules"].items() >= PARTNERS.items()

    def play_until(condition):
        while not game.until(lambda state: state["result"] or state["turn"] != 3)["result"] and not condition():
            tab, v = tabs[game.state["turn"]], game.v
            move = LEVELS["easy"].choose(people[game.state["turn"]].state(game_id))
            sources.add(move.source.partition(":")[0])
            tab.await_turn()
            tab.move(*move)
            game.reach(v + 1)

    play_until(lambda: game.state["turn"] == 1)
    leaver.page.goto("about:blank")
    expect(partner.hint).to_have_text(re.compile(r"way.* [23]:\d\d"))
    clock.advance(4 * MINUTE)
    partner.wake()
    partner.button("Let CPU play").click()
    for tab in host, watcher:
        expect(tab.find(".theirs.cat .role")).to_have_text("CPU plays")
    game.until(lambda state: state["turn"] == 2)
    leaver.open(game_id)
    game.until(lambda state: "stand_in" not in state["players"][1])
    expect(host.find("[role=log]")).to_contain_text("Margaret is back.")
    assert watcher.find(".hand .card:not(.back)").count() == 0
    play_until(lambda: False)

    assert {"partner_payoff", "partner_side"} & sources
    for tab, title in zip([*tabs, watcher], ["Your team won!", "Ruth and Amina won"] * 2, strict=True):
        tab.hide()  # a hidden tab catches up at once
        expect(tab.find(".outcome h2")).to_have_text(title)
        expect(tab.find(".result .scores b")).to_have_count(2)
    assert any(line.startswith("CPU (for Margaret) discarded") for line in watcher.heard())

    host.hide(False)
    host.button("Rematch").click()
    expect(host.find(".rematch")).to_contain_text("Waiting for Margaret and Amina")
    partner.button("Rematch").click()
    expect(leaver.find(".rematch")).to_contain_text("Ruth and Amina want a rematch")
    leaver.button("Rematch").click()
    for tab in tabs:
        expect(tab.page).not_to_have_url(re.compile(game_id))


def test_seats_are_taken_changed_and_given_up_and_only_the_host_seats_a_cpu(node, new_tab):
    ruth, amina = Player(node, "Ruth"), Player(node, "Amina")
    game_id = ruth.new_game(opponent="friend", rules=PARTNERS)
    host, guest = new_tab(ruth), new_tab(amina)
    wire = Wire(guest)
    for tab in host, guest:
        tab.page.goto(f"/g/{game_id}")
    guest.button("Seat 4 is free").click()
    expect(host.find(".chair b")).to_have_text(["Ruth (you)", "Seat 2 is free", "Seat 3 is free", "Amina"])
    guest.button("Seat 3 is free").click()
    expect(guest.find(".chair b")).to_have_text(["Ruth", "Seat 2 is free", "Amina (you)", "Seat 4 is free"])

    wire.hold()
    host.button("Add a CPU").first.click()
    host.button("Remove").wait_for()
    guest.button("Seat 2 is free").click()
    expect(guest.text("Someone else took the seat.")).to_be_visible()
    wire.mend()
    expect(guest.find(".chair b").nth(1)).to_have_text("CPU (Medium)")
    assert guest.find(".chair .raised").count() == 0

    host.button("Remove").click()
    guest.button("Give up my seat").click()
    expect(guest.button("New Game")).to_be_visible()
    expect(host.find("h1")).to_have_text("Waiting for 3 more")
    host.go("/")
    expect(host.find(".own .games")).to_contain_text("1 of 4 seats taken")


def test_a_partners_cards_are_played_by_drag_and_keys_and_their_piles_take_no_discard(node, new_tab):
    player = Player(node)
    game_id = player.new_game(level="easy", rules=PARTNERS, seed=partner_holds("A2"))
    tab = new_tab(player).open(game_id)
    expect(tab.slot("partner_payoff")).to_have_class(re.compile("playable"))
    tab.tap("hand:0", "partner_side:0")
    expect(tab.hint).to_have_text("You discard only on your own side piles.")
    tab.tap("side:0")
    expect(tab.title).to_have_text("Your partner\u2019s card fits")
    tab.press("Escape")

    hint = {"v": 0, "from": "partner_payoff", "to": "centre:0", "card": "AS", "reason": "pays_off"}
    tab.page.route("**/hint", lambda route: route.fulfill(json=hint | {"v": player.socket(game_id).v}))
    tab.button("Hint").click()
    expect(tab.find(".pointed")).to_have_attribute("data-place", "partner_payoff")
    tab.drag("partner_payoff", "centre:0")
    expect(tab.slot("partner_payoff")).to_have_attribute("aria-label", re.compile("2 of .*, 4 left"))
    tab.keys("partner_payoff", "centre:0")
    expect(tab.find(".overview")).to_have_attribute("aria-label", re.compile("^You and CPU 2 have 8 pay-off cards"))
    assert sum("from your partner\u2019s pay-off pile" in line for line in tab.heard() if line.startswith("You")) == 2


def test_a_seat_is_opened_its_capped_pile_spread_and_any_other_tap_only_closes_it(node, new_tab):
    party = Party([node], 3, {"seats": 3}, seed=seed_with_hand("", seats=3))
    heap_up(party, 9)
    tab = new_tab(party.players[0]).open(party.id)
    tab.tap("hand:0")
    tab.find(".theirs.owl .bar").click()
    expect(tab.title).to_have_text("Seat 2\u2019s piles")
    tab.find(".opened .cap").click(force=True)
    expect(tab.find(".spread li:visible")).to_have_count(9)
    tab.press("Escape")
    tab.tap("their-payoff")
    expect(tab.title).to_have_text("Seat 1\u2019s piles")
    tab.tap("side:3")
    expect(tab.title).to_have_text("Your turn")
    assert tab.marked("selected") == ["hand:0"]


@pytest.mark.slow
def test_whoever_resigns_is_told_that_they_have_lost_and_the_others_play_on(node, new_tab):
    party = Party([node], 2, {"seats": 3, "payoff": 5}, seed=seed_with_hand("", seats=3, payoff=5))
    leaver, stayer = (new_tab(player).open(party.id) for player in party.players)
    leaver.button("Menu").click()
    leaver.button("Resign").click()
    leaver.button("Yes, resign").click()
    expect(leaver.page.get_by_role("dialog", name="You have lost")).to_contain_text("You resigned.")
    leaver.button("Watch on").click()
    expect(leaver.title).to_have_text("You have lost")
    stayer.await_turn()
    assert "Seat 0 is out. The CPU plays on." in stayer.heard()
    expect(stayer.find(".theirs.owl .role")).to_have_text("CPU plays")

    leaver.go("/")
    other = party.players[0].new_game()
    expect(leaver.find(".own a")).to_have_attribute("href", f"/g/{other}")
    party.sockets[1].sync()
    party.sockets[1].act("resign")
    expect(stayer.find(".outcome")).to_have_text("You have lostYou resigned.")
    expect(new_tab().open(party.id).find(".outcome h2")).to_have_text("No winner")


@pytest.mark.slow
def test_both_partners_see_the_same_end_in_the_result_their_page_and_the_replay(node, new_tab):
    party = Party([node], 4, PARTNERS, seed=PARTNERS_SEED)
    play_on(*party.sockets)
    tab, winners = new_tab(), party.sockets[0].state["result"]["winners"]
    for seat, player in enumerate(party.players):
        player.results(1)
        tab.become(player)
        won = seat in winners
        expect(tab.open(party.id).find(".outcome")).to_contain_text(f"{'Your' if won else 'Their'} team emptied both")
        assert (tab.find(".result .scores .near b").inner_text() == "0") == won
        tab.go("/me")
        expect(tab.find(".games a")).to_contain_text(f"With Seat {(seat + 2) % 4}, against Seat {(seat + 1) % 4} and")
        expect(tab.find(".games .badge")).to_have_text("Won" if won else "Lost")

    tab.go(f"/g/{party.id}/replay#shuffle")
    expect(tab.find(".finding")).to_have_class(["finding unknown", "finding good"])
    tab.press("Escape")
    tab.button("Menu").click()
    tab.button("Play this deal").click()
    expect(tab.page).not_to_have_url(re.compile(party.id))
    again = tab.player.state(tab.game_id)
    assert (again["you"], again["deal_hash"]) == (3, party.sockets[0].state["deal_hash"])
    assert again["rules"] == party.sockets[0].state["rules"]


def test_a_forced_ace_bars_the_discard_and_the_clock_plays_it(timed_node, clock, new_tab):
    rules = {"seats": 3, "forced": ["A"]}
    party = Party([timed_node], 3, rules, seed=seed_with_hand("5A", **rules), turn_seconds=60)
    tab = new_tab(party.players[0], timed_node).open(party.id)
    tab.tap("hand:0")
    assert tab.marked("open") == []
    tab.tap("side:0")
    expect(tab.hint).to_have_text(re.compile("^You must first play .* ace"))
    assert tab.marked("refused") == ["hand:1"]
    assert re.fullmatch(r"You must first play the ace of \w+ from your hand\.", tab.heard()[-1])

    clock.set(party.sockets[0].state["deadline"])
    expect(tab.find("[role=log]")).to_contain_text(re.compile("ran out, so the forced ace.* was discarded"))


@pytest.mark.slow
def test_three_cpus_are_followed_or_skipped_and_cost_a_clock_at_most_two_seconds(node, new_tab):
    def is_busy(game):
        """After this player's discard, the next round has a dozen moves."""
        return game.turn == 0 and list(course(play(game, "hand:0", "side:0")[0], 12))[-1].turns < 5

    rules = {"seats": 4}
    player, seed = Player(node), seed_where(is_busy, **rules)
    tab = new_tab(player)
    tab.page.clock.install()

    def after_three_turns(**body):
        """They have all come, and the first is on show."""
        game_id = player.new_game(level="easy", rules=rules, seed=seed, **body)
        socket = player.socket(game_id)
        tab.open(game_id).find(".shared").wait_for()
        tab.stop_clock()
        tab.move("hand:0", "side:0")
        socket.until(lambda state: state["turns"] == 5)
        socket.send(type="say", phrase="oops")
        tab.find(".bubble").wait_for()
        expect(tab.title).to_have_text("CPU 1\u2019s turn")

    after_three_turns()
    while tab.title.inner_text() == "CPU 1\u2019s turn":
        tab.page.clock.run_for(400)
    expect(tab.title).to_have_text("CPU 2\u2019s turn")
    tab.button("Skip").click()
    expect(tab.title).to_have_text("Your turn")

    tab.page.clock.resume()
    after_three_turns(turn_seconds=600)
    tab.page.clock.run_for(2000)
    expect(tab.title).to_have_text("Your turn")


@pytest.mark.slow
def test_five_people_and_a_cpu_finish_a_game_of_three_pairs_on_phones(node, new_tab):
    rules = preset("classic", 6, True).to_json() | {"payoff": 5, "head_start": [4] * 6}
    seed = seed_where(lambda game: (last := list(course(game, 22))[-1]).result and last.turns > 6, **rules)
    people = [Player(node, name) for name in ("Ruth", "Margaret", "Amina", "Joseph", "Baraka")]
    tabs = [new_tab(each) for each in people]
    game_id = people[0].new_game(opponent="friend", rules=rules, seed=seed)
    for tab in tabs[1:]:
        tab.page.goto(f"/g/{game_id}")
        tab.choose("Join the game")
        tab.button("Give up my seat").wait_for()
    expect(tabs[3].find(".seats")).to_contain_text(re.compile("^Your teamTeam 2Team 3Ruth.*Amina.*Joseph.*Baraka"))
    people[0].post(f"/api/games/{game_id}/cpu", {"level": "easy"})
    tabs[0].open(game_id)

    game = Visitor(node).socket(game_id)
    while not game.until(lambda state: state["result"] or state["turn"] != 5)["result"]:
        tab, v = tabs[game.state["turn"]], game.v
        tab.await_turn()
        assert tab.page.evaluate(FAULTS) == []
        tab.move(*LEVELS["easy"].choose(people[game.state["turn"]].state(game_id)))
        game.reach(v + 1)
    for seat, tab in enumerate(tabs):
        tab.hide()  # a hidden tab catches up at once
        won = seat in game.state["result"]["winners"]
        expect(tab.find(".outcome h2")).to_have_text(re.compile("^Your team won!$" if won else r"^\w+ and \w+ won$"))
        expect(tab.find(".result .scores b")).to_have_count(3)
    assert verify(people[0].get(f"/api/games/{game_id}/record")).result


@pytest.mark.parametrize("seats", [2, 6])
def test_a_result_s_gold_button_is_on_a_phone_s_screen_upright_and_sideways(node, new_tab, seats):
    people = [Player(node, f"Bartholomew {letter}") for letter in "ABCDEF"[:seats]]
    rules = preset("classic", seats, seats > 2).to_json() | {"payoff": 5}
    game_id = people[0].new_game(opponent="friend", rules=rules, seed="gold")
    for person in people[1:]:
        person.join(game_id)
    play_on(*(person.socket(game_id) for person in people))
    tab = new_tab(people[0]).open(game_id)
    for size in PHONE, PHONE_WIDE:
        tab.resize(size)
        expect(tab.find(".result .gold")).to_be_in_viewport(ratio=1)
