"""`spite agent`: a CPU level behind the agent protocol, one view a line in and one move a line out."""

import json
import os
import sys
from functools import partial

import click

from spite_engine import LEVELS, Level, Malformed, Move

MAX_LINE = 1 << 20


@click.command()
@click.argument("level", type=click.Choice(list(LEVELS), case_sensitive=False))
def agent(level: str) -> None:
    """Answer views with a CPU level's moves.

    Reads one JSON view a line from standard input, and writes one JSON move a line.
    """
    for number, line in enumerate(iter(partial(sys.stdin.buffer.readline, MAX_LINE + 1), b""), start=1):
        try:
            if move := _answer(LEVELS[level], line):
                print(json.dumps(move.to_json()), flush=True)
        except Malformed as error:
            raise click.ClickException(f"line {number}: {error}") from None
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return


def _answer(level: Level, line: bytes) -> Move | None:
    if len(line) > MAX_LINE:
        raise Malformed(f"longer than {MAX_LINE:,} bytes, which no view is")
    try:
        text = line.decode("utf-8-sig").strip()
        return level.choose(json.loads(text)) if text else None
    except Malformed:
        raise
    except UnicodeError:
        raise Malformed("not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"not JSON ({error.msg}: column {error.colno})") from None
    except RecursionError:
        raise Malformed("nested too deeply to be a view") from None
    except ValueError:
        raise Malformed("holds a number too long to read") from None
