"""Connections that say too little, and too many of them."""

import itertools
import socket
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest

from rig.clients import Pair, Player
from rig.nodes import SPITE
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.hosting.connections import REQUEST_WITHIN
from spite_server.hosting.sizing import cores_allowed, cpu_workers, memory_allowed


def limited_to(soft, hard):
    return ["bash", "-c", f'ulimit -Sn {soft} && ulimit -Hn {hard} && exec "$0" "$@"', SPITE]


def test_a_connection_that_does_not_finish_its_request_is_closed_and_a_socket_is_not(start_node):
    hasty = (
        "import spite_server.hosting.connections as c; c.REQUEST_WITHIN = 1; from spite_server.cli import main; main()"
    )
    node = start_node(command=[sys.executable, "-c", hasty], SPITE_PROXIES=1)
    pair, whole = Pair(node), b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    body = b"POST /api/%b HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    lines = [socket.create_connection(("127.0.0.1", node.port), 20) for _ in range(6)]
    for line, start in zip(
        lines, [whole, b"", whole[:20], whole + whole[:20], body % b"players", body % b"games"], strict=True
    ):
        line.sendall(start)
    for line in lines[1:]:
        with line, suppress(ConnectionResetError):
            while line.recv(1000):
                pass
    with lines[0] as kept:  # for the proxy, which may use it again minutes later
        kept.sendall(whole)
        with kept.makefile("rb") as answers:
            assert len(list(itertools.islice((line for line in answers if b"200 OK" in line), 2))) == 2
    assert pair.sockets[0].sync() == 1
    assert REQUEST_WITHIN < 30


def test_the_limit_on_open_files_is_raised_or_else_named_and_the_cpu_goes_on_moving(start_node):
    roomy = start_node(command=limited_to(256, 12_000))
    assert (roomy.family()[0].rlimit(psutil.RLIMIT_NOFILE)[0], "open files" in roomy.output) == (12_000, False)

    node = start_node(command=limited_to(256, 256))
    assert "can hold only 156 connections" in node.output
    player = Player(node)
    table = player.socket(player.new_game(seed=seed_with_hand("")))
    with ExitStack() as crowd:
        for _ in range(300):
            crowd.enter_context(socket.create_connection(("127.0.0.1", node.port)))
        until(lambda: "at its limit of open files" in node.output)
        table.move("hand:0", "side:0")
        assert table.my_turn()


@pytest.mark.parametrize(
    ("nodes", "cores", "megabytes", "workers"),
    [(2, 8, 512, 1), (1, 8, 512, 4), (1, 2, 24_000, 2), (4, 4, 8000, 1), (1, 0.5, 100, 1), (1, 8, 280, 2)],
)
def test_workers_are_sized_by_cores_and_memory(nodes, cores, megabytes, workers):
    assert cpu_workers(nodes, cores, megabytes * 2**20) == workers


@pytest.mark.parametrize("file", ["memory.max", "memory/memory.limit_in_bytes"])
def test_a_container_s_own_limits_count(tmp_path, file):
    (tmp_path / "memory").mkdir()
    (tmp_path / file).write_text("536870912\n")
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert (memory_allowed(tmp_path), cores_allowed(tmp_path)) == (512 * 2**20, 0.5)
    (tmp_path / file).write_text("max\n")
    assert memory_allowed(tmp_path) == psutil.virtual_memory().total
