"""On a small phone, all that the table shows can be read, and nothing that comes later covers it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.any_table import show, view_of
from browser.faults import AUDIT, COVERED, FAULTS
from browser.fonts import use_font
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE, TABLET
from rig.clients import Party, Player, both_move
from rig.rooms import Room
from rig.waiting import until
from spite_server.runtime.languages import languages

# The arrowhead is a ::before, so its place is worked out from its card's.
UNDER_ARROWHEAD = """(slot) => {
  const [beneath, top] = [...slot.querySelectorAll(".card")].slice(-2);
  const { left, borderLeftWidth, borderRightWidth } = getComputedStyle(top, "::before");
  const from = top.getBoundingClientRect().left + parseFloat(left);
  const to = from + parseFloat(borderLeftWidth) + parseFloat(borderRightWidth);
  const range = document.createRange();
  range.selectNodeContents(beneath.querySelector(".rank"));
  const rank = range.getBoundingClientRect();
  return Math.min(to, rank.right) - Math.max(from, rank.left);
}"""

SET_NUMBERS = """async (numbers) => {
  const { remember } = await moduleOf("platform/settings.js");
  remember({ numbers });
}"""

MARGIN = """(words) => {
  const [inner, outer] = [words, words.closest(".pile")].map((each) => each.getBoundingClientRect());
  return Math.min(inner.left - outer.left, outer.right - inner.right);
}"""


def test_an_arrowhead_leaves_the_rank_beneath_it_clear(new_tab):
    tab, view = new_tab(), view_of(2)
    view["players"][0]["sides"][0] = ["TS", "AH"]
    view["centre"][0] = []
    show(tab, view)
    use_font(tab, "wide")
    for numbers in False, True:
        tab.page.evaluate(SET_NUMBERS, numbers)
        expect(tab.slot("side:0").locator(".rank").last).to_have_text("1" if numbers else "A")
        assert "side:0" in tab.marked("playable")
        for size in PHONE_WIDE, TABLET, DESKTOP, PHONE:
            tab.resize(size)
            assert tab.slot("side:0").evaluate(UNDER_ARROWHEAD) <= 0, (numbers, size)


@pytest.mark.slow
@pytest.mark.parametrize("language", sorted(languages()))
def test_a_piles_name_stays_inside_its_stand_and_axe_finds_no_fault(language, dealt, new_tab):
    pair = dealt("A")
    tab = new_tab(pair.host, locale=language, script=Axe().axe_script).open(pair.id)
    use_font(tab, "wide")
    assert tab.page.evaluate(FAULTS) + tab.page.evaluate(AUDIT) == []
    assert tab.find(".yours .stand .title > *").evaluate(MARGIN) >= 4


@pytest.mark.parametrize("seats", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_a_phrase_a_note_and_an_alert_cover_no_name_and_no_card(seats, node, new_tab):
    room = Room([node], ["Amani", "Gentle Mongoose", "Chiku", "Dalila"][:seats], rules={"seats": seats, "payoff": 10})
    (game, sockets), speaker = room.sit_down(), room.members[1]
    other = room.host.new_game(opponent="friend", turn_seconds=600)
    tab = new_tab(room.host, script=f"""localStorage["spite.settings"] = '{{"notes": {{"{room.id}": 0}}}}'""")
    tab.page.clock.install()
    tab.open(game).find("[data-presence]").first.wait_for()
    use_font(tab, "wide")
    tab.stop_clock()

    def expect_clear(selector, text):
        expect(tab.find(selector)).to_contain_text(text)
        for size in PHONE_WIDE, TABLET, DESKTOP, PHONE:
            tab.page.set_viewport_size({"width": size[0], "height": size[1]})
            assert tab.page.evaluate(FAULTS) + tab.find(selector).evaluate(COVERED) == [], (text, size)

    sockets[1].send(type="say", phrase="well_played")
    expect_clear(".bubble", "Well played")
    speaker.post(f"{room.path}/notes", {"text": "I am making tea, and will be back at about half past four."})
    expect_clear(".bubble", "Gentle Mongoose: I am making tea")
    tab.page.clock.run_for(8000)
    expect(tab.find(".bubble")).to_have_count(0)
    Player(node, "Patient Tortoise").join(other)
    expect_clear("#alerts > div", "Patient Tortoise")
    tab.button("Menu").click()
    expect_clear("dialog #alerts > div", "Patient Tortoise")
    tab.press("Escape")
    both_move(*sockets)
    for socket in sockets:
        socket.act("resign")
    until(lambda: tab.page.clock.run_for(1000) or tab.find(".result .outcome").count())
    expect_clear(".result #alerts > div", "Patient Tortoise")
    speaker.post(f"{room.path}/notes", {"text": "Thank you for the game. Shall we play again tomorrow evening?"})
    expect_clear(".result .bubble", "Thank you")


def test_a_replay_of_four_shows_every_hand_as_cards_that_can_be_read(node, new_tab):
    party = Party([node], 4, {"seats": 4, "payoff": 10})
    for socket in party.sockets:
        socket.act("resign")
    tab = new_tab(party.players[0], script="localStorage['spite.settings'] = JSON.stringify({numbers: true})")
    tab.page.goto(f"/g/{party.id}/replay")
    tab.find(".shared").wait_for()
    use_font(tab, "wide")
    signs = tab.find(".theirs .hand .rank").filter(visible=True)
    for size in PHONE_WIDE, TABLET, DESKTOP, PHONE:
        tab.resize(size)
        expect(signs).to_have_count(15)
        assert min(signs.evaluate_all("all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))")) >= 14
        assert tab.page.evaluate(FAULTS) == [], size
