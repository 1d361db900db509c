"""The score book, as a couple and a club keep it."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from rig.books import Book
from rig.clients import both_move
from rig.waiting import until

WINS = ".proud .points b"
REAL_CARDS = "We played with real cards"


def tick(tab, group, *names):
    for name in names:
        tab.page.get_by_role("group", name=group).get_by_label(name, exact=True).check()


def write_in(tab, winner):
    tab.choose(REAL_CARDS)
    tick(tab, "Who won?", winner)
    tab.choose("Save")


def resign_after_a_move(game, winner, loser):
    sockets = sorted((each.socket(game) for each in (winner, loser)), key=lambda socket: socket.state["you"])
    both_move(*sockets)
    loser.socket(game).act("resign")


def test_a_couple_brings_its_score_writes_in_a_game_plays_one_and_finds_each_years_figures(node, new_tab):
    book, zone = Book([node], ["Ruth", "Walter"]), "Pacific/Kiritimati"
    tab = new_tab(book.host, timezone_id=zone).enter(book)
    expect(tab.find(".room :is(a, button)")).to_have_text(
        ["Home", "Menu", "Play", "Score book", "People", "Deal", "Play on this device", REAL_CARDS]
    )
    tab.link("Score book").click()
    tab.choose("Bring your score")
    fields = tab.find(".brought input")
    for i, text in enumerate(["412", "40", "4.120", "39,8", "", "3 980"]):
        fields.nth(i).fill(text)
    tab.choose("Save")
    expect(tab.find("dialog [role=alert]")).to_contain_text("“39,8” is not a whole number")
    fields.nth(3).fill(" 398 ")
    tab.choose("Save")
    expect(tab.find(WINS)).to_have_text(["412", "398"])
    tab.choose("Bring your score", "Save")
    expect(tab.find("dialog")).to_have_count(0)
    assert book.figures() == {"Ruth": (0, 412, 40, 4120), "Walter": (0, 398, 0, 3980)}

    tab.choose(REAL_CARDS)
    tick(tab, "Who won?", "Walter")
    tab.text("Date and cards left").click()
    for label, text in ("You", "9"), ("Walter", "2"):
        tab.find(".cards-left").get_by_label(label).fill(text)
    expect(tab.text("This win scores 12 points.")).to_be_visible()
    tab.page.get_by_label("Date").fill("2999-01-01")
    tab.choose("Save")
    expect(tab.find("dialog [role=alert]")).to_contain_text("up to today")
    tab.page.get_by_label("Date").fill("2019-12-31")
    tab.choose("Save")
    expect(tab.button("Walter won")).to_contain_text("31 Dec 2019Written in by you+12")

    tab.link("Play").click()
    tab.choose("Deal")
    tab.find(".filling").wait_for()
    book.deal(book.members[1])
    resign_after_a_move(tab.game_id, *book.members)
    tab.find(".result").get_by_role("link", name="Our room").click()
    expect(tab.find(WINS)).to_have_text(["413", "399"])
    tab.link("Score book").click()
    expect(tab.find(".lead-chart .legend")).to_contain_text("You lead by 14")
    for year, wins in (datetime.now(ZoneInfo(zone)).year, ["1", "0"]), (2019, ["0", "1"]):
        tab.page.get_by_label(str(year)).check()
        expect(tab.find(WINS)).to_have_text(wins)
        expect(tab.find(".results li")).to_have_count(1)
    tab.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.page.emulate_media(media="print")
    expect(tab.find(".who").filter(visible=True)).to_have_text(["Ruth", "Walter"])
    tab.page.emulate_media(media="screen")
    tab.page.reload()
    expect(tab.find(WINS)).to_have_text(["0", "1"])
    tab.page.go_back()
    expect(tab.find("[aria-current=page]")).to_have_text("Play")


def test_a_game_counts_once_when_its_answer_is_lost_and_when_both_write_it_in(node, new_tab):
    book = Book([node], ["Ruth", "Walter"])
    ruth, walter = (new_tab(member).enter(book) for member in book.members)
    ruth.page.route("**/results", lambda route: route.fetch() and route.abort(), times=1)
    write_in(ruth, "You")
    expect(ruth.find("dialog [role=alert]")).to_contain_text("No connection")
    ruth.choose("Save")
    expect(ruth.find("dialog")).to_have_count(0)
    assert book.view()["played"] == 1

    for answer, played in ("Yes, count it once", 1), ("No, save another game", 2):
        write_in(walter, "Ruth")
        walter.choose(answer)
        expect(walter.find("dialog")).to_have_count(0)
        assert book.view()["played"] == played
    expect(ruth.find(WINS)).to_have_text(["2", "0"])


def test_an_old_result_is_struck_and_restored_and_another_tab_follows_every_change(node, new_tab):
    book = Book([node], ["Ruth", "Walter"])
    ruth_id, walter_id = book.ids
    book.write(walter_id, ruth_id, at=10**12)
    for _ in range(5):
        book.write(ruth_id, walter_id)
    book.host.post(f"{book.path}/seasons", {"name": "Winter"})
    ruth, walter = (new_tab(member).enter(book, "/book") for member in book.members)
    expect(walter.find(WINS)).to_have_text(["1", "5"])
    assert walter.find(".results button").count() == 0
    ruth.choose("All results", "Walter won", "Strike out this result")
    expect(walter.find(WINS)).to_have_text(["0", "5"])
    ruth.choose("Struck out", "Count it again")
    expect(walter.find(WINS)).to_have_text(["1", "5"])
    expect(walter.button("Season 1")).to_contain_text("Ruth won")
    book.ask("PUT", "/opening", {"members": {walter_id: {"wins": 20}}})
    expect(walter.find(WINS)).to_have_text(["21", "5"])


def test_someone_alone_keeps_score_with_a_guest_who_later_joins_with_a_phone(node, new_tab):
    book = Book([node], ["Ruth"])
    ruth, zoe = new_tab(book.host).enter(book), new_tab()
    ruth.choose(REAL_CARDS, "Add a guest")
    ruth.page.get_by_label("The guest\u2019s name").fill("Zoe")
    ruth.press("Enter")
    tick(ruth, "Who won?", "Zoe")
    ruth.choose("Save")
    expect(ruth.find(WINS)).to_have_text(["0", "1"])

    ruth.link("People").click()
    ruth.choose("Zoe", "Rename")
    ruth.page.get_by_label("The guest\u2019s name").fill("Zoë")
    ruth.choose("Save", "Zoë", "Remove", "Remove", "Let back in")
    expect(ruth.button("Zoë")).to_contain_text("Guest")
    zoe.page.goto(f"/r/{book.id}")
    zoe.page.get_by_label("Your name").fill("zoe ")
    zoe.choose("Join the room")
    expect(ruth.text("Are Zoë (guest) and zoe the same person?")).to_be_visible()
    ruth.choose("Yes, one person")
    expect(ruth.find("dialog")).to_contain_text("This cannot be undone")
    ruth.choose("Make them one")
    expect(zoe.find(".duo .points b")).to_have_text(["1", "0"])

    zoe.choose("Menu", "Leave the room", "Leave the room")
    zoe.page.wait_for_url("**/")
    book.guest("Grandma")
    expect(ruth.button("Grandma")).to_be_visible()
    ruth.choose("One person under two names")
    ruth.page.get_by_label("The old name").select_option(label="\u2068zoe\u2069 (left)")
    ruth.page.get_by_label("The name that stays").select_option(label="\u2068Grandma\u2069 (guest)")
    ruth.choose("Next", "Make them one")
    expect(ruth.find("dialog")).to_have_count(0)
    assert book.figures("", "wins") == {"Ruth": (0,), "Grandma": (1,)}


def test_partners_and_a_draw_are_written_in(node, new_tab):
    book = Book([node], ["Amani", "Baraka", "Chiku", "Dalia", "Eli"])
    tab = new_tab(book.host).enter(book, "/book")
    tab.choose(REAL_CARDS, "Save")
    expect(tab.find("dialog [role=alert]")).to_contain_text("two to six players")
    tick(tab, "Who played?", "Baraka", "Chiku", "Eli")
    tick(tab, "Who won?", "Baraka", "Eli")
    tab.choose("Save")
    expect(tab.button("Baraka and Eli won")).to_contain_text("against Amani and Chiku")
    tab.choose(REAL_CARDS)
    tick(tab, "Who played?", "Dalia")
    tick(tab, "Who won?", "Draw")
    tab.choose("Save")
    expect(tab.button("Draw")).to_contain_text("Amani and Dalia")
    tab.page.get_by_label("Head to head").select_option(label="\u2068Eli\u2069")
    assert sorted(tab.find(".head-to-head tbody tr").all_text_contents()) == ["Chiku10", "You10"]
    tab.choose("Menu", "English", "Kiswahili")
    expect(tab.find("[aria-current=page]")).to_have_text("Daftari")


@pytest.mark.slow
def test_a_club_of_five_plays_a_league_to_its_end(node, new_tab):
    book = Book([node], ["Amani", "Baraka", "Chiku", "Dalia"])
    (amani, baraka, chiku, dalia), eli = book.ids, book.guest("Eli")
    host, asked, third = (new_tab(member).enter(book) for member in book.members[:3])
    host.choose("Menu", "Seasons and club nights", "New league")
    host.page.get_by_label("A name").fill("Winter")
    host.choose("Start")
    due = host.find(".panel", has_text="You have still to play").locator("li")
    expect(due).to_have_count(4)

    host.choose("Ask Chiku", "Ask Baraka")
    expect(due.filter(has_text="Asked")).to_have_count(2)
    for tab, member in (asked, book.members[1]), (third, book.members[2]):
        expect(tab.text("Amani asks you for a game.")).to_be_visible()
        tab.choose("Sit down")
        expect(host.page).to_have_url(f"{node.url}/g/{tab.game_id}")
        resign_after_a_move(tab.game_id, book.host, member)
        host.find(".result").get_by_role("link", name="Our room").click()
        host.find(".league").wait_for()
    host.choose("Write in Eli")
    tick(host, "Who won?", "You")
    host.choose("Save")
    expect(due).to_have_count(1)
    for pair in (baraka, chiku), (chiku, dalia), (dalia, baraka), (baraka, eli), (chiku, eli), (eli, dalia):
        book.write(*pair)
    expect(host.find(".league tbody tr").first).to_have_text("1You315")
    expect(host.text("The league is over.")).to_be_hidden()
    book.write(amani, dalia)

    asked.go(f"/r/{book.id}")
    expect(asked.find(".league [role=status]")).to_have_text("The league is over.Amani won")
    expect(asked.find(".league td:first-child")).to_have_text(["1", "2", "2", "4", "4"])
    host.choose("New league", "Start")
    asked.link("Score book").click()
    expect(asked.button("Winter")).to_contain_text("Amani won")


def test_the_last_to_leave_takes_the_book_along_and_a_newcomer_imports_it(node, new_tab, tmp_path):
    book = Book([node], ["Ruth"], name="Sundays")
    (ruth,), walter = book.ids, book.guest("Walter")
    book.ask("PUT", "/opening", {"members": {ruth: {"wins": 412}, walter: {"wins": 398}}})
    book.write(walter, ruth, at=1_577_833_200_000)
    tab = new_tab(book.host, locale="de-DE", timezone_id="Africa/Nairobi").enter(book, "/book")
    with tab.page.expect_download() as sheet:
        tab.link("Als Tabelle speichern").click()
    heading, row = sheet.value.path().read_text("utf-8-sig").splitlines()
    assert (heading.split(";")[0], row.split(";")[0]) == ("Datum", "2020-01-01 02:00:00")
    tab.choose("Menü", "Raum verlassen")
    with tab.page.expect_download() as whole:
        tab.find("dialog").get_by_role("link", name="Ganzes Buch speichern").click()
    tab.choose("Raum löschen")
    until(lambda: book.host.get("/api/me")["rooms"] == [])

    text, file = whole.value.path().read_text("utf-8"), tmp_path / "book.json"
    tab = new_tab()
    tab.page.goto("/")
    tab.choose("Play with friends", "Import a score book")
    for bad, cause in (text[:-9], "cut short"), (json.dumps(json.loads(text) | {"format": 99}), "newer version"):
        file.write_text(bad)
        tab.find("input[type=file]").set_input_files(file)
        expect(tab.find("dialog .body [role=alert]")).to_contain_text(cause)
    expect(tab.find(".detail")).to_contain_text("format 99")
    file.write_text(text, "utf-16")
    tab.find("input[type=file]").set_input_files(file)
    tab.page.get_by_label("Which of these is you?").select_option(index=1)
    tab.choose("That is me")
    expect(tab.find(WINS)).to_have_text(["412", "399"])
    me = tab.player.get("/api/me")
    assert (me["name"], [room["name"] for room in me["rooms"]]) == ("Ruth", ["Sundays"])
