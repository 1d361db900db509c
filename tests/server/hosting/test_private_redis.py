import json
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from rig.clients import Pair, Player, Visitor, keep_trying, play_on
from rig.nodes import is_running, spite
from rig.waiting import until
from spite_engine import LEVELS, Rules, deal, play, view
from spite_server.hosting import programs
from spite_server.hosting.private_redis import private_redis
from spite_server.runtime.errors import CannotStart


def test_after_kill_9_of_the_server_and_its_redis_the_game_goes_on_with_the_same_cards(start_node):
    games = [deal("reshuffled")]
    while not games[-1].recycles:
        games.append(play(games[-1], *LEVELS["easy"].choose(view(games[-1], games[-1].turn)))[0])
    node = start_node(redis_url=None)
    pair = Pair(node, seed="reshuffled", rules=Rules().to_json())
    play_on(*pair.sockets, until=lambda _: pair.sockets[0].v == len(games) - 1)  # one move short of the reshuffle
    acked = next(message for message in reversed(pair.sockets[0].messages) if "ack" in message)

    redis = node.private_redis()
    node.kill()
    redis.kill()
    node.start()

    sockets = pair.host.socket(pair.id), pair.guest.socket(pair.id)
    assert (sockets[0].v, sockets[0].state) == (pair.sockets[0].v, pair.sockets[0].state)
    assert sockets[0].move("hand:0", "side:0", id=acked["ack"])["v"] == acked["v"]
    game = games[-1]
    while game.turns < games[-1].turns + 4:
        game, _ = play(game, *LEVELS["easy"].choose(view(game, game.turn)))
    play_on(*sockets, until=lambda state: state["turns"] == game.turns)
    assert [socket.state["players"][i]["hand"] for i, socket in enumerate(sockets)] == [
        list(p.hand) for p in game.players
    ]


def test_a_redis_left_behind_by_a_killed_server_is_ended_and_its_data_kept(start_node):
    node = start_node(redis_url=None)
    player, orphan = Player(node), node.private_redis()
    node.kill()
    assert is_running(orphan)

    node.start()
    until(lambda: not is_running(orphan))
    assert player.get("/api/me")["id"] == player.id


def test_a_redis_that_dies_is_started_again_and_play_goes_on(start_node):
    node = start_node(redis_url=None)
    pair = Pair(node)
    mover = pair.sockets[pair.sockets[0].state["turn"]]
    node.private_redis().kill()

    keep_trying(mover, "hand:0", "side:0")
    assert Visitor(node).get(f"/api/games/{pair.id}")["v"] == 2


def test_a_data_folder_serves_one_server_at_a_time(tmp_path):
    with private_redis(tmp_path):
        done = spite("serve", PORT=0, SPITE_DATA_DIR=tmp_path)
    assert (done.returncode, "Another server is using the data folder" in done.stderr) == (1, True)


def test_a_copy_of_a_folder_in_use_leaves_the_original_running(tmp_path):
    with private_redis(tmp_path / "original") as url:
        shutil.copytree(tmp_path / "original", tmp_path / "copy")
        with private_redis(tmp_path / "copy"):
            assert Path(url.removeprefix("unix://")).exists()


def test_a_long_and_odd_folder_name_does_no_harm(tmp_path):
    folder = tmp_path / ("Michezo ya Zoë #1 " * 8)
    with private_redis(folder):
        assert (folder / "appendonlydir").is_dir()


def test_data_is_not_handed_to_a_program_that_cannot_read_it(tmp_path):
    note = {"path": "/gone/valkey-server", "family": "Valkey", "version": [99, 0, 0], "socket": "/gone/s/redis.sock"}
    (tmp_path / "server.json").write_text(json.dumps(note))
    with pytest.raises(CannotStart, match=r"written by Valkey 99\.0\.0"), private_redis(tmp_path):
        pass


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """One whose only Redis is too old."""
    real = programs.find_program()
    for variable in ("PATH", "HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    script(tmp_path / "redis-server", "echo Redis server v=6.2.14")
    return real


def test_without_a_program_every_way_out_is_given(tmp_path, bare_machine):
    script(tmp_path / "apt-get", "")
    with pytest.raises(CannotStart, match=r"(?s)apt-get install.*micromamba.*docker run.*REDIS_URL"):
        programs.find_program()


def test_with_micromamba_one_is_installed_once(tmp_path, bare_machine):
    install = f'/bin/mkdir -p "$5/bin"; /bin/ln -s {bare_machine.path} "$5/bin/valkey-server"'
    script(tmp_path / "micromamba", f'echo "$@" >> {tmp_path}/calls; {install}')

    assert programs.find_program() == programs.find_program()
    (call,) = (tmp_path / "calls").read_text().splitlines()
    assert call.endswith("--channel conda-forge valkey-server")


def test_on_a_full_disk_it_backs_off_and_names_the_cause(tmp_path, monkeypatch, caplog):
    with private_redis(tmp_path):
        # It dies, and then cannot read what it had half written.
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        next((tmp_path / "appendonlydir").glob("*.manifest")).write_text("cut sho")
        next(each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(tmp_path)).kill()
        until(lambda: len(caplog.messages) >= 3)
    pauses = [
        re.search(r"again in ([\d.]+) s: the disk that holds .* is full", line)[1] for line in caplog.messages[:3]
    ]
    assert pauses == ["0.5", "1", "2"]
