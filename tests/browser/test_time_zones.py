"""The daily deal follows each player's own day."""

from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.clients import Player
from rig.days import race_on, settle, winning_moves
from rig.rooms import Room
from spite_server.runtime.clock import DAY, HOUR, MINUTE

AUCKLAND, NAIROBI, LOS_ANGELES = "Pacific/Auckland", "Africa/Nairobi", "America/Los_Angeles"


@pytest.fixture
def days(timed_node, clock):
    """Four dates in a row, from the day after tomorrow, with their deals settled."""
    moments = [clock.now() + ahead * DAY for ahead in range(2, 6)]
    for moment in moments:
        settle(timed_node, moment)
    return [datetime.fromtimestamp(moment / 1000, UTC).date() for moment in moments]


def at(day, hour, zone):
    return int(datetime.combine(day, time(hour), ZoneInfo(zone)).timestamp() * 1000)


def all_but_the_last_move(socket):
    moves = list(winning_moves())
    for move in moves[:-1]:
        socket.my_turn()
        assert "ack" in socket.move(*move)
    return moves[-1]


@pytest.mark.slow
def test_three_mornings_and_evenings_make_a_streak_of_three_in_every_zone(timed_node, clock, days, new_tab):
    hours = {AUCKLAND: (7, 22, 8), NAIROBI: (1, 23, 6), LOS_ANGELES: (17, 8, 21)}
    tabs = {zone: new_tab(Player(timed_node, zone), timed_node, timezone_id=zone) for zone in hours}
    visits = [(at(days[i], hour, zone), zone, i) for zone in hours for i, hour in enumerate(hours[zone])]
    for moment, zone, i in sorted(visits):
        clock.set(moment + 20 * MINUTE)
        tab = tabs[zone]
        tab.page.goto("/")
        expect(tab.find(".leaf b")).to_have_text(str(days[i].day))
        tab.button("Join the race").click()
        game_id = tab.game_id
        socket = tab.player.socket(game_id)
        last = all_but_the_last_move(socket)
        tab.open(game_id).play(socket, move=last)
        expect(tab.find(".result .figure").last).to_have_text(["1 day", "2 days", "3 days"][i] + "Your streak")
        expect(tab.find(".result")).to_contain_text(f"Next deal in {23 - hours[zone][i]} h")
        tab.button("Share result").click()
        shared = tab.find("textarea").input_value()
        assert (f"Daily, {days[i].day}\u00a0" in shared, f"{i + 1}-day streak" in shared) == (True, True)

    for tab in tabs.values():
        tab.page.goto("/me")
        expect(tab.find(".figure").filter(has_text="streak")).to_have_text("3 daysYour streak")
        tab.go("/leaderboards")
        expect(tab.find(".yourself")).to_contain_text("3 days")


def test_an_open_home_and_room_move_on_at_the_players_midnight(timed_node, clock, days, new_tab):
    clock.set(at(days[1], 0, LOS_ANGELES) - 10 * MINUTE)
    room = Room([timed_node])
    room.host.socket(room.host.post("/api/daily", {"zone": LOS_ANGELES})["id"]).act("resign")
    home, member = (new_tab(room.host, timed_node, timezone_id=LOS_ANGELES) for _ in range(2))
    home.page.goto("/")
    expect(home.find(".leaf b")).to_have_text(str(days[0].day))
    expect(member.enter(room).text("Ended with 20 cards left")).to_be_visible()
    clock.advance(11 * MINUTE)
    expect(home.find(".leaf b")).to_have_text(str(days[1].day))
    home.button("Join the race").wait_for()
    expect(member.text("Ended with 20 cards left")).to_be_hidden()


def test_an_unfinished_game_waits_and_shows_its_deadline_on_home_and_at_the_table(timed_node, clock, days, new_tab):
    clock.set(at(days[0], 15, LOS_ANGELES))
    closes = at(days[1], 14, "UTC")
    local = datetime.fromtimestamp(closes / 1000, ZoneInfo(LOS_ANGELES))
    deadline = f"Finish by {local:%A %H:%M}."
    tab = new_tab(Player(timed_node), timed_node, timezone_id=LOS_ANGELES)
    tab.page.goto("/")
    tab.button("Join the race").click()
    expect(tab.hint).to_contain_text(deadline)
    game_id = tab.game_id
    tab.play(tab.player.socket(game_id), move=next(winning_moves()))
    expect(tab.hint).not_to_contain_text("Finish by")
    tab.button("Menu").click()
    expect(tab.find("dialog .race")).to_contain_text(deadline)

    clock.set(at(days[0], 18, LOS_ANGELES) + 30 * MINUTE)
    tab.page.goto("/")
    expect(tab.find(".day")).to_contain_text(deadline)
    clock.set(closes - HOUR // 2)
    tab.page.goto("/")
    tab.button("Join the race").wait_for()
    tab.link(deadline).click()
    tab.play(tab.player.socket(game_id))
    tab.await_turn()
    expect(tab.hint).to_contain_text(deadline)


@pytest.mark.parametrize("zone", ["undefined", "'Etc/Unknown'"])
def test_a_device_with_no_known_zone_plays_the_day_of_its_clock(zone, timed_node, clock, days, new_tab):
    clock.set(at(days[1], 7, AUCKLAND))
    script = f"""{{
      const resolved = Intl.DateTimeFormat.prototype.resolvedOptions;
      Intl.DateTimeFormat.prototype.resolvedOptions = function () {{
        return {{ ...resolved.call(this), timeZone: {zone} }};
      }};
    }}"""
    room = Room([timed_node])
    tab = new_tab(room.host, timed_node, timezone_id=AUCKLAND, script=script).enter(room)
    room.members[1].socket(room.members[1].post("/api/daily", {"zone": AUCKLAND})["id"]).act("resign")
    expect(tab.text("Ended with 20 cards left")).to_be_visible()
    tab.page.goto("/")
    tab.button("Join the race").click()
    assert tab.player.state(tab.game_id)["daily"] == str(days[1])


def test_a_flight_west_gives_no_second_run_and_costs_no_streak(timed_node, clock, days, new_tab):
    player = Player(timed_node)
    for played, day in enumerate(days[:2], 1):
        clock.set(at(day, 8, AUCKLAND))
        game_id = player.post("/api/daily", {"zone": AUCKLAND})["id"]
        race_on(player.socket(game_id), winning_moves())
        player.results(played)
    tab = new_tab(player, timed_node, timezone_id=LOS_ANGELES)
    tab.page.goto("/")
    expect(tab.find(".leaf b")).to_have_text(str(days[0].day))
    expect(tab.link("See your result")).to_be_attached()
    expect(tab.find(".day .streak")).to_have_text("2-day streak")
    tab.go(f"/g/{game_id}")
    expect(tab.find(".result .figure").last).to_have_text("2 daysYour streak")
    assert tab.link("A new deal is ready").count() == 0


def test_a_rival_in_another_zone_who_wins_meanwhile_is_shown_as_having_won(timed_node, clock, days, new_tab):
    clock.set(at(days[0], 20, NAIROBI))
    rival, moves = Player(timed_node, "Zuri"), winning_moves()
    socket = rival.socket(rival.post("/api/daily", {"zone": NAIROBI})["id"])
    tab = new_tab(Player(timed_node), timed_node, timezone_id=LOS_ANGELES, size=DESKTOP)
    tab.page.goto("/")
    tab.button("Join the race").click()
    expect(tab.find(".rival", has_text="Zuri")).to_have_text("Zuri20")
    race_on(socket, moves)
    expect(tab.find(".rival", has_text="Zuri")).to_contain_text("ZuriWon in")
    expect(tab.find(".standing")).to_contain_text("2nd of 2")
