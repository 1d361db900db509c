import json
import re

import pytest
from click.testing import CliRunner

from rig.nodes import spite
from rig.random_games import random_game
from spite_engine import LEVELS, STAND_IN, Rules, abandon, deal, forfeit, record, winners
from spite_engine.arena import play_out
from spite_server.cli import main

RECORD = record(random_game("vérifié", Rules(payoff=5))[-1])
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", "\r\n")


def run(tmp_path, content):
    (tmp_path / "record.json").write_bytes(content)
    return CliRunner().invoke(main, ["verify", str(tmp_path / "record.json")], catch_exceptions=False)


def test_the_command_exits_0_for_a_record_that_holds_and_1_for_one_that_does_not():
    good = spite("verify", "-", stdin=json.dumps(RECORD))
    bad = spite("verify", "-", stdin=json.dumps(RECORD | {"seed": "another"}))
    assert (good.returncode, bad.returncode) == (0, 1)
    assert f"holds: {len(RECORD['moves'])} moves" in good.stdout
    assert "deal_hash" in bad.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_is_read_as_editors_save_it(tmp_path, encoding):
    assert run(tmp_path, TEXT.encode(encoding)).exit_code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "the file is empty"),
        (TEXT.encode()[:200], "not JSON: .* at line"),
        (TEXT.encode("cp1252"), "save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "number too long"),
        (b" " * 5_000_000, "too large"),
        (b'{"error": {"code": "not_over"}}', 'no "format"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_its_cause(tmp_path, content, cause):
    done = run(tmp_path, content)
    assert done.exit_code == 1
    assert re.search(cause, done.output)


def test_a_missing_file_is_named(tmp_path):
    done = CliRunner().invoke(main, ["verify", str(tmp_path / "none.json")])
    assert (done.exit_code, "none.json: No such file" in done.output) == (1, True)


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ({"cpu": "medium", "cpu_version": 1}, "every move is the one that medium (version 1) makes"),
        ({"cpu": "hard", "cpu_version": 99}, "not worked out again: this release has version 1 of hard, not 99"),
        ({"cpu": "hard", "cpu_version": None}, "not worked out again: the record names no version of hard"),
        ({"cpu": "oracle\n", "cpu_version": 1}, "not worked out again: this release has no level 'oracle'"),
    ],
)
def test_it_says_of_each_cpu_seat_whether_its_moves_were_worked_out_again(tmp_path, claim, said):
    game = play_out(deal("two CPUs", Rules(payoff=5)), [LEVELS["easy"].choose, LEVELS["medium"].choose])
    done = run(tmp_path, json.dumps(record(game, players=[{"cpu": "easy", "cpu_version": 1}, claim])).encode())
    _, first, second = done.output.splitlines()
    assert done.exit_code == 0
    assert first.startswith("Seat 0: every move is the one that easy")
    assert second.startswith("Seat 1: ")
    assert said in second


def test_whole_numbers_may_be_saved_with_a_decimal_point(tmp_path):
    game = play_out(deal("floats", Rules(payoff=5)), [LEVELS["easy"].choose] * 2)
    plain = json.dumps(record(game, players=[{"name": "CPU", "cpu": "easy", "cpu_version": 1}] * 2))
    pointed = json.dumps(json.loads(plain, parse_int=float))
    assert '"format": 2.0' in pointed
    assert run(tmp_path, pointed.encode()).output == run(tmp_path, plain.encode()).output
    assert run(tmp_path, plain.replace('"format": 2', '"format": 2.5').encode()).exit_code == 1


def test_it_tells_of_partners_who_won_a_forfeit_and_the_stand_in(tmp_path):
    start = deal("stood in", Rules(seats=4, partners=True, payoff=5))
    first, second = winners(play_out(start, [STAND_IN.choose] * 4))

    def told(*left):
        game = start
        for seat in left:
            game = forfeit(game, seat, "timeout")
        data = record(play_out(game, [STAND_IN.choose] * 4))
        data["moves"] = [move | {"by": "stand_in"} for move in data["moves"]]
        return run(tmp_path, json.dumps(data).encode()).output

    assert f"seats {first} and {second} won by playing the last" in told()
    assert re.search(
        rf"seat {second} won by .*\nSeat {first} ran out of time after move 0.\nThe stand-in .* medium \(version 1\)",
        told(first),
    )
    assert "won on the pay-off cards left" in told(first, second)


def test_an_abandoned_game_has_no_winner(tmp_path):
    data = record(abandon(deal("left", Rules(seats=3))))
    assert "abandoned with no winner" in run(tmp_path, json.dumps(data).encode()).output
