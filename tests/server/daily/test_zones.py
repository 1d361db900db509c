"""The daily deal follows each player's own day."""

from datetime import datetime
from urllib.parse import quote
from zoneinfo import ZoneInfo

import pytest

from rig.clients import News, Player
from rig.days import race_on, settle, winning_moves
from rig.rooms import Room
from spite_server.runtime.clock import DAY, HOUR

AUCKLAND, LOS_ANGELES = "Pacific/Auckland", "America/Los_Angeles"


@pytest.fixture
def days(timed_node, clock):
    return [settle(timed_node, clock.now() + ahead * DAY) for ahead in range(1, 4)]


def local(day, hour, zone):
    return int(datetime.fromisoformat(f"{day}T{hour:02}:00").replace(tzinfo=ZoneInfo(zone)).timestamp()) * 1000


def enter(player, zone):
    return player.post("/api/daily", {"zone": zone})


def win(player, zone, results):
    game = enter(player, zone)
    race_on(player.socket(game["id"]), winning_moves())
    player.results(results)
    return game["date"]


def test_the_deal_changes_at_the_player_s_midnight_and_their_streak_holds(timed_node, clock, days):
    player = Player(timed_node)
    clock.set(local(days[0], 9, LOS_ANGELES))
    assert win(player, LOS_ANGELES, 1) == days[0]
    clock.set(local(days[1], 18, LOS_ANGELES))
    today = player.get(f"/api/daily/today?zone={LOS_ANGELES}")
    assert (today["date"], today["game"], today["streak"]) == (days[1], None, 1)
    assert today["next_deal_at"] == local(days[2], 0, LOS_ANGELES)
    assert player.get("/api/leaderboards/streak")["you"]["value"] == 1
    assert win(player, LOS_ANGELES, 2) == days[1]
    assert player.get(f"/api/me/results?zone={LOS_ANGELES}")["streak"] == 2


def test_a_game_waits_until_its_date_is_over_everywhere_and_says_when(timed_node, clock, days):
    player = Player(timed_node)
    clock.set(local(days[0], 15, LOS_ANGELES))
    game = enter(player, LOS_ANGELES)
    clock.set(local(days[0], 23, LOS_ANGELES))
    socket, closes_at = player.socket(game["id"]), local(days[1], 14, "UTC")
    assert socket.my_turn()
    assert "ack" in socket.move("hand:0", "side:0")
    assert socket.state["closes_at"] == player.get("/api/me")["games"][0]["closes_at"] == closes_at


def test_a_date_has_one_run_and_one_race_whatever_zone_is_named(timed_node, clock, days):
    east, west = Player(timed_node), Player(timed_node)
    clock.set(local(days[1], 10, "UTC"))
    first = enter(east, AUCKLAND)
    assert enter(east, " america/los angeles ") == first == enter(east, None)
    sockets = east.socket(first["id"]), west.socket(enter(west, LOS_ANGELES)["id"])
    assert sockets[0].state["deal_hash"] == sockets[1].state["deal_hash"]
    sockets[0].next("race", racing=2)
    assert [enter(west, zone)["date"] for zone in ("Etc/GMT+12", "Pacific/Kiritimati")] == [days[0], days[2]]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../etc/passwd", "Europe", "x" * 5000, "\0"])
def test_an_unknown_zone_is_refused_by_name(node, zone):
    player = Player(node)
    for answer in (
        player.request("POST", "/api/daily", {"zone": zone}),
        player.request("GET", f"/api/daily/today?zone={quote(zone)}"),
    ):
        assert (answer.status_code, answer.json()["error"]["message"][:5]) == (400, "zone:")


def test_a_room_and_a_socket_tell_of_the_member_s_own_day(timed_node, clock, days):
    room = Room([timed_node])
    clock.set(local(days[1], 0, AUCKLAND) + HOUR)
    win(room.host, AUCKLAND, 1)
    views = [room.host.get(f"{room.path}?zone={zone}") for zone in (AUCKLAND, LOS_ANGELES)]
    assert [bool(view["members"][0]["daily"]) for view in views] == [True, False]
    news = News(room.host)
    news.send(type="follow", day="today", zone=AUCKLAND)
    assert news.next("day")["today"] == days[1]
    news.send(type="follow", room=room.id, zone=AUCKLAND)
    assert news.next("room")["room"]["members"][0]["daily"]["won"]
