"""A finished game as plain JSON, and the check that such a record holds."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from .errors import BadRecord, IllegalMove, Malformed, quoted, whole
from .house_rules import Rules
from .moves import Move
from .proof import RecordedCpu
from .rules import deal, forfeit, play
from .shuffle import deal_hash
from .state import SEATS, Forfeit, Game, Result
from .views import result_json

FORMAT = 1
_UNNAMED = ({"name": "Seat 0", "cpu": None}, {"name": "Seat 1", "cpu": None})


def record(game: Game, *, game_id: str = "", players: Sequence[Mapping[str, object]] = _UNNAMED) -> dict[str, Any]:
    """Only of a finished game, since a record holds the seed."""
    if game.result is None:
        raise BadRecord("the game is not over")
    return {
        "format": FORMAT,
        "id": game_id,
        "rules": game.rules.to_json(),
        "seed": game.seed,
        "deal_hash": deal_hash(game.seed),
        "players": [dict(player) for player in players],
        "moves": [move.to_json() for move in game.moves],
        "result": result_json(game.result),
    }


def verify(data: object) -> Game:
    """Replay a record from its seed and give the finished game, or raise `BadRecord` for the first fault.

    A CPU's move must be the one that its level makes from that seat's view, if this release has that version.
    """
    if not isinstance(data, dict):
        raise BadRecord(f"a record must be a JSON object, not {quoted(data)}")
    if (version := _field(data, "format", int, "a number")) != FORMAT:
        raise BadRecord(f"the record has format {version}, and this release reads format {FORMAT}")

    game = _dealt(data)
    players = _field(data, "players", list, "a list")
    if len(players) != len(SEATS) or not all(isinstance(player, dict) for player in players):
        raise BadRecord('"players" must list two players')
    cpus = [RecordedCpu.of(player) for player in players]
    for number, entry in enumerate(_field(data, "moves", list, "a list"), start=1):
        try:
            move = Move.from_json(entry)
            after, _ = play(game, *move)
            if cpu := cpus[game.turn]:
                cpu.check(game, move, entry.get("by"))
        except (Malformed, IllegalMove, BadRecord) as error:
            raise BadRecord(f"move {number} (turn {game.turns}, seat {game.turn}): {error}") from None
        game = after
    return _ended(game, _field(data, "result", dict, "an object"))


def _field(data: dict[str, Any], name: str, kind: type, wanted: str) -> Any:
    if name not in data:
        raise BadRecord(f'the record has no "{name}"')
    if type(value := whole(data[name])) is not kind:
        raise BadRecord(f'"{name}" must be {wanted}, not {quoted(data[name])}')
    return value


def _dealt(data: dict[str, Any]) -> Game:
    try:
        rules = Rules.from_json(
            {name: whole(value) for name, value in _field(data, "rules", dict, "an object").items()}
        )
        seed = _field(data, "seed", str, "text")
        true_hash = deal_hash(seed)
    except Malformed as error:
        raise BadRecord(str(error)) from None
    except UnicodeError:
        raise BadRecord('"seed" is not valid Unicode') from None
    if _field(data, "deal_hash", str, "text").strip().lower() != true_hash:
        raise BadRecord(f'"deal_hash" is not the SHA-256 of the seed, which is {true_hash}')
    return deal(seed, rules)


def _ended(game: Game, claim: dict[str, Any]) -> Game:
    winner, reason = whole(claim.get("winner")), claim.get("reason")
    if not (winner is None or (type(winner) is int and winner in SEATS)):
        raise BadRecord(f"the result's winner must be 0, 1 or null, not {quoted(winner)}")
    if game.result is None:
        if winner is None or reason not in get_args(Forfeit):
            raise BadRecord(f"the result says {_told(winner, reason)}, but after the last move the game is not over")
        return forfeit(game, 1 - winner, claim["reason"])
    if game.result != Result(winner, claim.get("reason", "")):
        raise BadRecord(f"the result says {_told(winner, reason)}, but the moves give {_told(*game.result)}")
    return game


def _told(winner: int | None, reason: object) -> str:
    return f"{'a draw' if winner is None else f'a win for seat {winner}'} by {quoted(reason)}"
