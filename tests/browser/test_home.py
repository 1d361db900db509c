"""Home, for someone who comes back."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP, PHONE, TABLET, Wire
from rig.clients import Party, Player
from rig.rooms import Room
from spite_server.runtime.clock import DAY, MINUTE

# Where each thing that can be tapped has been, in every frame in which it could be seen.
NOTE_PLACES = """{
  const places = (window.places = new Map());
  const watched = ".ways button, .start .big, .own a, .daily, main .foot a";
  (function look() {
    for (const each of document.querySelectorAll(watched)) {
      if (!each.checkVisibility({ visibilityProperty: true })) continue;
      const { left, top } = each.getBoundingClientRect();
      places.set(each, (places.get(each) ?? new Set()).add(`${Math.round(left)},${Math.round(top)}`));
    }
    requestAnimationFrame(look);
  })();
}"""
MOVED = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  return [...places].filter(([, seen]) => seen.size > 1).map(([each, seen]) => `${each.textContent}: ${[...seen]}`);
}"""
# However slow the machine, home does not stop waiting for its lists.
NEVER_OVERDUE = """{
  const later = setTimeout;
  window.setTimeout = (task, ms, ...more) => (ms === 4000 ? 0 : later(task, ms, ...more));
}"""


def with_rooms(node):
    room = Room([node])
    room.concede(1)
    room.host.results(1)
    room.host.post("/api/rooms")
    return room


@pytest.mark.parametrize("size", [PHONE, TABLET, DESKTOP])
def test_the_gold_button_and_who_is_online_follow_the_news_and_nothing_moves(size, start_node, new_tab):
    node = start_node()
    room = with_rooms(node)
    invitation = room.host.new_game(opponent="friend")
    tab = new_tab(room.host, node, size=size, script=NOTE_PLACES + NEVER_OVERDUE)
    wire = Wire(tab, "me")
    wire.hold()
    tab.page.goto("/")
    tab.button("New Game").wait_for()
    assert tab.page.evaluate(MOVED) == []
    wire.mend()
    for last in tab.find(".own a").nth(2), tab.button("Get my code"), tab.find(".day"), tab.link("Puzzles"):
        expect(last).to_be_visible()
    expect(tab.find(".gold")).to_contain_text("New Game")
    expect(tab.find(".idle")).to_contain_text("Play a stranger")
    expect(tab.find(".to-watch")).to_have_accessible_name("Watch")

    room.deal(room.members[1])
    expect(tab.find(".gold")).to_contain_text("BarakaWins: 1\u20130Sit down")
    expect(tab.find(".gold")).to_be_in_viewport()
    room.host.post(f"/api/games/{invitation}/withdraw")
    expect(tab.find(".own").first).to_contain_text("Ended")
    later = room.host.new_game(opponent="friend")
    expect(tab.find(".late a")).to_have_attribute("href", f"/g/{later}")

    stranger = Player(node)
    socket = stranger.socket(stranger.new_game(opponent="anyone"))
    expect(tab.button("Play a stranger")).to_contain_text("1 waiting")
    expect(tab.find(".idle")).to_have_count(0)
    Player(node).new_game(opponent="anyone")
    socket.reach(1)
    expect(tab.find(".to-watch")).to_have_accessible_name("Watch (1 on now)")
    assert tab.page.evaluate(MOVED) == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_rooms_that_come_late_go_below_the_rest(size, node, new_tab):
    tab = new_tab(with_rooms(node).host, size=size, script=NOTE_PLACES)
    wire = Wire(tab, "me")
    wire.cut()
    tab.page.goto("/")
    tab.link("Puzzles").wait_for()
    wire.mend()
    expect(tab.find(".own a")).to_have_count(2)
    tab.button("Get my code").wait_for()
    assert tab.page.evaluate(MOVED) == []


def test_an_alert_covers_nothing_and_keeps_the_page_where_it_was_scrolled_to(node, new_tab):
    player = Player(node)
    game = player.new_game(opponent="friend")
    tab = new_tab(player)
    tab.page.goto("/")
    tab.find(".own a").wait_for()
    tab.go("/rules")
    section = tab.find(".rules section").nth(2)
    section.scroll_into_view_if_needed()
    before = section.bounding_box()
    Player(node).join(game)
    tab.find("#alerts p").wait_for()
    screen = tab.find("#screen").bounding_box()
    assert 0 == screen["y"] < screen["height"] <= tab.find("#alerts").bounding_box()["y"] < PHONE[1]
    assert section.bounding_box() == before
    tab.button("Close").click()
    expect(tab.find("#alerts")).to_be_empty()
    assert section.bounding_box() == before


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


def test_a_room_is_told_by_its_wins_and_the_match_that_was_just_won(node, new_tab):
    room = Room([node], match_to=5)
    room.concede(1)
    room.score(1)
    rows = ["Wins: 1\u20130 · You win match 1!", "Wins: 0\u20131 · Amani wins match 1"]
    for member, told in zip(room.members, rows, strict=True):
        tab = new_tab(member)
        tab.page.goto("/")
        expect(tab.find(".own a")).to_contain_text(told)
