"""The `spite` command on a clock that a test can shift: `python shifted.py SHIFT_FILE serve ...`."""

import sys
import time
from functools import partial
from pathlib import Path

from spite_server.cli import main


def shifted_clock(shift_file):
    return time.time_ns() // 1_000_000 + int(shift_file.read_text())


if __name__ == "__main__":
    main(sys.argv[2:], obj=partial(shifted_clock, Path(sys.argv[1])))
