"""The OpenAPI document is true of a real node."""

import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from rig.clients import News, Pair, Visitor, play_on
from rig.days import settle
from rig.nodes import environment
from rig.samples import add_what_is_newer, answers_about, play_each_kind
from spite_server.protocol.codes import Code
from spite_server.runtime.clock import MINUTE
from spite_server.runtime.zones import day_at

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.slow
def test_schemathesis_finds_nothing(timed_node, clock, tmp_path):
    settle(timed_node, clock.now())
    players, games = play_each_kind(timed_node, clock)
    (_, _, room), *_ = add_what_is_newer(players, games)
    player = players[0]
    known = {"path.id": [*games, *[room["id"]] * 5], "path.date": ["today", day_at(clock.now())]}
    config = [
        *(f"dictionaries.{name[5:]}.values = {json.dumps(values)}" for name, values in known.items()),
        *(f'parameters."{name}" = {{ dictionary = "{name[5:]}", probability = 0.8 }}' for name in known),
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{timed_node.url}/api/openapi.json"),
        *("--header", f"Authorization: Bearer {player.token}", "--checks", CHECKS, "--phases", "fuzzing"),
        *("--seed", "1", "--max-examples", "20", "--generation-database", "none"),
        *("--exclude-name", "DELETE /api/me", "--exclude-path-regex", "^/static"),
    ]
    done = subprocess.run(command, cwd=tmp_path, env=environment(NO_PROXY="127.0.0.1"), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_what_the_sockets_send_and_every_answer_about_real_games_fits_its_schema(timed_node, clock):
    document = Visitor(timed_node).get("/api/openapi.json")
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False  # here, a field that the document lacks is a fault too

    def expect_fits(value, schema):
        jsonschema_rs.validate({"components": document["components"], **schema}, value)

    players, games = play_each_kind(timed_node, clock)
    newer = add_what_is_newer(players, games)
    for _, path, answer in answers_about(players, games, ("", "/log", "/record", "/replay")) + newer:
        if route := document["paths"].get(re.sub(r"(games|rooms)/\w+", r"\1/{id}", path)):
            expect_fits(answer, route["get"]["responses"]["200"]["content"]["application/json"]["schema"])

    pair = Pair(timed_node, rules={"payoff": 5}, turn_seconds=60)
    clock.advance(MINUTE)
    for socket in pair.sockets:
        socket.reach(2)
    pair.sockets[0].send(type="say", phrase="oops")
    pair.sockets[0].act("undo")
    play_on(*pair.sockets)
    pair.sockets[0].next("rematch")
    racing = pair.host.socket(pair.host.post("/api/daily")["id"])
    racing.next("race")
    messages = [*pair.sockets[0].messages, *racing.messages, News(pair.host).first]
    assert {message["type"] for message in messages} >= {"snapshot", "patch", "error", "presence", "said"}
    for message in messages:
        expect_fits(message, {"$ref": "#/components/schemas/ServerMessage"})


def test_the_docs_name_every_route_and_code(node):
    page = "".join(path.read_text() for path in (Path(__file__).parents[3] / "docs/clients").iterdir())
    routes = [path for path in Visitor(node).get("/api/openapi.json")["paths"] if path.startswith("/api/")]
    assert [path for path in routes if f"{path}`" not in page] == []
    assert [code for code in Code if f"`{code}`" not in page] == []
