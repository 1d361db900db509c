"""A finished game moves to the database, and reads as before."""

from random import Random

import pytest

from rig.clients import Visitor
from rig.databases import all_rows
from rig.nodes import Clock
from rig.rooms import Room
from rig.samples import answers_about, play_each_kind
from rig.waiting import until
from spite_server.runtime.clock import DAY, HOUR
from spite_server.sitting.changes import Change, Moves, Undoes, new_tag
from spite_server.store.formats import decode_change, encode_change
from spite_server.store.packing import pack, unpack

ENDS = ("", "/log", "/record", "/replay")


@pytest.mark.both_databases
def test_every_kind_of_game_reads_the_same_once_it_has_left_redis_and_no_open_game_leaves(start_node, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    players, games = play_each_kind(node, clock)
    answers = answers_about(players, games, ENDS)
    unfinished = {game["id"] for each in players for game in each.get("/api/me")["games"]}
    assert node.spite("admin", "compact").returncode == 0
    with node.redis() as redis:
        lists = {key.rpartition(":")[2] for key in redis.scan_iter("spite:game:*", _type="list")}
    assert lists == unfinished | {games[5]}  # the invitation that was withdrawn lapses by itself

    for each in node, start_node(clock=clock):  # one has them cached, and one has not
        for token, path, expected in answers:
            assert Visitor(each, token).get(path) == expected or path == "/api/daily/today", path


def test_redis_keeps_nothing_for_long_of_those_whose_games_are_over(timed_node):
    room = Room([timed_node], rules={"payoff": 5})
    room.host.post(f"{room.path}/notes", {"text": "Well played"})
    room.play()
    room.score(1)
    with timed_node.redis() as redis:
        until(lambda: not redis.exists("spite:duties"))
        lasting = {key for key in redis.scan_iter() if not 0 <= redis.pttl(key) <= DAY}
    assert lasting <= {"spite:format", "spite:database", "spite:serving"}


@pytest.mark.both_databases
def test_a_node_that_dies_between_the_two_stores_commits_books_nothing_twice(start_node):
    node = start_node()
    room = Room([node])
    game = room.concede(0)
    with node.redis() as redis:
        until(lambda: redis.pttl(f"spite:game:{game}") > 0)
        once = all_rows(node)
        node.kill()
        redis.persist(f"spite:game:{game}")
        redis.zadd("spite:duties", {game: 0})
        node.start()
        until(lambda: redis.pttl(f"spite:game:{game}") > 0)
    assert (room.score(1), all_rows(node)) == ([(0, 0, 0), (5, 0, 1)], once)


def test_with_a_limit_on_days_a_game_s_moves_go_and_its_result_stays(start_node, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(clock=clock, SPITE_GAME_DAYS=30)
    room = Room([node])
    game = room.concede(0)
    room.score(1)
    assert node.spite("admin", "compact").stdout.endswith("0 players, 0 games.\n")
    assert room.view()["past"][0]["replay"]
    clock.advance(30 * DAY + HOUR)
    until(lambda: not room.view()["past"][0]["replay"])
    assert room.host.refusal("GET", f"/api/games/{game}/replay") == (404, "not_found")
    assert (room.score(1)[1], room.host.results(1)["past"][0]["replay"]) == ((5, 0, 1), False)


def test_packing_keeps_every_change_and_its_time():
    random, at, entries = Random(1), 1_800_000_000_000, ["headtag0{}"]
    for number in range(300):
        at += random.choice([-5, 0, 1, 70_000, 30 * DAY])
        effect = random.choice([Moves("hand:0", "side:1", None, "clock"), Moves("payoff", "centre:2", 1), Undoes()])
        entries.append(
            encode_change(Change(new_tag(), at, number % 2, f"action\n{number}", effect, void=number == 299))
        )
    header, *changes = unpack(pack(entries))
    bare = [[decode_change(each)._replace(tag="", action=None) for each in side] for side in (changes, entries[1:])]
    assert (header, bare[0], changes[-1]) == (entries[0], bare[1], entries[-1])
