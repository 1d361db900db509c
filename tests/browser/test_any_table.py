"""One table draws any number of seats, in every shape. The views are built here, so no game has to be dealt."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.any_table import show, view_of
from browser.faults import AUDIT, FAULTS, faults_at
from browser.fonts import use_font
from browser.tabs import DESKTOP, PHONE, PHONE_WIDE, TABLET

SHORT_PHONE, SHORT_WIDE, SMALL_DESKTOP = (360, 550), (667, 320), (900, 560)

# Each stand's count and card, if a tap on the middle of either would reach the stand.
STANDS = """(stands) => stands.map((stand) => {
  const parts = [stand.querySelector(".count b"), stand.querySelector(".card .rank")];
  const inSight = (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return width > 0 && stand.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return parts.every(inSight) && [Number(parts[0].textContent), parts[1].className.at(-1)];
})"""

# Each face's contrast with its ground, by that ground.
CONTRASTS = """(faces) => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((each) => each / 255)
    .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4))
    .reduce((sum, each, i) => sum + each * [0.2126, 0.7152, 0.0722][i], 0.05);
  return Object.fromEntries(faces.map((face) => {
    const [ink, ground] = [getComputedStyle(face).color, getComputedStyle(face).backgroundColor];
    return [ground, Math.max(light(ink) / light(ground), light(ground) / light(ink))];
  }));
}"""

FORESEE = """async ([view, from, to]) => {
  const { foresee } = await moduleOf("rules/moves.js");
  return foresee(view, { from, to }).view;
}"""


@pytest.mark.parametrize("partners", [False, True])
def test_six_seats_show_every_count_and_payoff_card_without_scrolling(partners, new_tab):
    tab, view = new_tab(), view_of(6, partners=partners)
    show(tab, view)
    payoffs = [[each["payoff"]["count"], each["payoff"]["top"][0]] for each in view["players"]]
    use_font(tab, "wide")
    for size in [PHONE, SHORT_PHONE, PHONE_WIDE, TABLET, DESKTOP] if partners else [PHONE]:
        tab.resize(size)
        assert tab.page.evaluate(FAULTS) == [], size
        assert tab.find(".stand").evaluate_all(STANDS) == [*payoffs[1:], payoffs[0]], size


def test_at_six_seats_the_partner_sits_opposite_and_each_seat_has_its_own_face(new_tab):
    tab, view = new_tab(size=SHORT_PHONE), view_of(6, partners=True, you=4, turn=4)
    show(tab, view)
    expect(tab.find(".theirs .role")).to_have_text(["Plays next", "Opponent", "Partner", "Opponent", "Opponent"])
    expect(tab.find(".team b")).to_have_text(["25", "27", "23"])
    tab.tap("partner_side:3", "centre:0")
    assert tab.page.evaluate("intents") == [{"type": "move", "from": "partner_side:3", "to": "centre:0"}]
    assert tab.page.evaluate(FORESEE, [view, "partner_side:3", "centre:0"])["players"][1]["sides"][3] == []
    last = view_of(6, you=5, turn=5)
    assert tab.page.evaluate(FORESEE, [last, "hand:0", "side:0"])["turn"] == 0

    # This screen is too short for an opponent's side piles, so a key opens them.
    expect(tab.slot("their5-side:0")).to_be_hidden()
    tab.slot("their5-payoff").press("Enter")
    expect(tab.title).to_have_text("Amina\u2019s piles")
    assert tab.heard()[-1].startswith("Side pile 4")

    faces = tab.find(".zone .avatar")
    drawings = faces.locator("use").evaluate_all("all => all.map((use) => document.querySelector(use.href.baseVal).id)")
    assert len(set(drawings)) == 6
    for theme, least in ("felt", 9.1), ("light", 7.8):
        tab.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
        contrasts = faces.evaluate_all(CONTRASTS)
        assert (len(contrasts), round(min(contrasts.values()), 1) >= least) == (6, True), contrasts


def test_large_text_does_not_shrink_the_cards_and_they_grow_where_there_is_room(new_tab):
    tab = new_tab()
    show(tab, view_of(2))

    def card_at(size, percent):
        tab.size_text(percent)
        tab.resize(size)
        assert tab.page.evaluate(FAULTS) == []
        return tab.slot("side:3").locator(".card").bounding_box()["width"]

    assert card_at(PHONE, 200) == card_at(PHONE, 100)
    assert card_at(DESKTOP, 200) > card_at(DESKTOP, 100)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_every_table_is_whole_at_the_limits_of_each_shape(seats, new_tab):
    tab = new_tab(locale="sw", script=Axe().axe_script)
    sizes = [SHORT_PHONE, (320, 568), SHORT_WIDE, (880, 700), (768, 950), SMALL_DESKTOP, PHONE]
    show(tab, view_of(seats, turn=1, open_hands=True))
    faults = faults_at(tab, sizes, ["narrow"])
    show(tab, view_of(seats, partners=seats == 6, turn=seats - 1))
    faults += faults_at(tab, sizes, ["narrow"]) + tab.page.evaluate(AUDIT)
    tab.size_text(200)
    assert faults + faults_at(tab, [TABLET, PHONE_WIDE, DESKTOP, PHONE], ["narrow"]) == []
