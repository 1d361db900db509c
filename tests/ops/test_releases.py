"""The two promises, held against each release: what it stored opens whole, and what ran against it still runs."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from rig.clients import Player, Visitor, play_on
from rig.days import won_game
from rig.nodes import Clock, environment
from rig.pushes import PushService
from rig.releases import install
from rig.samples import add_what_is_newer, answers_about, holds, play_each_kind
from rig.waiting import until
from spite_engine import agent_view, deal
from spite_server.daily.runs import track
from spite_server.runtime.zones import day_at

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


def settle_in_redis(node, moment):
    with node.redis() as redis:
        redis.set(
            f"spite:day:{day_at(moment)}",
            json.dumps({"seed": won_game().seed, "level": "medium", "par": track(won_game())}),
        )


def test_its_store_gives_the_same_answers_and_every_open_game_goes_on(release, start_node, tmp_path, cleanup):
    clock, pushes = Clock(tmp_path), cleanup.enter_context(closing(PushService()))
    old = start_node(python=release.python, clock=clock, SPITE_PUSH_SERVICES=pushes.origin)
    players, games = play_each_kind(old, clock, settle_in_redis)
    has_rooms = players[0].request("GET", "/api/push").is_success
    newer = add_what_is_newer(players, games) if has_rooms else []
    if has_rooms:
        code, browser = players[0].post("/api/me/recovery"), pushes.browser().subscribe(players[0])
    players[1].socket(racing := players[1].post("/api/daily")["id"]).my_turn()
    players[0].socket(games[3]).my_turn()
    answers = answers_about(players, games, ("", "/log", "/record", "/replay")) + newer
    review = players[0].post(f"/api/games/{games[0]}/review")
    link = players[0].post("/api/me/links")
    old.stop()

    node = start_node(clock=clock, SPITE_PUSH_SERVICES=pushes.origin)
    for token, path, expected in answers:
        assert holds(Visitor(node, token).get(path), expected), path
    reviewed = until(
        lambda: "chances" in (answer := players[0].at(node).post(f"/api/games/{games[0]}/review")) and answer
    )
    assert holds(reviewed, review)
    assert Visitor(node).post("/api/tokens", link)["id"] == players[0].id

    if has_rooms:
        assert Visitor(node).post("/api/tokens", code)["id"] == players[0].id
        assert Visitor(node).get("/api/push")["key"] == browser.server_key
        room = newer[0][1]
        players[0].at(node).post(f"/api/games/{players[0].at(node).get(room)['games'][0]['id']}/withdraw")
        players[2].at(node).post(f"{room}/games")
        clock.advance(5000)
        assert browser.next()["url"].startswith("/g/")
        players[2].at(node).post(f"/api/games/{players[2].at(node).get(room)['games'][0]['id']}/withdraw")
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


def test_it_must_be_stopped_first_and_then_does_not_start_on_the_new_data(release, start_node):
    old = start_node(python=release.python)
    assert "is still running on this Redis" in old.spite("serve").stderr
    old.stop()
    node = start_node()
    done = run(release.spite, "serve", variables={"PORT": 0, "REDIS_URL": node.redis_url})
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
