import re
import subprocess
import sys
from pathlib import Path

import pytest

from ops.servers import program
from rig.clients import Pair, play_on
from rig.nodes import environment

GUIDE = (Path(__file__).parents[2] / "docs/hosting/operating.md").read_text()


@pytest.mark.parametrize("package", ["redis-server", "valkey-server"])
def test_a_game_is_finished_after_a_backup_and_restore_by_the_guide(start_node, tmp_path, package):
    back_up, restore = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)[:2]
    path = f"{Path(program(package)).parent}:{Path(sys.executable).parent}:/usr/bin:/bin"

    def follow(commands, **variables):
        command = ["sh", "-ec", commands]
        return subprocess.check_output(command, cwd=tmp_path, env=environment(PATH=path, **variables), text=True)

    node = start_node(redis_url=None, PATH=path)
    pair = Pair(node, rules={"payoff": 10})
    play_on(*pair.sockets, until=lambda state: state["turns"] == 6)
    follow(back_up, SPITE_DATA_DIR=node.folder / "data")
    node.stop()

    folder = follow(restore + 'printf %s "$SPITE_DATA_DIR"')
    restored = start_node(redis_url=None, PATH=path, SPITE_DATA_DIR=folder)
    restored.stop()
    restored.start()  # what was restored survives a restart too
    sockets = [player.at(restored).socket(pair.id) for player in (pair.host, pair.guest)]
    assert [socket.state for socket in sockets] == [socket.state for socket in pair.sockets]
    play_on(*sockets)
    assert pair.host.at(restored).results(1)
