"""Child processes: they leave Ctrl-C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


def end_with_parent(tidy_up: Callable[[], object] = lambda: None) -> None:
    """Or a server that was killed outright would leave its port and memory taken. Does nothing outside a child."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            tidy_up()
            os._exit(1)

        threading.Thread(target=wait, daemon=True).start()


@contextmanager
def spawning_deaf_to_ctrl_c() -> Iterator[None]:
    """Children inherit the blocked signal. Their own handler would come too late for one that is still importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it unblocks the signal, so that must not happen below
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
