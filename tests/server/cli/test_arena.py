import json
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from spite_server.cli.agent_process import AgentFailed, AgentProcess

SPITE = str(Path(sys.executable).with_name("spite"))
SHORT = ["--games", "4", "--payoff", "5", "--seed", "test", "--jobs", "1"]


def arena(*arguments):
    return subprocess.run([SPITE, "arena", *arguments], capture_output=True, text=True, check=False)


def python(code):
    return shlex.join([sys.executable, "-Sc", code])


def error(done):
    assert done.returncode != 0
    assert done.stdout == ""
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def test_the_report_has_the_score_the_draws_and_the_times():
    done = arena("Hard", "easy", "--games", "9", "--seed", "test")
    report = re.fullmatch(
        r"Hard against easy: 10 games, seed test\n"
        r"Score: (\S+)% \(95% confidence interval (\S+)% to (\S+)%\)\n"
        r"Wins: (\d+), losses: (\d+), draws: (\d+)\n"
        r"Time a turn: Hard (\S+) ms, easy (\S+) ms\n",
        done.stdout,
    )
    score, low, high, wins, losses, draws, *times = map(float, report.groups())
    assert (wins + losses + draws, score) == (10, 10 * wins + 5 * draws)
    assert 50 < score <= high
    assert low < score
    assert min(times) > 0
    assert "0/10" in done.stderr


def test_each_deal_is_played_from_both_seats():
    assert "Score: 50.0%" in arena("easy", "easy", *SHORT, "--games", "30").stdout


@pytest.mark.parametrize(
    ("table", "heading", "score"),
    [
        (["--seats", "3"], "easy against 2 of easy (an even share is 33.3%): 6 games", "33.3%"),
        (["--seats", "4", "--packs", "3"], "easy against 3 of easy (an even share is 25.0%): 4 games", "25.0%"),
        (["--seats", "4", "--partners", "--forced", "a,2"], "A pair of easy against a pair of easy: 4 games", "50.0%"),
    ],
)
def test_each_deal_is_played_from_every_seat_of_a_larger_table(table, heading, score):
    assert arena("easy", "easy", *SHORT, *table).stdout.startswith(f"{heading}, seed test\nScore: {score} ")


def test_a_command_plays_both_seats_of_its_pair(tmp_path):
    spy = shlex.join(["sh", "-c", 'tee "$0" | "$1" agent medium', str(tmp_path / "views"), SPITE])
    assert arena(spy, "easy", *SHORT, "--games", "2", "--seats", "4", "--partners").returncode == 0
    seats = [json.loads(line)["you"] for line in (tmp_path / "views").read_text().splitlines()]
    assert seats == sorted(seats, key=lambda seat: seat % 2)
    assert set(seats) == {0, 1, 2, 3}


def test_a_command_plays_as_its_level_does_on_any_number_of_cores():
    as_level = arena("medium", "hard", *SHORT, "--games", "12")
    as_command = arena(shlex.join([SPITE, "agent", "medium"]), "hard", *SHORT, "--games", "12", "--jobs", "2")
    assert as_level.returncode == 0
    assert as_command.stdout.splitlines()[1:3] == as_level.stdout.splitlines()[1:3]


def test_a_command_gets_the_house_rules_and_the_centre_as_the_turn_began(tmp_path):
    log = tmp_path / "views"
    spy = shlex.join(["sh", "-c", 'tee "$0" | "$1" agent medium', str(log), SPITE])
    rules = ["--centre-piles", "4", "--jokers", "--wild-barred", "7, a", "--stock-out", "fewest"]
    assert arena(spy, "easy", *SHORT, *rules).returncode == 0
    views = [json.loads(line) for line in log.read_text().splitlines()]
    assert views[0]["rules"] == {
        "payoff": 5,
        "centre_piles": 4,
        "jokers": True,
        "wild_barred": ["A", "7"],
        "stock_out": "fewest",
    }
    assert {each["you"] for each in views} == {0, 1}
    assert {each["centre_before"] == list(map(len, each["centre"])) for each in views} == {True, False}


FAULTS = {
    "neither a program nor a level (easy, medium, hard, expert)": "hrad",
    "cannot start: the command is empty": " ",
    "cannot start: No closing quotation": "python 'bot",
    "cannot start: Permission denied": __file__,
    "exited with status 3": python("input(); raise SystemExit(3)"),
    "was killed by signal 9": python("import os; os.kill(os.getpid(), 9)"),
    "gave no move within 0.1 s": python("input(); input()"),
    "printed 'hello', which is not JSON": python("input(); print('hello')"),
    "xxx..., which is not JSON": python("import os\nwhile True: os.write(1, b'x' * 999)"),
    "'sleeve' is not a place": python("""input(); print('{"from": "sleeve", "to": "side:0"}')"""),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_agent_is_named_with_its_fault(fault):
    timeout = 0.1 if "within" in fault else 60
    with pytest.raises(AgentFailed) as failure, closing(AgentProcess(FAULTS[fault], timeout)) as agent:
        agent.choose({})
    assert str(failure.value).startswith(f"the agent {FAULTS[fault]!r} ")
    assert fault in str(failure.value)


def test_an_agent_that_cannot_start_ends_the_arena():
    assert error(arena("easy", "hrad", *SHORT)).startswith("Error: the agent 'hrad' cannot start")


def test_an_illegal_move_is_named_with_its_agent_and_its_deal():
    cheat = python("""input(); print('{"from": "hand:9", "to": "side:0"}')""")
    assert error(arena("easy", cheat, *SHORT)).startswith(
        f"Error: the agent {cheat!r} made an illegal move in seat 1 of deal 'test:0': hand:9 to side:0 in turn "
    )


def test_a_bad_house_rule_is_named():
    assert "payoff must be a whole number from 5 to 30" in error(arena("easy", "hard", "--payoff", "99"))


@pytest.mark.parametrize(("send", "sign"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)], ids=["^C", "kill"])
def test_an_ended_arena_leaves_no_process_behind(send, sign):
    stubborn = shlex.join(["sh", "-c", "trap '' INT TERM; read view; sleep 600 & echo thinking >&2; wait"])
    command = [SPITE, "arena", stubborn, "easy", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        thinking = 0
        while thinking < 2:
            thinking += "thinking" in next(process.stderr)
        assert [child.name() for child in psutil.Process(process.pid).children(recursive=True)].count("sh") >= 2
        send(process.pid, sign)
        # Every worker, agent and agent's child holds this pipe, so it ends only when the last of them has.
        assert "Traceback" not in process.stderr.read()
    assert process.returncode != 0
