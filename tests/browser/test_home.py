"""Home, for someone who comes back."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP, PHONE, Wire
from rig.clients import Party
from rig.rooms import Room
from spite_server.runtime.clock import DAY, MINUTE

# Where each thing that can be tapped has been, in every frame in which it could be seen.
NOTE_PLACES = """{
  const places = (window.places = {});
  const watched = ".ways button, .start .gold, .own a, .daily, .foot a";
  (function look() {
    for (const each of document.querySelectorAll(watched)) {
      if (!each.checkVisibility({ visibilityProperty: true })) continue;
      const name = each.getAttribute("href") ?? (each.matches(".daily") ? "daily" : each.textContent);
      (places[name] ??= new Set()).add(Math.round(each.getBoundingClientRect().top));
    }
    requestAnimationFrame(look);
  })();
}"""
MOVED = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  return Object.keys(places).filter((name) => places[name].size > 1);
}"""


def with_rooms(node):
    room = Room([node])
    room.concede(1)
    room.host.results(1)
    room.host.post("/api/rooms")
    return room.host


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_nothing_moves_once_it_can_be_tapped(size, node, new_tab):
    tab = new_tab(with_rooms(node), size=size, script=NOTE_PLACES)
    wire = Wire(tab, "me")
    wire.hold()
    tab.page.goto("/")
    tab.button("New Game").wait_for()
    assert tab.page.evaluate(MOVED) == []
    wire.mend()
    for last in tab.find(".own a").nth(1), tab.button("Get my code"), tab.find(".day"), tab.link("About"):
        expect(last).to_be_visible()
    assert tab.page.evaluate(MOVED) == []


def test_rooms_that_come_late_go_below_the_ways_to_play(node, new_tab):
    tab = new_tab(with_rooms(node), script=NOTE_PLACES)
    wire = Wire(tab, "me")
    wire.cut()
    tab.page.goto("/")
    tab.button("Play with friends").wait_for()
    wire.mend()
    expect(tab.find(".own a")).to_have_count(2)
    assert [name for name in tab.page.evaluate(MOVED) if name.startswith("Play")] == []


def test_the_notice_of_a_stand_in_is_short_whatever_the_names(timed_node, clock, new_tab):
    party = Party([timed_node], 4, {"seats": 4})
    for player in party.players:
        player.call("PATCH", "/api/me", {"name": "Wolfeschlegelsteinhausenbergdorf"})
    turn = party.sockets[0].state["turn"]
    waiter = party.sockets[turn - 1]
    party.sockets[turn].connection.close()
    while waiter.next("presence")["online"][turn]:
        pass
    clock.advance(4 * MINUTE)
    assert "ack" in waiter.act("claim")
    tab = new_tab(party.players[turn], timed_node, size=(320, 568))
    tab.page.goto("/")
    expect(tab.find("#alerts p")).to_have_text("The CPU is playing for you.")
    assert tab.find("#alerts > div").bounding_box()["height"] < 80


def test_a_slow_game_shows_its_deadline_and_its_menu_has_the_switch_for_notices(node, new_tab):
    room = Room([node], turn_seconds=3 * DAY // 1000)
    game, sockets = room.sit_down()
    state = sockets[0].state
    tab = new_tab(room.members[state["turn"]], timezone_id="UTC")
    tab.page.goto("/")
    due = datetime.fromtimestamp(state["deadline"] / 1000, UTC)
    expect(tab.find(".own a")).to_contain_text(f"Move by {due:%A %H:%M}")
    tab.open(game).button("Menu").click()
    expect(tab.page.get_by_label("Tell me when")).to_be_visible()


def test_a_match_that_was_won_is_told_with_its_score(node, new_tab):
    room = Room([node], match_to=5)
    room.concede(1)
    room.score(1)
    for member, told in zip(room.members, ["5\u20130You win match 1!", "0\u20135Amani wins match 1"], strict=True):
        tab = new_tab(member)
        tab.page.goto("/")
        expect(tab.find(".own a")).to_contain_text(told)
