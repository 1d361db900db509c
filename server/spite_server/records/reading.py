"""From a record to the changes that the server would have stored, had it been there. It runs in a worker."""

from typing import Any, NamedTuple

import orjson

from spite_engine import BadRecord, Game, verify
from spite_engine.proof import RecordedCpu

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import LONGEST_SEED
from ..runtime.ids import digest
from ..sitting.changes import Effect, Forfeits, Moves
from ..sitting.people import Cpu


class Verified(NamedTuple):
    game: Game
    players: list[Cpu | str]
    """By seat, a CPU or a person's name."""
    effects: list[Effect]
    fingerprint: str
    """The same for two records of one game, however they were saved."""


def read_record(record: dict[str, Any]) -> Verified:
    try:
        if len(str(record.get("seed"))) > LONGEST_SEED:
            raise BadRecord(f"its seed has more than {LONGEST_SEED} characters")
        game = verify(record)
        players = [_player(each, seat) for seat, each in enumerate(record["players"])]
        effects = _effects(game, players, record)
    except BadRecord as error:
        raise Refusal(Code.BAD_REQUEST, f"record: {error}") from None
    played = game.seed, game.rules.to_json(), list(map(list, game.moves)), list(game.result or ())
    return Verified(game, players, effects, digest(orjson.dumps(played).decode()))


def _player(player: dict[str, Any], seat: int) -> Cpu | str:
    if not (cpu := RecordedCpu.of(player)):
        return name if isinstance(name := player.get("name"), str) else ""
    if not cpu.level:
        raise BadRecord(f"seat {seat} names a CPU, or a cpu_version, that this server cannot check")
    return Cpu(cpu.level.name, cpu.level.version)


def _effects(game: Game, players: list[Cpu | str], record: dict[str, Any]) -> list[Effect]:
    """The record must be one that a device could have made: nobody calls time there, and no CPU gives up."""
    assert game.result
    winner, reason = game.result
    forfeits = [(each.move, each.seat, each.reason) for each in game.forfeits]
    if reason not in ("payoff", "stock") and not forfeits:
        if winner is None or reason == "time":
            raise BadRecord("a game on a device ends by the cards, or when its people give up")
        forfeits = [(len(game.moves), 1 - winner, reason)]
    if all(isinstance(each, Cpu) for each in players):
        raise BadRecord("at least one seat must be a person's")
    if any(isinstance(players[seat], Cpu) for _, seat, _ in forfeits):
        raise BadRecord("it says that a CPU gave up, which none does")
    marks = [entry.get("by") for entry in record["moves"]]
    if "stand_in" in marks and not RecordedCpu.standing_in(record).level:
        raise BadRecord("its stand_in_version is not one that this server can check")
    effects: list[Effect] = [
        Moves(*move, by=by if by in ("clock", "stand_in") else None) for move, by in zip(game.moves, marks, strict=True)
    ]
    for move, seat, why in reversed(forfeits):
        effects.insert(move, Forfeits(why, seat))
    return effects
