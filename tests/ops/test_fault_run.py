import os
import shutil
from pathlib import Path

import pytest

import spite_server
from ops.fault_run import fault_run

# Once in each game. To lose a join or a winning move would leave someone waiting, and the checker would never run.
LOSE_THE_SECOND_MOVE = "if change:find('.move.,') and redis.call('HINCRBY', 'moves', id, 1) == 2 then return 1 end"


@pytest.mark.timeout(600)
def test_nothing_is_lost_in_a_short_fault_run(tmp_path):
    faults, history, problems = fault_run(tmp_path, seed="short", faults=20, moves=5000)
    assert problems == []
    assert history.resent > 0
    assert len(faults) >= 6


@pytest.mark.timeout(600)
def test_nothing_is_lost_in_planned_failovers(tmp_path):
    faults, _, problems = fault_run(tmp_path, seed="planned", faults=0, moves=1, failovers=2)
    assert (faults, problems) == ({"planned failover": 2}, [])


@pytest.mark.parametrize(
    ("file", "sound", "broken", "found"),
    [
        ("store/lua/commit.lua", "  append(", f"  {LOSE_THE_SECOND_MOVE}\n  append(", "is lost"),
        ("rooms/booking.py", "seats, gain)", "seats, gain + 1)", "is not that of their games"),
    ],
    ids=["a commit that sometimes stores nothing", "a score that does not follow from its games"],
)
def test_the_checker_finds(tmp_path, file, sound, broken, found):
    copy = shutil.copytree(Path(spite_server.__file__).parent, tmp_path / "broken" / "spite_server")
    assert sound in (copy / file).read_text()
    (copy / file).write_text((copy / file).read_text().replace(sound, broken))
    path = os.pathsep.join(filter(None, [str(copy.parent), os.environ.get("PYTHONPATH")]))
    problems = fault_run(tmp_path, seed="broken", faults=0, moves=1, PYTHONPATH=path).problems
    assert any(found in problem for problem in problems), problems
