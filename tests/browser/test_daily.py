"""The daily race and the boards."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.clients import Player
from rig.days import crowd, race_on, settle, winning_moves
from spite_server.runtime.clock import DAY, HOUR, MINUTE


def day_of_month(moment):
    return str(datetime.fromtimestamp(moment / 1000, UTC).day)


@pytest.mark.slow
def test_two_people_race_see_each_other_advance_and_end_on_the_board(timed_node, clock, new_tab):
    settle(timed_node, clock.now())
    tabs = [
        new_tab(Player(timed_node, "Amani"), timed_node, size=DESKTOP),
        new_tab(Player(timed_node, "Zuri"), timed_node),
    ]
    for tab in tabs:
        tab.page.goto("/")
        tab.button("Join the race").click()
    amani, zuri = tabs
    sockets = [tab.player.socket(tab.game_id) for tab in tabs]
    moves = [winning_moves(), winning_moves()]
    expect(amani.find(".race .live")).to_have_text("2 racing now")

    def click_on(i, until):
        while sockets[i].my_turn() and not until(sockets[i].state):
            tabs[i].play(sockets[i], move=next(moves[i]))

    def left(cards):
        return lambda state: state["players"][0]["payoff"]["count"] <= cards

    click_on(1, left(19))
    expect(amani.find(".rival", has_text="Zuri")).to_have_text("Zuri19")
    race_on(sockets[0], moves[0], left(1))
    zuri.button("Menu").click()
    expect(zuri.find("dialog .rival").first).to_have_text("Amani1")
    zuri.press("Escape")
    expect(zuri.find("dialog")).to_have_count(0)
    zuri.await_turn()  # the pill moves when Undo comes
    expect(zuri.find(".standing")).to_contain_text("2nd of 2")
    zuri.find(".standing").click()
    expect(zuri.page.get_by_role("dialog", name="Daily race")).to_contain_text("Amani1")
    zuri.press("Escape")

    amani.page.reload()
    click_on(0, left(0))
    expect(amani.find(".outcome")).to_contain_text(re.compile(r"You won!\d+ turns · level with par · \d+:\d\d"))
    expect(amani.find(".result .figure")).to_have_text(["1stof 1 so far", "1 dayYour streak"])
    clock.advance(10 * MINUTE)
    race_on(sockets[1], moves[1], left(1))
    zuri.page.reload()
    click_on(1, left(0))
    expect(zuri.find(".result .figure").first).to_have_text("2ndof 2 so far")

    amani.button("Share result").click()
    shared = amani.find("textarea").input_value().splitlines()
    assert re.fullmatch(r"Won in \d+ turns · level with par", shared[2])
    assert shared[3:] == ["🔥 1-day streak", f"{timed_node.url}/daily"]
    amani.press("Escape")
    amani.link("of 2 so far").click()
    expect(amani.find(".entries .name")).to_have_text(["Amani (You)", "Zuri"])

    amani.link("Zuri").click()
    expect(amani.find(".yours .hand .card:not(.back)")).to_have_count(5)
    expect(amani.find(".theirs .hand .card.back")).to_have_count(5)
    expect(amani.text("stay secret until")).to_be_visible()
    amani.go(amani.page.url.removeprefix(timed_node.url).partition("/replay")[0])
    expect(amani.find(".result")).to_contain_text("The shuffle can be checked from")
    assert amani.link("Check the shuffle").count() == 0
    amani.go("/leaderboards")
    expect(amani.find(".yourself")).to_contain_text("1 day")


@pytest.mark.slow
def test_the_servers_clock_counts_and_an_open_tab_moves_on_to_the_next_day_and_its_close(timed_node, clock, new_tab):
    clock.advance(11 * HOUR + 50 * MINUTE)
    day, before = settle(timed_node, clock.now()), clock.now()
    settle(timed_node, before + DAY)
    racer = Player(timed_node, "Amani")
    racing = new_tab(racer, timed_node, timezone_id="UTC")
    visitor = new_tab(node=timed_node, timezone_id="UTC")
    visitor.page.clock.install(time=(before + DAY) / 1000)
    for tab in racing, visitor:
        tab.page.goto("/")
        expect(tab.find(".leaf b")).to_have_text(day_of_month(before))
    racing.button("Join the race").click()
    game_id = racing.game_id
    visitor.go(f"/g/{game_id}")
    expect(visitor.page.get_by_role("heading")).to_have_text("This game is still secret")
    visitor.go("/")
    expect(visitor.find(".leaf b")).to_have_text(day_of_month(before))

    clock.set(before + 15 * MINUTE)
    racer.socket(game_id).act("resign")
    expect(visitor.find(".leaf b")).to_have_text(day_of_month(before + DAY))
    expect(visitor.find(".board")).to_contain_text("Nobody has finished yet")
    expect(racing.find(".corners")).to_contain_text(f"Daily, {day_of_month(before)} ")
    expect(racing.link("A new deal is ready")).to_be_visible()

    # The next day's board is live too.
    late = Player(timed_node, "Zuri")
    late.socket(late.post("/api/daily")["id"]).act("resign")
    expect(visitor.find(".entries .name")).to_have_text(["Zuri"])
    visitor.go("/daily")
    visitor.find(".stepper a").first.click()
    racing.go(f"/daily/{day}")
    for tab in racing, visitor:
        expect(tab.find(".entries .name")).to_contain_text(["Amani"])

    expect(visitor.text("These games can be replayed from")).to_be_visible()
    clock.advance(14 * HOUR)
    visitor.hide(False)
    expect(visitor.link("Amani")).to_be_visible()
    visitor.button("Play this deal, unranked").click()
    game_id = visitor.game_id
    state = visitor.player.state(game_id)
    assert (state["daily"], state["seeded"]) == (None, True)
    visitor.button("Menu").wait_for()
    visitor.go("/")
    visitor.button("Join the race").click()
    game_id = visitor.game_id
    visitor.player.socket(game_id).act("resign")
    expect(visitor.text(re.compile(r"Next deal in 9 h 5\d min"))).to_be_visible()


ODD_NAMES = ["<b>x</b> {count} $&", "Zo\u00eb \U0001f469\u200d\U0001f467", "\u05e9\u05dc\u05d5\u05dd 12!", "W" * 32]
COLUMNS = """(rows) => rows.map((row) => {
  const [medal, name, time] = [".medal", ".name", ".time"].map((part) => row.querySelector(part));
  const wraps = row.offsetHeight > 48 || name.offsetHeight > 1.5 * medal.offsetHeight;
  return [medal.getBoundingClientRect().left, time.getBoundingClientRect().right, wraps].join();
})"""


def test_a_board_is_paged_keeps_your_place_in_sight_and_takes_odd_names_and_addresses(timed_node, clock, new_tab):
    day = settle(timed_node, clock.now())
    crowd(timed_node, day, clock.now(), 50)
    for name in ODD_NAMES:
        player = Player(timed_node, name)
        player.socket(player.post("/api/daily")["id"]).act("resign")
        player.results(1)
    tab = new_tab(player, timed_node)
    tab.page.goto("/daily")
    expect(tab.find(".entries li")).to_have_count(51)
    expect(tab.find(".yourself .medal")).to_have_text("54")
    assert {row.endswith("false") for row in tab.find(".entries li").evaluate_all(COLUMNS)} == {True}
    expect(tab.find(".entries .time").first).to_have_text("0:01")
    tab.link("Next").click()
    expect(tab.find(".entries bdi")).to_have_text(ODD_NAMES)
    (columns,) = set(tab.find(".entries li").evaluate_all(COLUMNS))
    assert columns.endswith("false")
    expect(tab.find(".entries .time")).to_have_text([""] * 4)  # losses, which their times do not order

    for path, error in {
        "/daily?page=3": "The list does not go that far.",
        "/daily/2027-02-30": "That is not a date.",
        "/leaderboards?board=rating&page=x": "The list does not go that far.",
        "/daily/2999-01-01": "That day has not come yet.",
    }.items():
        tab.go(path)
        expect(tab.text(error)).to_be_visible()


def test_a_daily_that_is_resigned_shows_no_streak(timed_node, clock, new_tab):
    player = Player(timed_node)
    settle(timed_node, clock.now())
    race_on(player.socket(player.post("/api/daily")["id"]), winning_moves())
    player.results(1)
    settle(timed_node, clock.now() + DAY)
    clock.advance(DAY)
    tab = new_tab(player, timed_node, timezone_id="UTC")
    tab.page.goto("/")
    expect(tab.find(".day .streak")).to_have_text("1-day streak")
    tab.button("Join the race").click()
    player.socket(tab.game_id).act("resign")
    expect(tab.find(".result .figure")).to_have_text(["1stof 1 so far"])
    tab.link("Home").last.click()
    expect(tab.find(".day")).to_contain_text("You are 1st of 1")
    assert tab.find(".day .streak").count() == 0


def test_a_past_daily_keeps_its_date_and_its_streak_and_a_known_deal_is_marked(timed_node, clock, new_tab):
    clock.advance(13 * HOUR)  # still the day before, eight hours to the west
    player, first = Player(timed_node), clock.now()
    games = []
    for played in 1, 2:
        settle(timed_node, clock.now())
        games.append(player.post("/api/daily")["id"])
        race_on(player.socket(games[-1]), winning_moves())
        player.results(played)
        settle(timed_node, clock.now() + DAY)
        clock.advance(DAY)
    player.socket(player.new_game(seed="known")).act("resign")
    player.results(3)

    tab = new_tab(player, timed_node, timezone_id="Etc/GMT+8")
    tab.page.goto("/me")
    rows = tab.find(".games li")
    expect(rows.last).to_contain_text(f"Daily · {day_of_month(first)} ")
    assert ["Not counted" in row for row in rows.all_inner_texts()] == [True, False, False]
    tab.go(f"/g/{games[0]}")
    expect(tab.find(".result .figure").last).to_have_text("1 dayYour streak then")
    tab.button("Share result").click()
    assert "🔥 1-day streak" in tab.find("textarea").input_value()
