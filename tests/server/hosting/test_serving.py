import re
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from rig.clients import Pair, Player, Visitor, close_code, play_on
from rig.nodes import environment, is_running, spite
from rig.waiting import PATIENCE, until
from spite_server.store import keys

ROOT = Path(__file__).parents[3]


def one_line(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    (line,) = (done.stdout + done.stderr).strip().splitlines()
    return line


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_stop_ends_the_server_and_its_redis_cleanly(start_node, workers, sign):
    node = start_node(redis_url=None, options=["--workers", workers])
    player = Player(node)
    game = player.socket(player.new_game())
    game.my_turn()
    game.move("hand:0", "side:0")
    game.my_turn()
    family = node.family()

    assert node.stop(sign) == 0
    assert close_code(game.connection) == 1012
    until(lambda: not any(map(is_running, family)))
    assert node.output.endswith("Press Ctrl-C to stop.\n")


SIGNAL_IN_A_FINALIZER = """
import os, signal, sys, weakref
from spite_server.hosting import serving
from spite_server.cli import main

step, sign = getattr(serving, sys.argv[1]), getattr(signal, sys.argv[2])

def step_then_signal(*args):
    result = step(*args)
    weakref.finalize(set(), os.kill, os.getpid(), sign)
    return result

setattr(serving, sys.argv[1], step_then_signal)
main(["serve", "--port", "0", "--workers", sys.argv[3]])
"""


@pytest.mark.parametrize(
    ("step", "sign", "workers"),
    [("open_stores", "SIGTERM", "1"), ("_announce", "SIGINT", "1"), ("_announce", "SIGTERM", "2")],
)
def test_a_stop_is_not_lost_where_python_ignores_exceptions(own_redis_url, own_database_url, step, sign, workers):
    command = [sys.executable, "-c", SIGNAL_IN_A_FINALIZER, step, sign, workers]
    done = subprocess.run(
        command,
        env=environment(REDIS_URL=own_redis_url, DATABASE_URL=own_database_url),
        capture_output=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0
    assert (b"is ready" in done.stdout) == (step == "_announce")


def test_two_workers_serve_the_same_game_and_do_not_outlive_their_parent(start_node):
    node = start_node(options=["--workers", "2"])
    pair = Pair(node, rules={"payoff": 5})
    spectators = []

    def workers_with_sockets():
        spectators.append(Visitor(node).socket(pair.id))
        links = [[link for link in p.net_connections("tcp") if link.raddr] for p in node.family()[1:]]
        return sum(len(found) > 0 for found in links)

    until(lambda: workers_with_sockets() == 2)
    play_on(*pair.sockets)
    assert all(spectator.reach(pair.sockets[0].v)["result"] for spectator in spectators[-3:])

    family = node.family()
    node.kill()
    until(lambda: not any(map(is_running, family)))


def test_on_every_address_it_gives_one_for_a_phone_and_links_use_it(start_node):
    node = start_node(options=["--host", "0.0.0.0"])
    for_phone = re.search(r"On a phone on the same network: (http://\S+)", node.output)[1]
    assert for_phone.endswith(f":{node.port}")
    assert not re.search(r"//(127|0)\.", for_phone)
    assert for_phone in Visitor(node).request("GET", "/").text


def test_the_procfile_works_as_it_is(start_node):
    command = (ROOT / "Procfile").read_text().strip().removeprefix("web: ")
    path = f"{Path(sys.executable).parent}:{environment()['PATH']}"
    node = start_node(command=["sh", "-c", f"exec {command}"], PATH=path)
    assert Visitor(node).get("/healthz") == Visitor(node).get("/readyz") == {"ok": True}


def test_a_busy_port_is_one_line(node, tmp_path):
    assert f"Port {node.port} is already in use" in one_line(spite("serve", PORT=node.port, SPITE_DATA_DIR=tmp_path))


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL is not an address"),
        ({"REDIS_URL": "redis://127.0.0.1:port"}, "REDIS_URL is not an address"),
        ({"SPITE_DATA_DIR": __file__}, "Cannot use the data folder"),
        ({"PORT": "eighty"}, "PORT"),
    ],
)
def test_a_bad_setting_is_one_line(own_database_url, variables, cause):
    assert cause in one_line(spite("serve", **{"PORT": 0, "DATABASE_URL": own_database_url} | variables))


def test_an_unreachable_redis_is_one_line_without_its_password(own_database_url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        line = one_line(spite("serve", PORT=0, DATABASE_URL=own_database_url, REDIS_URL=f"redis://:hunter2@{address}"))
    assert f"Cannot use the Redis at {address}" in line
    assert "hunter2" not in line


def test_a_redis_that_is_too_old_is_one_line(redis_url, own_database_url):
    """A real Redis, behind a relay that rewrites its version."""

    def relay(listener):
        with listener.accept()[0] as client, socket.socket(socket.AF_UNIX) as redis:
            redis.connect(redis_url.removeprefix("unix://"))

            def answers():
                while data := redis.recv(65536):
                    client.sendall(re.sub(rb"redis_version:\d", b"redis_version:6", data))

            back = threading.Thread(target=answers)
            back.start()
            while data := client.recv(65536):
                redis.sendall(data)
            redis.shutdown(socket.SHUT_WR)
            back.join()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=[listener], daemon=True).start()
        line = one_line(
            spite(
                "serve",
                PORT=0,
                DATABASE_URL=own_database_url,
                REDIS_URL=f"redis://127.0.0.1:{listener.getsockname()[1]}",
            )
        )
    assert re.search(r"is version 6\.[\d.]+; 7 or later is needed", line)


def test_a_store_with_a_newer_format_is_refused(start_node):
    node = start_node()
    with node.redis() as redis:
        assert redis.set("spite:format", 99, get=True) == str(keys.FORMAT_NUMBER)
    assert "has format 99" in one_line(node.spite("serve"))


def test_on_windows_it_asks_for_a_redis_url(tmp_path):
    script = (
        "import sys, spite_server.hosting.serving, spite_server.cli as cli; sys.platform = 'win32'; cli.main(['serve'])"
    )
    variables = environment(PORT=0, SPITE_DATA_DIR=tmp_path)
    done = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True, timeout=60)
    assert "Set REDIS_URL" in one_line(done)
