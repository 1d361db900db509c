"""Fingers, through the browser's own touch input."""

import time

import pytest
from playwright.sync_api import expect

from browser.deals import heap_up
from rig.clients import Pair
from rig.seeds import seed_where

NEVER_ASK = """localStorage.setItem("spite.settings", '{"ask": false}')"""


class Fingers:
    """Each touch carries its own time, so that a busy machine cannot stretch a double tap."""

    def __init__(self, tab):
        self.session = tab.context.new_cdp_session(tab.page)
        self.now = time.time()

    def send(self, kind, *points, after=0.02):
        self.now += after
        touches = [{"x": x, "y": y, "id": i, "radiusX": 12, "radiusY": 12} for i, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": self.now})

    def tap(self, point, after=1.0):
        self.send("touchStart", point, after=after)
        self.send("touchEnd")


@pytest.fixture
def phone(new_tab):
    def phone(pair):
        tab = new_tab(pair.host, has_touch=True, is_mobile=True, script=NEVER_ASK).open(pair.id)
        return tab, Fingers(tab)

    return phone


def test_neither_a_double_tap_nor_a_near_miss_ends_the_turn(dealt, phone):
    pair = dealt()
    heap_up(pair, 8)
    (tab, fingers), socket = phone(pair), pair.sockets[0]
    pile, card = tab.slot("side:0").bounding_box(), tab.find(".yours .held").nth(1).bounding_box()
    x, pile_end = pile["x"] + 20, pile["y"] + pile["height"]
    assert card["y"] - pile_end >= 12

    fingers.tap((x, card["y"] + 10))
    fingers.tap((x, card["y"] - 10), after=0.2)
    assert len(tab.marked("selected")) == 1
    fingers.tap((x, pile_end + 3))
    assert tab.marked("selected") == []

    fingers.tap((x, card["y"] + 10))
    fingers.tap((x, pile_end + 8))
    fingers.tap((x, pile_end - 8), after=0.2)
    expect(tab.title).to_have_text("Your turn")

    # Taps that are far apart count, however fast they come.
    fingers.tap(tab.spot("hand:0"))
    fingers.tap(tab.spot("side:3"), after=0.02)
    sides = socket.until(lambda state: state["turn"] == 1)["players"][0]["sides"]
    assert [len(side) for side in sides] == [8, 0, 0, 1]


def test_a_double_tap_on_a_side_pile_does_not_press_end_turn_above_it(node, new_tab):
    pair = Pair(node, seed=seed_where(lambda game: game.turn == 0 and game.players[0].payoff[-1][0] == "K"))
    tab = new_tab(pair.host, has_touch=True, is_mobile=True).open(pair.id)
    fingers, pile = Fingers(tab), tab.slot("side:3").bounding_box()
    fingers.tap(tab.spot("hand:0"))
    fingers.tap((pile["x"] + 20, pile["y"] + 4))
    fingers.tap((pile["x"] + 20, pile["y"] - 16), after=0.2)
    fingers.tap(tab.spot("payoff"))
    assert tab.marked("selected") == ["payoff"]


def test_a_tap_that_slides_5_px_selects_the_card(dealt, phone):
    tab, fingers = phone(dealt())
    x, y = tab.spot("hand:2")
    fingers.send("touchStart", (x, y))
    fingers.send("touchMove", (x + 3, y - 4))
    fingers.send("touchEnd")
    assert tab.marked("selected") == ["hand:2"]


def test_a_touch_drag_moves_one_card_whatever_else_happens(dealt, phone):
    pair = dealt("AA")
    (tab, fingers), socket = phone(pair), pair.sockets[0]
    x, y = tab.spot("centre:1")
    over_pile = x, y + 10

    def drag():
        fingers.send("touchStart", tab.spot("hand:0"), after=1)
        fingers.send("touchMove", over_pile)
        expect(tab.find(".dragged")).to_have_count(1)

    drag()
    fingers.send("touchCancel")
    expect(tab.find(".dragged")).to_have_count(0)
    drag()
    tab.hide()
    expect(tab.find(".dragged")).to_have_count(0)
    tab.hide(False)
    fingers.send("touchEnd")

    drag()
    fingers.send("touchStart", over_pile, tab.spot("hand:1"))
    fingers.send("touchMove", over_pile, tab.spot("side:0"))
    assert tab.find(".dragged").count() == 1
    fingers.send("touchEnd")
    assert [len(pile) for pile in socket.reach(2)["centre"]] == [0, 1, 0]
    assert (socket.sync(), tab.find(".dragged").count()) == (2, 0)
    assert tab.page.evaluate("() => [scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_tap_that_closes_a_spread_pile_does_not_press_undo_beneath(dealt, phone):
    pair = dealt("2A")
    heap_up(pair, 1)
    pair.sockets[0].move("hand:0", "centre:0")
    tab, fingers = phone(pair)
    undo = tab.button("Undo").bounding_box()
    fingers.tap(tab.spot("their-side:0"))
    expect(tab.button("Close")).to_be_visible()
    fingers.tap((undo["x"] + 20, undo["y"] + 20))
    fingers.tap(tab.spot("hand:0"))
    fingers.tap(tab.spot("side:1"))
    assert len(pair.sockets[0].until(lambda state: state["turn"] == 1)["centre"][0]) == 1
