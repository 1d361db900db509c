"""Waiting for a condition, never for a number of seconds."""

import time
from concurrent.futures import ThreadPoolExecutor

PATIENCE = 30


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
