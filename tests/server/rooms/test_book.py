import csv
import io
from contextlib import closing

import pytest

from rig.books import Book, moment
from rig.clients import Player, both_move, opened
from rig.pushes import PushService
from rig.rooms import Club, RoomNews
from spite_server.rooms import store
from spite_server.rooms.room import MOST_GUESTS
from spite_server.runtime.clock import HOUR, wall_clock
from spite_server.runtime.ids import new_id
from spite_server.sitting import people

FORBIDDEN, BAD = (403, "forbidden"), (400, "bad_request")


def test_a_couple_brings_their_score_writes_in_a_game_and_plays_one(node, other_node):
    book = Book([node, other_node])
    (amani, baraka), news = book.ids, RoomNews(book.members[1], book.id)
    opening = {amani: {"wins": 412, "matches": 40, "points": 20}, baraka: {"wins": 398, "matches": 38}}
    assert book.ask("PUT", "/opening", {"members": opening}, by=book.members[1]) == FORBIDDEN
    assert book.host.get("/api/me")["recovery"] == "none"
    book.ask("PUT", "/opening", {"members": {amani: {"wins": 1}}})
    assert book.host.get("/api/me")["recovery"] == "advised"
    assert book.ask("PUT", "/opening", {"members": opening}) == 200
    book.write(baraka, amani, points=12, at=moment("2019-05-01"), by=book.members[1])
    game = book.concede(1)

    assert book.score(2) == [(25, 40, 413), (12, 38, 399)]
    assert news.until(lambda room: room["played"] == 2)["match"] == 79
    assert book.figures() == {"Amani": (2, 413, 40, 25), "Baraka": (2, 399, 38, 12)}
    assert book.figures("season=1") == book.figures()
    assert book.figures("year=2019") == {"Amani": (1, 0, 0, 0), "Baraka": (1, 1, 0, 12)}
    stats = book.get("/stats")
    assert stats["pairs"] == [{"players": [amani, baraka], "played": 2, "wins": [1, 1]}]
    assert (stats["years"][0], stats["lead"]["wins"]) == (2019, {amani: [412, 413], baraka: [399, 399]})
    played, written = book.get("/past")["past"]
    assert (played["id"], played["replay"], "by_hand" in played) == (game, True, False)
    assert (written["by_hand"], written["replay"], written["written_by"]["name"]) == (True, False, "Baraka")
    assert [each["id"] for each in book.get("/past?year=2019")["past"]] == [written["id"]]
    assert book.get("/opening")["members"][baraka] == {"wins": 398, "matches": 38, "points": 0}


def test_a_lifetime_s_points_count_in_the_book_and_win_no_match(node):
    book = Book([node])
    amani, baraka = book.ids
    book.ask("PUT", "/opening", {"members": {amani: {"points": 4120}, baraka: {"points": 30}}})
    book.write(amani, baraka)
    assert book.totals() == {"Amani": (5, 0, 1), "Baraka": (0, 0, 0)}
    assert book.figures("", "points") == {"Amani": (4125,), "Baraka": (30,)}


def test_one_game_is_written_in_once(node):
    book = Book([node])
    (amani, baraka), second = book.ids, book.members[1]
    assert book.write(amani, baraka, key="a tap") == book.write(amani, baraka, key="a tap")
    same = {"players": [baraka, amani], "winners": [amani], "unless_written": True, "key": "a tap"}
    assert book.ask("POST", "/results", same, by=second) == (409, "already_written")
    assert book.view()["played"] == 1
    assert book.ask("POST", "/results", same | {"key": "their next win"}) == 201
    assert book.ask("POST", "/results", same | {"unless_written": False}, by=second) == 201
    assert book.ask("POST", "/results", same | {"key": "last week", "at": wall_clock() - 170 * HOUR}, by=second) == 201
    assert book.view()["played"] == 4


def test_what_is_not_a_game_is_refused_with_its_cause(node):
    book, stranger = Book([node]), Player(node)
    amani, baraka = book.ids
    game = {"players": [amani, baraka], "winners": [amani]}
    for field, value in [
        ("players", [amani]),
        ("players", [amani, amani]),
        ("players", [amani, stranger.id]),
        ("winners", [stranger.id]),
        ("winners", [amani, baraka]),
        ("points", -1),
        ("points", 10_001),
        ("at", wall_clock() + HOUR),
    ]:
        answer = book.host.request("POST", f"{book.path}/results", game | {field: value})
        assert (answer.status_code, answer.json()["error"]["message"].partition(":")[0]) == (400, field)
    assert book.ask("POST", "/results", game, by=stranger) == FORBIDDEN
    for path in "/stats", "/past", "/seasons", "/seasons/1", "/opening", "/export", "/results.csv":
        assert book.ask("GET", path, by=stranger) == FORBIDDEN
    assert book.ask("GET", "/stats?season=2") == book.ask("GET", "/seasons/x") == (404, "not_found")
    assert book.view()["played"] == 0


def test_a_struck_result_moves_the_matches_after_it_and_a_restored_one_moves_them_back(node):
    book = Book([node], names=("Amani", "Baraka", "Chiku"), match_to=20)
    (amani, baraka, _), (_, writer, third) = book.ids, book.members
    results = [book.write(*pair, points=10, by=writer) for pair in [(amani, baraka)] * 2 + [(baraka, amani)] * 3]
    before = book.view() | {"edition": 8}, book.get("/past"), book.get("/stats")
    assert book.totals() == {"Amani": (0, 1, 2), "Baraka": (10, 1, 3), "Chiku": (0, 0, 0)}
    assert [member.get(f"{book.path}/past")["past"][0]["can"] for member in book.members] == [
        ["strike"],
        ["strike"],
        [],
    ]

    assert book.ask("DELETE", f"/results/{results[0]}", by=third) == FORBIDDEN
    for _ in range(2):
        assert book.ask("DELETE", f"/results/{results[0]}", by=writer) == 200
    assert book.totals() == {"Amani": (0, 0, 1), "Baraka": (10, 1, 3), "Chiku": (0, 0, 0)}
    past = book.get("/past")["past"]
    assert [(each["match"], "struck" in each) for each in past] == [(2, False), *[(1, False)] * 3, (1, True)]
    assert (past[-1]["can"], book.view()["played"], book.figures()["Amani"]) == (["restore"], 4, (4, 1, 0, 10))

    assert book.ask("POST", f"/results/{results[0]}/restore") == 200
    assert (book.view(), book.get("/past"), book.get("/stats")) == before


def test_a_struck_game_of_an_evening_leaves_its_standings(node):
    club = Club([node], ("Amani", "Baraka"))
    game = club.concede_round()["tables"][0]["game"]
    club.host.request("DELETE", f"{club.path}/results/{game}")
    assert [each["wins"] for each in club.evening()["standings"]] == [0, 0]
    club.host.post(f"{club.path}/results/{game}/restore")
    assert [each["wins"] for each in club.evening()["standings"]] == [1, 0]


@pytest.mark.parametrize("zone", ["Africa/Nairobi", "America/Los_Angeles", "Pacific/Kiritimati"])
def test_a_year_ends_at_the_reader_s_midnight(node, zone):
    book = Book([node])
    amani, baraka = book.ids
    for winner, loser, time in [
        (amani, baraka, "2020-06-01 12:00"),
        (amani, baraka, "2020-12-31 23:30"),
        (baraka, amani, "2021-01-01 00:30"),
    ]:
        book.write(winner, loser, at=moment(time, zone))
    assert book.figures(f"year=2020&zone={zone}", "wins", "best_run") == {"Amani": (2, 2), "Baraka": (0, 0)}
    assert book.figures(f"year=2021&zone={zone}", "wins") == {"Amani": (0,), "Baraka": (1,)}
    assert book.get(f"/stats?zone={zone}")["years"] == [2020, 2021]
    assert book.get(f"/past?year=2020&zone={zone}")["total"] == 2


def test_a_guest_who_gets_a_phone_becomes_one_person_with_their_results(node):
    book = Book([node], names=["Amani"])
    amani, guest, other = book.host.id, book.guest(" Zuri "), book.guest("Bibi")
    for _ in range(40):
        book.write(guest, amani)
    book.ask("PUT", "/opening", {"members": {guest: {"wins": 2}}})
    assert [(each["name"], "guest" in each) for each in book.view()["members"]][:2] == [
        ("Amani", False),
        ("Zuri", True),
    ]
    assert book.ask("POST", "/games", {"with": [guest]}) == book.ask("PATCH", "", {"host": guest}) == BAD
    zuri = Player(node, "Zuri")
    zuri.post(f"{book.path}/join")
    book.write(zuri.id, other)

    assert book.ask("POST", f"/members/{guest}/merge", {"into": zuri.id}, by=zuri) == FORBIDDEN
    assert book.ask("POST", f"/members/{guest}/merge", {"into": amani}) == (409, "have_met")
    assert book.ask("POST", f"/members/{guest}/merge", {"into": guest}) == BAD
    assert book.ask("POST", f"/members/{amani}/merge", {"into": other}) == FORBIDDEN
    assert book.ask("POST", f"/members/{guest}/merge", {"into": zuri.id}) == 200
    assert book.totals() == {"Amani": (0, 0, 0), "Bibi": (0, 0, 0), "Zuri": (5, 4, 43)}
    assert book.figures("", "played", "wins", "best_run")["Zuri"] == (41, 43, 41)
    assert guest not in str([book.get(path) for path in ("", "/past", "/stats", "/seasons", "/opening")])


def test_someone_who_comes_back_as_someone_new_takes_over_their_game_in_play(node):
    book = Book([node])
    game, sockets = book.sit_down()
    both_move(*sockets)
    anew = Player(node, "Baraka")
    anew.post(f"{book.path}/join")
    assert book.ask("POST", f"/members/{book.ids[1]}/merge", {"into": book.ids[0]}) == (409, "have_met")
    assert book.ask("POST", f"/members/{book.ids[1]}/merge", {"into": anew.id}) == 200
    assert (anew.socket(game).state["you"], book.members[1].get("/api/me")["rooms"]) == (1, [])
    book.host.socket(game).act("resign")
    assert book.score(1) == [(0, 0, 0), (5, 0, 1)]


def test_a_guest_is_renamed_removed_and_let_back_and_goes_with_the_room(node):
    book = Book([node])
    guest = book.members[1].post(f"{book.path}/members", {"name": "Bibi"})["id"]
    book.write(guest, book.host.id)
    assert book.ask("PATCH", f"/members/{book.ids[1]}", {"name": "Dunce"}) == FORBIDDEN
    assert book.ask("PATCH", f"/members/{guest}", {"name": "Grandmother of the lake"}) == 200
    assert book.ask("DELETE", f"/members/{guest}") == 200
    assert (list(book.totals()), book.get("/stats")["members"][2]["left"]) == (["Amani", "Baraka"], True)
    assert book.ask("DELETE", f"/removed/{guest}") == 200
    assert book.totals()["Grandmother of the lake"] == (5, 0, 1)

    for member in book.members:
        assert book.ask("DELETE", f"/members/{member.id}", by=member) == 200
    assert book.ask("GET", "") == (404, "not_found")
    with node.database() as db:
        assert not db.execute(store.players.select().where(store.players.c.id == guest)).first()


def test_a_co_host_does_all_but_remove_the_host_or_name_others(node):
    book = Book([node], names=("Amani", "Baraka", "Chiku", "Dalia"))
    (amani, baraka, chiku, dalia), helper = book.ids, book.members[2]
    assert book.ask("PATCH", f"/members/{book.guest('Bibi')}", {"cohost": True}) == BAD
    assert book.ask("PATCH", f"/members/{chiku}", {"cohost": True}) == 200
    assert set(book.view()["can"]) - set(book.view(helper)["can"]) == {"hand_over", "name_cohosts"}
    for method, path, body in [
        ("PATCH", "", {"locked": True}),
        ("PUT", "/opening", {"members": {}}),
        ("POST", "/seasons", None),
        ("DELETE", f"/results/{book.write(amani, baraka)}", None),
        ("DELETE", f"/members/{dalia}", None),
        ("POST", "/evening", {"rounds": 1, "minutes": 5, "players": [amani, baraka]}),
    ]:
        assert book.ask(method, path, body, by=book.members[1]) == FORBIDDEN
        assert book.ask(method, path, body, by=helper) in (200, 201)
    for method, path, body in [
        ("DELETE", f"/members/{amani}", None),
        ("POST", f"/members/{amani}/merge", {"into": chiku}),
        ("PATCH", f"/members/{baraka}", {"cohost": True}),
        ("PATCH", "", {"host": chiku}),
    ]:
        assert book.ask(method, path, body, by=helper) == FORBIDDEN
    book.ask("DELETE", f"/members/{amani}")
    assert book.view(helper)["host"] == chiku


def test_someone_who_erases_themselves_loses_their_name_and_the_others_keep_their_figures(node):
    book = Book([node])
    amani, baraka = book.ids
    book.write(baraka, amani, by=book.members[1])
    book.write(amani, baraka)
    before = book.figures()
    book.members[1].request("DELETE", "/api/me")
    assert book.figures() == {"Amani": before["Amani"], "Former player": before["Baraka"]}
    for path in "", "/past", "/stats", "/seasons", "/export", "/results.csv":
        assert "Baraka" not in book.host.request("GET", f"{book.path}{path}").text


def test_a_past_season_keeps_its_winner_and_takes_a_game_that_is_written_in_late(node):
    book = Book([node])
    amani, baraka = book.ids
    book.write(amani, baraka)
    assert book.host.post(f"{book.path}/seasons", {"name": " Winter "}) == {"number": 2}
    assert book.ask("DELETE", "/score") == 200
    book.write(amani, baraka, at=moment("2020-01-05"))
    book.write(baraka, amani)

    first, second, third = book.get("/seasons")["seasons"]
    assert [(each["name"], each["wins"], each["place"]) for each in first["standings"]] == [
        ("Amani", 2, 1),
        ("Baraka", 0, 2),
    ]
    assert (first["ended"], second["name"], second["standings"], third["ended"]) == (
        second["began"],
        "Winter",
        [],
        None,
    )
    assert book.get("/seasons/1") == first | {"fixtures": []}
    assert book.totals() == {"Amani": (0, 0, 0), "Baraka": (5, 0, 1)}
    assert book.figures("", "wins") == {"Amani": (2,), "Baraka": (1,)}


def test_a_league_adds_up_when_one_leaves_and_another_joins_late(node):
    book = Book([node], names="ABCDE")
    a, b, c, d, e = book.ids
    book.host.post(f"{book.path}/seasons", {"meetings": 1})
    for winner, loser, points in (a, b, 9), (b, a, 30), (e, c, 9), (c, d, 5):
        book.write(winner, loser, points=points)
    book.write(d, a, b)
    book.ask("DELETE", f"/members/{e}", by=book.members[4])
    (late := Player(node, "F")).post(f"{book.path}/join")

    league = book.get("/seasons/2")
    table = [
        (each["place"], each["name"], each["played"], each["wins"], each["points"]) for each in league["standings"]
    ]
    assert table == [
        (1, "A", 1, 1, 9),
        (1, "E", 1, 1, 9),
        (3, "C", 2, 1, 5),
        (4, "B", 1, 0, 0),
        (4, "D", 1, 0, 0),
        (4, "F", 0, 0, 0),
    ]
    assert [each["name"] for each in league["standings"] if "left" in each] == ["E"]
    fixtures = {tuple(each["players"]): (each["played"], each["to_play"]) for each in league["fixtures"]}
    assert (len(fixtures), fixtures[a, b], fixtures[c, e], fixtures[a, late.id]) == (11, (2, 0), (1, 0), (0, 1))
    assert sum(left for _, left in fixtures.values()) == 8
    assert [each.get("to_play") for each in book.view()["members"]] == [None, 0, 1, 1, 1]


def test_a_member_asks_two_others_for_their_league_games_and_only_they_are_pushed(start_node):
    pushes = opened.enter_context(closing(PushService()))
    book = Book([start_node(SPITE_PUSH_SERVICES=pushes.origin)], names="ABCD", rules={"seats": 3})
    browsers = [pushes.browser().subscribe(member) for member in book.members]
    book.host.post(f"{book.path}/seasons", {"meetings": 1})
    games = [book.host.post(f"{book.path}/games", {"with": [other]})["id"] for other in book.ids[1:3]]
    for game, browser in zip(games, browsers[1:3], strict=True):
        assert browser.next()["url"] == f"/g/{game}"
    for game, member in zip(games, book.members[1:3], strict=True):
        assert member.post(f"{book.path}/games", {"with": [book.host.id]})["id"] == game
        both_move(own := book.host.socket(game), member.socket(game))
        own.act("resign")
    book.score(2)
    assert [each.get("to_play") for each in book.view()["members"]] == [None, 0, 0, 1]
    assert browsers[3].received.empty()


@pytest.mark.parametrize("separator", [",", ";"])
def test_every_name_is_text_in_one_cell_of_the_spreadsheet(node, separator):
    book = Book([node], names=("=1+1", "007", "O'Brien; Jr"))
    first, second, third = book.ids
    book.write(first, second, at=moment("2020-12-31 23:30", "Africa/Nairobi"))
    book.ask("DELETE", f"/results/{book.write(third, first, points=7)}")
    query = {"lang": "de", "separator": separator, "zone": "Africa/Nairobi"}
    file = book.host.request(
        "GET", f"{book.path}/results.csv?" + "&".join(map("=".join, query.items())).replace(";", "%3B")
    )
    headings, earlier, later = csv.reader(io.StringIO(file.content.decode("utf-8-sig")), delimiter=separator)
    assert headings[:2] == ["Datum", "Saison"]
    assert earlier == ["2020-12-31 23:30:00", "1", "1", "'=1+1", "'007", "5", "'=1+1", ""]
    assert later[3:] == ["O'Brien; Jr", "'=1+1", "7", "'=1+1", "Gestrichen"]


def test_a_book_has_limits(node):
    book = Book([node])
    with node.database() as db:
        room = before = store.read_room(db, book.id)
        for _ in range(MOST_GUESTS):
            room = room.with_guest(people.Player(new_id(), "Guest"), 0)
        store.save_room(db, before, room)
        db.execute(store.rooms.update().where(store.rooms.c.id == book.id).values(entries=100_000, season=1000))
    for path, body in (
        ("/members", {"name": "One more"}),
        ("/seasons", {}),
        ("/results", {"players": book.ids, "winners": []}),
    ):
        assert book.ask("POST", path, body) == (409, "full")
