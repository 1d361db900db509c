import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rig.clients import Player, Visitor
from rig.nodes import spite
from spite_server.api.site import files

ROOT = Path(__file__).parents[1]


def test_the_wheel_serves_the_page_and_a_game_outside_the_checkout(tmp_path, start_node):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        entry_points = next(name for name in wheel.namelist() if name.endswith("entry_points.txt"))
        assert "spite = spite_server.cli:main" in wheel.read(entry_points).decode()

    # -S keeps the editable install out; the libraries are borrowed, so that nothing is downloaded.
    command = [sys.executable, "-S", "-c", "from spite_server.cli import main; main()"]
    node = start_node(command=command, PYTHONPATH=f"{tmp_path / 'installed'}:{sysconfig.get_path('purelib')}")

    player = Player(node)
    socket = player.socket(player.new_game(rules={"payoff": 5}))
    assert socket.play_out()
    build = socket.messages[0]["build"]
    assert f"/static/{build}/bundles/home.js" in Visitor(node).request("GET", "/").text
    assert build == files.build().name  # so every file of the page is in the wheel


def test_every_library_that_a_host_installs_is_locked_at_the_version_that_is_being_tested():
    lines = (ROOT / "deploy/constraints.txt").read_text().splitlines()
    locked = [Requirement(line) for line in lines if not line.startswith("#")]
    here = {canonicalize_name(each.name): each for each in locked if not each.marker or each.marker.evaluate()}
    wanted = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert {canonicalize_name(each.name) for each in wanted} <= here.keys()
    assert [name for name, each in here.items() if version(name) not in each.specifier] == []


def test_the_command_tells_the_version_that_heads_the_changelog():
    latest = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert spite("--version").stdout.split()[-1] == latest
