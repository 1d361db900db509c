"""What a release has stored opens whole in every later one. A dump holds Redis commands, and what they must yield."""

import json
import subprocess
from pathlib import Path

import pytest
import redis as redis_client
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from rig.clients import Visitor
from rig.databases import all_rows
from rig.nodes import SPITE, Clock, environment
from rig.samples import holds
from rig.waiting import at_once, until
from spite_engine import verify
from spite_server.database.schema import metadata

pytestmark = pytest.mark.both_databases


def load(redis_url, number, clock):
    """Gives the answers."""
    first, *lines = map(json.loads, Path(__file__).with_name(f"format_{number}.jsonl").read_text().splitlines())
    clock.set(first["now"])
    with redis_client.Redis.from_url(redis_url) as redis, redis.pipeline() as pipe:
        for line in (line for line in lines if "command" in line):
            pipe.execute_command(*(bytes.fromhex(w["hex"]) if isinstance(w, dict) else w for w in line["command"]))
        pipe.execute()
    return [line["answer"] for line in lines if "answer" in line]


@pytest.mark.parametrize("number", [1, 2])
def test_two_nodes_start_on_a_stored_format_which_opens_whole_and_its_games_go_on(
    start_node, own_redis_url, tmp_path, number
):
    clock = Clock(tmp_path)
    answers = load(own_redis_url, number, clock)
    nodes = at_once(*[lambda: start_node(clock=clock)] * 2)
    assert "".join(node.output for node in nodes).count("Moved players: 3") == 1

    for token, path, expected in answers:
        assert holds(Visitor(nodes[0], token).get(path), expected), path
        if path.endswith("/record"):
            assert verify(expected).result
    token, _, me = answers[0]
    (against_the_cpu,) = (game["id"] for game in me["games"] if game["opponent"] == "cpu")
    socket = Visitor(nodes[1], token).socket(against_the_cpu)
    for _ in range(10):
        assert socket.my_turn()
        socket.play()
    with nodes[0].redis() as redis:
        assert [
            key for end in ("token:*", "room:????????????", "past", "board") for key in redis.keys(f"*:{end}")
        ] == []


@pytest.mark.slow
def test_a_move_that_is_killed_leaves_the_old_data_whole_and_is_made_again(
    start_node, own_redis_url, own_database_url, tmp_path
):
    clock = Clock(tmp_path)
    answers = load(own_redis_url, 2, clock)
    with redis_client.Redis.from_url(own_redis_url) as redis:
        packed = next(redis.scan_iter("spite:game:????????????", _type="string"))
        for number in range(500):
            redis.copy(packed, f"spite:game:copy{number}")
        keys = set(redis.keys())
        variables = environment(REDIS_URL=own_redis_url, DATABASE_URL=own_database_url)
        with subprocess.Popen([SPITE, "admin", "status"], env=variables, stderr=subprocess.PIPE, text=True) as command:
            until(lambda: "Moved rooms" in command.stderr.readline())
            command.kill()
        assert (set(redis.keys()), redis.get("spite:format")) == (keys, b"2")

        with subprocess.Popen([SPITE, "admin", "status"], env=variables, stderr=subprocess.DEVNULL) as command:
            until(lambda: redis.get("spite:format") == b"3")  # it is clearing the old keys away
            command.kill()
        node = start_node(clock=clock)
        assert redis.keys("spite:game:copy*") == []
    assert len([row for row in all_rows(node)["games"] if row[0].startswith("copy")]) == 500
    assert all(
        holds(Visitor(node, token).get(path), expected) for token, path, expected in answers if "daily" not in path
    )


def test_the_migrations_make_the_tables_that_the_code_declares_and_a_later_database_is_refused(start_node):
    node = start_node()
    with node.database() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    assert "Upgrade spite-and-malice" in node.spite("serve").stderr
