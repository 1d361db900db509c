"""`spite verify`."""

import json
from typing import IO, Any

import click

from spite_engine import LEVELS, BadRecord, Game, winners
from spite_engine import verify as verify_record
from spite_engine.errors import quoted
from spite_engine.proof import RecordedCpu

LARGEST = 4 * 1024 * 1024
"""Bytes. The longest game there can be takes far less."""

_REASONS = {
    "payoff": "by playing the last pay-off card",
    "stock": "when the stock ran out",
    "resign": "by resignation",
    "timeout": "on time",
    "abandon": "when the other left",
}
_FORFEITS = {"resign": "resigned", "timeout": "ran out of time", "abandon": "left"}


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
def verify(file: str) -> None:
    """Replay a record from its seed, and say whether it holds. FILE may be - for standard input.

    Each move of a CPU or a stand-in is also worked out again, from nothing but what its seat could see.
    """
    try:
        with click.open_file(file, "rb") as stream:
            data = _read(stream)
        game = verify_record(data)
    except OSError as error:
        raise click.ClickException(f"cannot read {file}: {error.strerror}") from None
    except BadRecord as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The record holds: {len(game.moves)} moves in {game.turns} turns, and {_outcome(game)}.")
    for seat, player in enumerate(data["players"]):
        if cpu := RecordedCpu.of(player):
            click.echo(f"Seat {seat}: {_proof(cpu)}.")
    for seat, reason, move in game.forfeits:
        click.echo(f"Seat {seat} {_FORFEITS[reason]} after move {move}.")
    if stood_in := sum(move.get("by") == "stand_in" for move in data["moves"]):
        click.echo(f"The stand-in made {stood_in} of the moves: {_proof(RecordedCpu.standing_in(data))}.")


def _read(stream: IO[bytes]) -> Any:
    content = stream.read(LARGEST + 1)
    if len(content) > LARGEST:
        raise BadRecord(f"the file is over {LARGEST // 2**20} MiB, too large for a record")
    if not content.strip():
        raise BadRecord("the file is empty")
    try:
        return json.loads(content)  # given bytes, it tells UTF-8, 16 and 32 apart, with or without a BOM
    except json.JSONDecodeError as error:
        raise BadRecord(f"the file is not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError as error:
        raise BadRecord(f"the file is not Unicode text (see byte {error.start}): save it as UTF-8") from None
    except RecursionError:
        raise BadRecord("the file is nested too deeply for a record") from None
    except ValueError:
        raise BadRecord("the file holds a number too long for a record") from None


def _proof(cpu: RecordedCpu) -> str:
    if cpu.level:
        return f"every move is the one that {cpu.name} (version {cpu.version}) makes from that seat's view alone"
    if cpu.name not in LEVELS:
        cause = f"this release has no level {quoted(cpu.name)}"
    elif cpu.version is None:
        cause = f"the record names no version of {cpu.name}"
    else:
        cause = f"this release has version {LEVELS[cpu.name].version} of {cpu.name}, not {quoted(cpu.version)}"
    return f"the CPU's moves are legal, but were not worked out again: {cause}"


def _outcome(game: Game) -> str:
    assert game.result
    won, reason = winners(game), game.result.reason
    if reason == "abandon" and not won:
        return "it was abandoned with no winner"
    who = f"{'seats' if won[1:] else 'seat'} {' and '.join(map(str, won))} won" if won else "a draw"
    if reason == "payoff" and (not won or any(game.players[seat].payoff for seat in game.rules.team(won[0]))):
        return f"{who} on the pay-off cards left, when a stand-in played its last"
    return f"{who} {_REASONS[reason]}"
