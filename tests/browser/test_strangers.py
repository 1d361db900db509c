"""A game between strangers, the turn clock, presence and phrases."""

import math
import re

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP, PHONE_WIDE, search
from rig.clients import Pair, Player, both_move
from rig.seeds import seed_with_hand
from spite_server.runtime.clock import MINUTE, SECOND


@pytest.mark.slow
def test_two_strangers_are_paired_and_finish_a_timed_game(timed_nodes, clock, new_tab):
    sizes = DESKTOP, PHONE_WIDE
    tabs = [
        new_tab(Player(node, name), node, size=size) for node, name, size in zip(timed_nodes, "AZ", sizes, strict=True)
    ]
    game_id = search(tabs[0])
    tabs[1].page.goto("/")
    tabs[1].button("Play a stranger").click()
    tabs[1].find(".table").wait_for()
    sockets = [tab.player.socket(game_id) for tab in tabs]
    first = sockets[0].state["turn"]
    (idle, keen), socket = (tabs[first], tabs[1 - first]), sockets[1 - first]

    both_move(*sockets)
    tabs[0].button("Good luck").click()
    expect(tabs[1].find("[role=log]")).to_contain_text("A: Good luck")
    for _ in range(2):
        expect(idle.find(".yours .clock")).to_be_visible()
        expect(keen.find(".theirs .clock")).to_be_visible()
        clock.set(socket.state["deadline"])
        expect(idle.hint).to_contain_text(re.compile("ime ran out"))
        socket.my_turn()
        while socket.state["turn"] == socket.state["you"]:
            keen.play(socket)
        idle.await_turn()
    assert any(line.startswith("Your time ran out, so the ") for line in idle.heard())
    expect(idle.hint).to_contain_text("you lose")

    clock.set(socket.state["deadline"])
    expect(idle.find(".outcome")).to_contain_text("You ran out of time three turns in a row.")
    expect(idle.find(".rated")).to_have_text(re.compile(r"Provisional rating 14\d\d \u2212\d+"))
    expect(keen.find(".rated")).to_have_text(re.compile(r"Provisional rating 15\d\d \+\d+"))
    keen.go("/me")
    expect(keen.find(".tallies tr", has_text="Stranger")).to_have_text("Stranger100")
    expect(keen.find(".games li")).to_contain_text(["Won"])


def test_strangers_are_told_elsewhere_that_their_game_has_ended_and_that_a_rematch_is_not_rated(timed_node, new_tab):
    players = Player(timed_node), Player(timed_node)
    game_id = players[0].new_game(opponent="anyone")
    sockets = [players[0].socket(game_id), players[1].socket(players[1].new_game(opponent="anyone"))]
    sockets[0].reach(sockets[1].v)
    both_move(*sockets)
    tab = new_tab(players[0], timed_node)
    tab.page.goto("/")
    tab.find(".own a").wait_for()
    sockets[1].act("resign")
    expect(tab.find("#alerts")).to_contain_text(f"Your game with {players[1].name} has ended.")
    tab.link("Open").click()
    expect(tab.find("#alerts")).to_be_empty()
    players[1].post(f"/api/games/{game_id}/rematch")
    expect(tab.find(".rematch")).to_contain_text("A rematch does not count for your rating.")
    tab.button("Rematch").click()
    expect(tab.find(".result")).to_have_count(0)
    tab.button("Menu").click()
    expect(tab.find("dialog")).to_contain_text("This game does not count for your rating.")


def test_the_clock_is_the_servers_and_a_backlog_does_not_eat_it(timed_node, clock, new_tab):
    pair = Pair(timed_node, seed=seed_with_hand("A"), turn_seconds=60)
    tab, host = new_tab(pair.guest, timed_node), pair.sockets[0]
    tab.page.clock.install(time=(clock.now() + 5 * MINUTE) / 1000)
    tab.open(pair.id).find(".clock").wait_for()
    tab.stop_clock()
    for _ in range(5):
        host.move("hand:0", "centre:0")
        host.act("undo")
    host.move("hand:0", "side:0")
    host.send(type="say", phrase="oops")
    expect(tab.find(".bubble")).to_have_text("Amani: Oops")  # so all the moves have come too
    expect(tab.title).to_have_text("Waiting for Amani")
    tab.page.clock.run_for(2000)
    expect(tab.title).to_have_text("Your turn")

    tab.hide()
    deadline = host.state["deadline"]
    clock.set(deadline - 20 * SECOND)
    tab.hide(False)
    expect(tab.find(".yours .clock")).to_have_text(re.compile("0:(20|1.|0.)"))
    assert int(tab.find(".clock").inner_text()[2:]) >= math.floor((deadline - clock.now()) / SECOND)


def test_someone_who_has_left_is_waited_for_then_claimed_against_and_told_why_on_return(timed_node, clock, new_tab):
    bot, player = Player(timed_node, "Robo", bot=True), Player(timed_node, "Zuri")
    game_id = bot.new_game(opponent="friend", seed=seed_with_hand(""), turn_seconds=600)
    player.join(game_id)
    both_move(socket := bot.socket(game_id), player.socket(game_id))
    tab = new_tab(player, timed_node).open(game_id)
    Player(timed_node).socket(game_id)
    expect(tab.find(".onlookers")).to_contain_text("1 watching")
    tab.button("Menu").click()
    expect(tab.find("dialog .presence")).to_contain_text("Robo (bot) is at the table")
    tab.page.get_by_label("Show what players say").uncheck()
    socket.send(type="say", phrase="hello")
    socket.next("said")
    tab.button("Thanks").click()
    expect(tab.find("[role=log]")).to_contain_text("Thanks")
    assert [line for line in tab.heard() if ": " in line] == ["Zuri: Thanks"]

    socket.connection.close()
    expect(tab.hint).to_have_text(re.compile(r"way.* in [23]:\d\d"))
    assert tab.button("Claim").count() == 0
    clock.advance(4 * MINUTE)
    tab.wake()
    tab.button("Claim").click()
    expect(tab.find(".outcome")).to_have_text("You won!Robo (bot) left the game.")
    expect(new_tab(bot, timed_node).open(game_id).find(".outcome")).to_have_text("Zuri wonYou were away too long.")
