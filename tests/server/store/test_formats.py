"""What a release has stored opens whole in every later one. A dump holds Redis commands, and what they must yield."""

import json
from pathlib import Path

import pytest

from rig.clients import Visitor
from rig.samples import holds
from spite_engine import verify
from spite_server.store import keys


@pytest.mark.parametrize("number", range(1, keys.FORMAT_NUMBER + 1))
def test_a_stored_format_opens_whole_and_its_games_go_on(timed_node, clock, number):
    first, *lines = map(json.loads, Path(__file__).with_name(f"format_{number}.jsonl").read_text().splitlines())
    clock.set(first["now"])
    with timed_node.redis() as redis, redis.pipeline() as pipe:
        pipe.flushall()
        for line in (line for line in lines if "command" in line):
            pipe.execute_command(*(bytes.fromhex(w["hex"]) if isinstance(w, dict) else w for w in line["command"]))
        pipe.execute()

    answers = [line["answer"] for line in lines if "answer" in line]
    for token, path, expected in answers:
        assert holds(Visitor(timed_node, token).get(path), expected), path
        if path.endswith("/record"):
            assert verify(expected).result

    token, _, me = answers[0]
    (against_the_cpu,) = (game["id"] for game in me["games"] if game["opponent"] == "cpu")
    socket = Visitor(timed_node, token).socket(against_the_cpu)
    for _ in range(10):
        assert socket.my_turn()
        socket.play()
