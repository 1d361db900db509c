import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rig.positions import position
from spite_engine import LEVELS, deal, forfeit, view
from spite_server.cli import main

SPITE = str(Path(sys.executable).with_name("spite"))
GAME = position(centre=["A..4"], payoff="9 5")
PAY_OFF = {"from": "payoff", "to": "centre:0"}


def line(data):
    return json.dumps(data).encode() + b"\n"


GOOD = line(view(GAME, 0))


def run(level, text):
    return subprocess.run([SPITE, "agent", level], input=text, capture_output=True, check=False)


def start():
    return subprocess.Popen([SPITE, "agent", "easy"], stdin=-1, stdout=-1, stderr=-1, bufsize=0)


def test_each_move_is_flushed_before_the_next_view_is_read():
    with start() as agent:
        for _ in range(2):
            agent.stdin.write(GOOD)
            assert json.loads(agent.stdout.readline()) == PAY_OFF
        assert agent.communicate() == (b"", b"")
    assert agent.returncode == 0


@pytest.mark.parametrize("level", LEVELS)
def test_views_of_any_games_and_seats_may_follow_each_other(level):
    views = [view(game, game.turn) for game in map(deal, "abcdefgh")]
    assert {each["you"] for each in views} == {0, 1}
    answers = run(level, b"".join(map(line, views))).stdout.splitlines()
    assert list(map(json.loads, answers)) == [LEVELS[level].choose(each).to_json() for each in views]


def test_only_the_listed_fields_are_needed_and_others_are_ignored():
    bare = {name: view(GAME, 0)[name] for name in ("rules", "you", "turn", "turns", "stock", "centre", "players")}
    done = run("hard", line(bare) + line({**bare, "centre_before": [2, 0, 0], "weather": "fine"}))
    assert done.stdout == line(PAY_OFF) * 2


def test_untidy_input_is_accepted():
    done = run("HaRd", b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n") + b"\r\n  \n" + GOOD.lower().strip())
    assert (done.returncode, done.stdout, done.stderr) == (0, line(PAY_OFF) * 2, b"")


def test_a_bad_line_ends_the_agent_after_the_moves_before_it():
    done = run("easy", GOOD + b"\nhello\n" + GOOD)
    assert (done.returncode, done.stdout) == (1, line(PAY_OFF))
    assert done.stderr == b"Error: line 3: not JSON (Expecting value: column 1)\n"


BAD_LINES = {
    "not UTF-8": b"\xff\xfe{}\n",
    "must be an object": b"[]\n",
    'has no "stock"': GOOD.replace(b'"stock"', b'"talon"'),
    "it is the turn of seat 0": line(view(GAME, 1)),
    "the game is over": line(view(forfeit(GAME, 1), 0)),
    "a spectator's view": line(view(GAME)),
    "longer than": b" " * 2_000_000 + GOOD,
    "nested too deeply": b"[" * 500_000 + b"\n",
    "a number too long": b"9" * 5000 + b"\n",
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_line_is_named_with_its_cause(cause):
    done = CliRunner().invoke(main, ["agent", "medium"], BAD_LINES[cause], catch_exceptions=False)
    (message,) = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (1, "")
    assert message.startswith("Error: line 1: ")
    assert cause in message


def test_an_unknown_level_is_told_the_levels():
    done = CliRunner().invoke(main, ["agent", "genius"])
    assert done.exit_code == 2
    assert "'easy', 'medium', 'hard'" in done.stderr


def test_a_closed_pipe_ends_the_agent_quietly():
    with start() as agent:
        agent.stdout.close()
        agent.stdin.write(GOOD)
        assert agent.stderr.read() == b""
    assert agent.returncode == 0
