"""The two promises, held against each release: what it stored opens whole, and what ran against it still runs."""

import json
import re
import subprocess
import sys

import pytest

from rig.clients import Player, Visitor, play_on
from rig.nodes import Clock, environment
from rig.releases import install
from rig.samples import answers_about, holds, play_each_kind
from rig.waiting import until
from spite_engine import agent_view, deal

RELEASES = [
    "5697bb1",
    "a56d783",
]

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(params=RELEASES)
def release(request):
    return install(request.param)


def run(*command, **options):
    variables = environment(**options.pop("variables", {}))
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120, **options)


def test_its_store_gives_the_same_answers_and_every_open_game_goes_on(release, start_node, tmp_path):
    clock = Clock(tmp_path)
    old = start_node(python=release.python, clock=clock)
    players, games = play_each_kind(old, clock)
    players[1].socket(racing := players[1].post("/api/daily")["id"]).my_turn()
    players[0].socket(games[3]).my_turn()
    answers = answers_about(players, games, ("", "/log", "/record", "/replay"))
    review = players[0].post(f"/api/games/{games[0]}/review")
    link = players[0].post("/api/me/links")
    old.stop()

    node = start_node(clock=clock)
    for token, path, expected in answers:
        assert holds(Visitor(node, token).get(path), expected), path
    assert holds(players[0].at(node).post(f"/api/games/{games[0]}/review"), review)
    assert Visitor(node).post("/api/tokens", link)["id"] == players[0].id

    newcomer = Player(node)
    people = [newcomer, *(player.at(node) for player in players)]
    unfinished = {game["id"]: game for player in people for game in player.get("/api/me")["games"]}
    assert racing in unfinished
    assert {(game["opponent"], game["status"]) for game in unfinished.values()} == {
        ("cpu", "playing"),
        ("friend", "playing"),
        ("friend", "waiting"),
        ("anyone", "waiting"),
    }
    for game in unfinished.values():
        if (game["opponent"], game["status"]) == ("anyone", "waiting"):
            players[1].at(node).new_game(opponent="anyone")
            assert newcomer.new_game(opponent="anyone") == game["id"]
        elif game["status"] == "waiting":
            newcomer.join(game["id"])
        seated = [person.socket(game["id"]) for person in people if _sits(person, game)]
        if len(seated) == 1:
            assert seated[0].play_out()
        else:
            play_on(*sorted(seated, key=lambda socket: socket.state["you"]))
    until(lambda: not any(person.get("/api/me")["games"] for person in people))


def _sits(person, game):
    return game["id"] in [own["id"] for own in person.get("/api/me")["games"]]


def test_the_first_release_does_not_start_on_newer_data(start_node):
    node = start_node()
    done = run(install(RELEASES[0]).spite, "serve", variables={"PORT": 0, "REDIS_URL": node.redis_url})
    assert "Upgrade spite-and-malice" in done.stderr


def test_its_bot_plays_here(release, node):
    host = Player(node)
    game = host.new_game(opponent="friend", rules={"payoff": 5, "jokers": True})
    command = [release.spite, "bot", f"{node.url}/g/{game}"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as bot:
        host.socket(game).play_out()
        assert bot.stdout.read().startswith("The bot ")


def test_the_examples_of_its_docs_run_with_its_engine_and_with_this_one(release, node):
    pages = sorted(release.source.glob("docs/**/*.md"))
    examples = [code for page in pages for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)]
    assert len(examples) >= 3
    for example in examples:
        for python in release.python, sys.executable:
            done = run(python, "-c", example, node.url, input=json.dumps(agent_view(deal("for an agent"))))
            assert done.returncode == 0, done.stderr
            assert done.stdout or "print" not in example
