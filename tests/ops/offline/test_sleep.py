"""A phone sleeps in mid-game, and wakes on another network. Its old connections are dead, and nothing tells it so."""

import re

import pytest
from playwright.sync_api import expect

from browser.offline import visit
from rig.clients import Pair
from rig.seeds import seed_with_hand
from spite_server.runtime.clock import MINUTE


@pytest.mark.parametrize("network", ["is there", "comes later"])
def test_the_table_catches_up_at_once_and_the_game_goes_on(network, timed_node, clock, start_relay, new_tab):
    pair, line = Pair(timed_node, seed=seed_with_hand("A"), turn_seconds=600), start_relay(timed_node.port)
    guest = pair.sockets[1]
    pair.sockets[0].connection.close()
    tab = visit(new_tab, pair.host, node=timed_node, base_url=f"http://127.0.0.1:{line.port}").open(pair.id)
    tab.find(".clock").wait_for()
    tab.move("hand:1", "side:0")
    guest.my_turn()

    tab.stop_clock()
    tab.hide()
    line.silence()
    guest.move("hand:0", "side:0")
    clock.advance(4 * MINUTE)
    tab.page.clock.fast_forward(4 * MINUTE)

    line.silent = network == "comes later"
    tab.hide(False)
    if line.silent:
        tab.page.clock.run_for(2000)
        expect(tab.title).to_have_text("Reconnecting…")
        line.silent = False
        tab.page.evaluate("() => dispatchEvent(new Event('online'))")
    tab.page.clock.run_for(1000)
    expect(tab.title).to_have_text("Your turn")
    expect(tab.find(".yours .clock")).to_have_text(re.compile("^(6:00|5:)"))

    tab.page.clock.resume()
    tab.tap("hand:0", "centre:0")
    tab.move("hand:0", "side:1")
    guest.until(lambda state: state["turns"] == 4)
    assert len(guest.state["centre"][0]) == 1
    tab.button("Menu").click()
    tab.find("dialog").get_by_role("link", name="Home").click()
    expect(tab.find(".own .games")).to_contain_text("Their turn")
