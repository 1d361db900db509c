"""A database that is down, frozen, locked or full: play goes on, and each result is booked once when it is back."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from rig.clients import News, Visitor, measured, play_on
from rig.databases import Postgres
from rig.rooms import Room
from rig.waiting import until
from spite_server.database import Database
from spite_server.database.engines import read_url
from spite_server.protocol.faults import DatabaseDown


@pytest.fixture
def server():
    with closing(Postgres().start()) as postgres:
        yield postgres


@contextmanager
def killed(server, _):
    server.kill()
    yield
    server.start()


@contextmanager
def frozen(server, _):
    server.pause()
    yield
    server.resume()


@contextmanager
def locked(_, nodes):
    with closing(sqlite3.connect(nodes[0].database_url.removeprefix("sqlite:///"), timeout=30)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full(_, nodes):
    """No file may grow, as on a full disk. Their logs are shorter than this."""
    limits = [psutil.Process(node.process.pid).rlimit for node in nodes]
    for limit in limits:
        limit(resource.RLIMIT_FSIZE, (40_000, resource.RLIM_INFINITY))
    yield
    for limit in limits:
        limit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.mark.parametrize("fault", [killed, frozen, locked, full])
def test_a_game_is_played_to_its_end_and_booked_once_afterwards(start_node, request, fault):
    server = request.getfixturevalue("server") if fault in (killed, frozen) else None
    variables = {"DATABASE_URL": server.new_database()} if server else {}
    nodes = start_node(**variables), start_node(**variables)
    room = Room(nodes[:1], rules={"payoff": 5})
    game = room.deal()

    with fault(server, nodes):
        # On a node that has never heard of them.
        sockets = [member.at(nodes[1]).socket(game) for member in room.members]
        assert [each["name"] for each in sockets[0].state["players"]] == ["Amani", "Baraka"]
        assert News(room.host.at(nodes[1])).first["games"][0]["id"] == game
        play_on(*sockets, level="medium")
        sockets[0].next("booked", booked=False)
        refused = room.host.request("POST", f"{room.path}/notes", {"text": "Anyone there?"})
        assert (refused.status_code, "database" in refused.json()["error"]["message"]) == (503, True)
        assert [Visitor(node).get("/readyz") for node in nodes] == [{"ok": True}] * 2
        found = measured(nodes[0])
        assert (found["spite_database_up"], found["spite_database_writable"], found["spite_store_up"]) == (
            not server,
            0,
            1,
        )
        assert "The database failed" in nodes[0].output

    sockets[0].next("booked", booked=True)
    until(lambda: room.host.request("GET", room.path).is_success)
    assert sum(wins for _, _, wins in room.score(1)) == (sockets[0].state["result"]["winner"] is not None)
    assert room.host.results(1)


def test_a_node_that_freezes_in_a_write_holds_up_no_other_for_long(start_node, server):
    node = start_node(DATABASE_URL=server.new_database())
    room = Room([node])
    with closing(Database(read_url(node.database_url))) as stuck, pytest.raises(DatabaseDown), stuck.writing():
        until(lambda: room.host.request("POST", f"{room.path}/notes", {"text": "Now?"}).is_success)


def test_a_usual_start_waits_for_no_writer_and_so_can_hold_up_none(start_node, server):
    node = start_node(DATABASE_URL=server.new_database())
    with node.database():
        assert Visitor(start_node(DATABASE_URL=node.database_url)).request("GET", "/").is_success


def test_a_start_whose_line_to_the_database_goes_silent_ends_and_says_so(start_node, start_relay, server):
    line = start_relay(server.port)
    url = start_node(DATABASE_URL=server.url("postgres", line.port)).database_url
    line.held = b"alembic_version"
    with pytest.raises(AssertionError, match=r"Cannot use the database.*no answer"):
        start_node(DATABASE_URL=url)
