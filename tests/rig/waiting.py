"""Waiting for a condition, never for a number of seconds."""

import itertools
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

PATIENCE = 30

_PORTS = itertools.count(10_000 + 2000 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:]) + os.getpid() % 4 * 500)


def until(condition, patience=PATIENCE):
    """Gives the condition's first true value."""
    give_up = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < give_up, f"still not so after {patience} s"
        time.sleep(0.02)
    return value


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def free_port():
    """Below the range that the system hands out, so that no client takes it while its server restarts."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", next(_PORTS)))
            return probe.getsockname()[1]
