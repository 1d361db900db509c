import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from sqlalchemy import func, select

from rig.books import Book, moment
from rig.clients import Player
from spite_server.rooms import store
from spite_server.runtime.clock import DAY, wall_clock

FORMAT_1 = Path(__file__).with_name("book_format_1.json")


@pytest.fixture(scope="module")
def book(node):
    """With some of everything."""
    book = Book([node], names=("Amani", "Zoë", "Chiku", "Dalia"), name="Familie Müller", match_to=20)
    amani, zoe, chiku, dalia = book.ids
    guest = book.guest("Bibi")
    book.ask("PUT", "/opening", {"members": {amani: {"wins": 412, "points": 7}, zoe: {"wins": 398, "matches": 3}}})
    for number, pair in enumerate([(amani, zoe), (zoe, amani), (guest, chiku), (dalia, amani), (amani, zoe)] * 2):
        book.write(*pair, points=5 + number, at=moment(f"{2015 + number}-12-31 23:30"), by=book.members[number % 4])
    book.ask("DELETE", f"/results/{book.write(zoe, amani, guest)}")
    book.ask("PATCH", "", {"match_to": 30})
    book.host.post(f"{book.path}/seasons", {"name": "League", "meetings": 2})
    book.write(guest, zoe, winners=[])
    book.write(amani, zoe, points=29)
    book.ask("DELETE", f"/members/{chiku}")
    book.members[3].request("DELETE", "/api/me")
    return book


def import_file(player, file):
    return httpx.post(
        f"{player.node.url}/api/rooms/import", content=file, headers=player.headers, trust_env=False, timeout=60
    )


def all_figures(player, path):
    """With each member's name in place of their id, and no result's."""
    names = {each["id"]: each["name"] for each in player.get(f"{path}/stats")["members"]}
    room = player.get(path)
    answers = [player.get(f"{path}{route}") for route in ("/stats", "/stats?year=2016", "/seasons", "/past")]
    answers += [{name: room[name] for name in ("name", "rules", "match", "match_target", "played", "season")}]
    answers += [sorted((each["name"], each["points"], each["wins"], each["matches"]) for each in room["members"])]
    answers += [
        sorted(
            (*sorted(map(names.get, each["players"])), each["played"])
            for each in player.get(f"{path}/seasons/2")["fixtures"]
        )
    ]
    for result in answers[3]["past"]:
        del result["id"]
    for rows in answers[0]["members"], answers[1]["members"], *(each["standings"] for each in answers[2]["seasons"]):
        rows[:] = sorted(({**row, "guest": None} for row in rows), key=lambda row: row["name"])
    for stats in answers[:2]:
        stats["pairs"] = sorted(
            (sorted(zip(map(names.get, each["players"]), each["wins"], strict=True)), each["played"])
            for each in stats["pairs"]
        )
    return json.loads(re.sub("|".join(names), lambda found: names[found[0]], json.dumps(answers)))


def test_a_room_shows_the_same_figures_on_another_server_however_its_file_was_saved(book, start_node):
    file, host = book.host.request("GET", f"{book.path}/export").content, Player(start_node(), "Amani")
    assert not re.search("|".join([book.id, book.host.token, *book.ids, "Dalia"]), file.decode())
    assert file.decode().count("\n{") == 13
    text = json.dumps(json.loads(file, parse_int=float), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    for saved in file, text.encode("utf-8-sig"), text.encode("utf-16"):
        answer = import_file(host, saved)
        assert answer.status_code == 201
        room = host.get(path := f"/api/rooms/{answer.json()['id']}")
        assert (room["host"], ["guest" in each for each in room["members"]]) == (host.id, [True, True, True, False])
        host.post(f"{path}/members/{room['members'][0]['id']}/merge", {"into": host.id})
        assert all_figures(host, path) == all_figures(book.host, book.path)


def test_a_file_of_format_1_is_read(node):
    host = Player(node, "Host")
    path = f"/api/rooms/{import_file(host, FORMAT_1.read_bytes()).json()['id']}"
    assert [(each["name"], each["wins"], each["points"]) for each in host.get(f"{path}/stats")["members"]][:2] == [
        ("Amani", 417, 74),
        ("Zoë", 400, 17),
    ]


def test_a_bad_file_is_refused_with_its_cause_and_leaves_no_room(book, node):
    file, host = book.host.request("GET", f"{book.path}/export").content, Player(node)

    def edited(*path):
        *way, last, value = path
        part = whole = json.loads(file)
        for step in way:
            part = part[step]
        part[last] = value
        return json.dumps(whole).encode()

    def rooms():
        with node.database() as db:
            return db.scalar(select(func.count()).select_from(store.rooms))

    before, result = rooms(), ("seasons", 1, "results", 0)
    for bad, status, cause in [
        (b"", 400, "cut short"),
        (file[:-40], 400, "cut short"),
        (file.decode().encode("cp1252"), 400, "Unicode"),
        (b"[" * 100_000, 400, "nested"),
        (b'{"name": "A recipe"}', 400, "not a score book"),
        (edited("format", 2), 400, "format 2"),
        (edited("rules", {"payoff": 99}), 400, "payoff"),
        (edited("members", 0, "name", "x" * 99), 400, "32 characters"),
        (edited(*result, "players", [0, 77]), 400, "member 77"),
        (edited(*result, "points", "many"), 400, "seasons.1.results.0.points"),
        (edited(*result, "at", wall_clock() + 3 * DAY), 400, "future"),
        (edited("members", [{"name": "A"}] * 401), 413, "400 members"),
        (file + b" " * 8 * 2**20, 413, "8,388,608 bytes"),
    ]:
        answer = import_file(host, bad)
        assert (answer.status_code, cause in answer.json()["error"]["message"]) == (status, True), answer.text
    assert (host.get("/api/me")["rooms"], rooms()) == ([], before)


def test_an_import_that_cannot_end_leaves_no_room(book, node):
    """Its host is in as many rooms as one may be by the time that it is written."""
    file, host = book.host.request("GET", f"{book.path}/export").content, Player(node)
    for _ in range(store.MOST_ROOMS - 1):
        host.post("/api/rooms")
    with ThreadPoolExecutor() as threads:
        assert sorted(each.status_code for each in threads.map(import_file, [host] * 3, [file] * 3)) == [201, 409, 409]
    with node.database() as db:
        assert not db.execute(store.rooms.select().where(store.rooms.c.host == "")).first()
