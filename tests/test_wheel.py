import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from rig.clients import Player, Visitor
from spite_server.api.site import Site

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
    assert f"/static/{build}/app/main.js" in Visitor(node).request("GET", "/").text
    assert build == Site().build  # so every file of the page is in the wheel
