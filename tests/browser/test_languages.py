"""Choosing a language, and what follows it."""

import re

import pytest
from playwright.sync_api import expect

from browser.fonts import use_font
from browser.tabs import DESKTOP
from rig.clients import Player
from rig.seeds import seed_where
from spite_server.runtime.languages import languages, text

SAY = """async ([language, asked]) => {
  const [{ t }, { fetchTexts, speak }] = await Promise.all(["ui/words.js", "platform/language.js"].map(moduleOf));
  await fetchTexts(language);
  speak(language);
  return asked.map(([key, values]) => t(key, values));
}"""

# Puts each text in the bar of a new table, in the language that the page speaks by now.
TOO_LONG = """async ([view, texts]) => {
  const { Table } = await moduleOf("table/table.js");
  const table = new Table(view, { onWish() {}, signal: AbortSignal.abort() });
  document.querySelector(".table").replaceWith(table.element);
  table.draw();
  const [says, hint] = [".says", ".hint"].map((part) => table.element.querySelector(part));
  return texts.filter((text) => {
    table.caption({ story: [], tip: { words: [text] } });
    return says.offsetHeight >= table.bars.near.clientHeight || hint.scrollWidth > hint.clientWidth;
  });
}"""

COUNTED = {
    "en": ["0 days", "1 day", "2 days", "21 days", "1st", "2nd", "11th", "21st"],
    "de": ["0 Tage", "1 Tag", "2 Tage", "21 Tage", "1.", "2.", "11.", "21."],
    "es": ["0 días", "1 día", "2 días", "21 días", "1.º", "2.º", "11.º", "21.º"],
    "fr": ["0 jour", "1 jour", "2 jours", "21 jours", "1re place", "2e place", "11e place", "21e place"],
    "pt": ["0 dias", "1 dia", "2 dias", "21 dias", "1º", "2º", "11º", "21º"],
    "sw": ["Siku 0", "Siku 1", "Siku 2", "Siku 21", "Wa 1", "Wa 2", "Wa 11", "Wa 21"],
}
TWO_COUNTS = {
    "en": ["Won in 1 turn. Par is 21 turns.", "Won in 2 turns. Par is 1 turn."],
    "de": ["Sieg in 1 Zug. Vorgabe: 21 Züge.", "Sieg in 2 Zügen. Vorgabe: 1 Zug."],
    "es": ["Victoria en 1 turno. Meta: 21 turnos.", "Victoria en 2 turnos. Meta: 1 turno."],
    "fr": ["Gagné en 1 tour. Objectif\u00a0: 21 tours.", "Gagné en 2 tours. Objectif\u00a0: 1 tour."],
    "pt": ["Vitória em 1 turno. Meta: 21 turnos.", "Vitória em 2 turnos. Meta: 1 turno."],
    "sw": ["Ushindi kwa zamu 1. Lengo ni zamu 21.", "Ushindi kwa zamu 2. Lengo ni zamu 1."],
}


def fetched_languages(tab):
    codes = []
    tab.page.on("request", lambda request: codes.extend(re.findall(r"/play\.(\w\w)\.json", request.url)))
    return codes


def test_the_browser_s_language_comes_first_and_another_is_fetched_only_once_chosen(new_tab):
    tab = new_tab(locale="sw-KE")
    fetched = fetched_languages(tab)
    tab.page.goto("/")
    expect(tab.find("html")).to_have_attribute("lang", "sw")
    tab.button("Kiswahili").click()
    expect(tab.find(".languages [aria-current=true]")).to_have_text("Kiswahili Imetafsiriwa na modeli ya lugha")
    expect(tab.button("English")).to_have_text("English")
    assert fetched == ["sw"]

    tab.button("English").click()
    tab.button("New Game").wait_for()
    tab.page.goto("/g/nosuchgame")
    expect(tab.page.get_by_role("heading")).to_have_text("This game is not here")
    assert set(fetched[1:]) == {"en"}


def test_a_language_that_comes_after_its_list_was_closed_changes_nothing(new_tab):
    tab, held = new_tab(), []
    tab.page.route("**/home.sw.json", lambda route: held.append(route))
    tab.page.goto("/")
    tab.button("English").click()
    row = tab.button("Kiswahili").element_handle()
    with tab.page.expect_request("**/home.sw.json"):
        row.click()
    tab.button("Close").click()
    held[0].continue_()
    tab.page.wait_for_function("(row) => !row.hasAttribute('aria-busy')", arg=row)
    expect(tab.find("html")).to_have_attribute("lang", "en")


def test_a_shared_link_has_the_sharer_s_language_and_opens_in_the_friend_s(node, new_tab):
    host = Player(node, "Amani")
    game = host.new_game(opponent="friend")
    sharer, friend = new_tab(host, locale="sw"), new_tab()
    sharer.page.goto(f"/g/{game}")
    link = sharer.find(".share input").input_value()
    assert link == f"{node.url}/g/{game}?lang=sw"
    friend.page.goto(link)
    friend.button("Join the game").click()
    expect(friend.find(".table")).to_be_visible()


def test_a_made_up_name_is_in_the_language_that_was_chosen(new_tab):
    tab = new_tab(script="localStorage.setItem('spite.settings', JSON.stringify({ language: 'sw' }))")
    tab.page.goto("/")
    tab.button("Mchezo Mpya").click()
    tab.find(".table").wait_for()
    assert tab.player.get("/api/me")["name"].split()[0] in text("sw", "made_up.animals").split()


def test_counts_and_places_have_their_right_forms_in_every_language(new_tab):
    tab = new_tab()
    tab.page.goto("/about")
    asked = [("streak.days", {"count": count}) for count in (0, 1, 2, 21)]
    asked += [("place", {"place": place}) for place in (1, 2, 11, 21)]
    asked += [("room.won_daily", {"count": count, "par": par}) for count, par in [(1, 21), (2, 1)]]
    for language in languages():
        assert tab.page.evaluate(SAY, [language, asked]) == COUNTED[language] + TWO_COUNTS[language]


@pytest.mark.parametrize(
    ("locale", "letters", "jack", "advice"),
    [
        ("de-AT", "BDK", "-Bube", "In der Mitte passt der Bube nicht."),
        ("fr-CA", "VDR", "valet de ", "accepte le valet."),
    ],
)
def test_cards_have_the_language_s_letters_names_and_articles(locale, letters, jack, advice, dealt, new_tab):
    pair = dealt("JQK")
    tab = new_tab(pair.host, locale=locale, size=DESKTOP).open(pair.id)
    assert [tab.slot(f"hand:{i}").locator(".rank").inner_text() for i in range(3)] == list(letters)
    assert jack in tab.shown()["hand:0"]
    tab.tap("hand:0")
    expect(tab.hint).to_contain_text(advice)
    tab.tap("side:0")
    expect(tab.find(".log .chip").first).to_have_text(letters[0])


def test_two_cpus_are_not_taken_for_the_second_in_swahili(node, new_tab):
    player = Player(node)
    player.new_game(rules={"seats": 3})
    tab = new_tab(player, locale="sw")
    tab.page.goto("/")
    expect(tab.find(".own .lines b")).to_have_text("CPU mbili")


@pytest.mark.parametrize(
    ("locale", "piles", "told"), [("es", "de la máquina", "^La máquina "), ("pt", "da máquina", "^A máquina ")]
)
def test_the_cpu_has_its_article_and_a_person_none(locale, piles, told, dealt, new_tab):
    pair = dealt()
    game_id = pair.host.new_game(seed=seed_where(lambda game: game.turn == 1))
    pair.host.socket(game_id).my_turn()
    tab = new_tab(pair.host, locale=locale).open(game_id)
    expect(tab.hint).to_have_text(re.compile(told))
    expect(tab.page.get_by_label(piles).first).to_be_visible()
    expect(tab.open(pair.id).page.get_by_label("de \u2068Baraka").first).to_be_visible()


def test_every_short_text_fits_a_phone_s_bar_in_every_language(dealt, new_tab):
    pair = dealt()
    tab = new_tab(pair.host).open(pair.id)
    use_font(tab, "wide")
    values = dict.fromkeys(["rank", "payoff", "card", "top"], "10") | {"name": "Margaret", "time": "2:59"}
    values |= {"count": 12, "pile": 4}
    too_long = []
    for language, texts in languages().items():
        said = tab.page.evaluate(SAY, [language, [(key, values) for key in texts if key.endswith("_short")]])
        too_long += tab.page.evaluate(TOO_LONG, [pair.sockets[0].state, said])
    assert too_long == []
