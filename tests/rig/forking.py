"""The `spite` command in a process that is forked from one which has imported the server already.

The tests start it some two hundred times, and most of a start is imports.
Those that are about starting run the real one.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
from functools import cache, partial
from pathlib import Path

from rig.waiting import until

_ONE_AT_A_TIME = threading.Lock()


class Forked:
    """As much of a `Popen` as the tests use."""

    def __init__(self, args, *, env, cwd, stdout, stderr, shift_file=None):
        files = [str(stdout), str(stderr)]
        self.pid = _ask(args=args, env=env, cwd=str(cwd), files=files, shift_file=shift_file and str(shift_file))
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout):
        until(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, sign):
        if self.poll() is None:
            os.kill(self.pid, sign)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent():
    from rig.nodes import environment

    variables = environment(PYTHONPATH=Path(__file__).parents[1])
    parent = subprocess.Popen(
        [sys.executable, __file__], env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(parent.communicate)
    return parent


def _ask(**question):
    with _ONE_AT_A_TIME:
        print(json.dumps(question), file=_parent().stdin, flush=True)
        return json.loads(_parent().stdout.readline())


def _answer_until_forked():
    """Returns only in a child, with what that was asked to run."""
    for question in map(json.loads, sys.stdin):
        if "poll" in question:
            ended, status = os.waitpid(question["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return question
        print(json.dumps(answer), flush=True)
    sys.exit()


def _run(args, env, cwd, files, shift_file):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, file in enumerate(files, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT), number)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main(args, prog_name="spite", obj=shift_file and partial(shifted_clock, Path(shift_file)))


if __name__ == "__main__":
    import spite_server.hosting.serving  # noqa: F401
    from rig.shifted import shifted_clock
    from spite_server.api.site.files import build
    from spite_server.cli import main

    for file in build().files.values():
        file.encode("br")
    gc.freeze()
    _run(**_answer_until_forked())
