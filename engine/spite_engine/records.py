"""A finished game as plain JSON, and the check that such a record holds."""

from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

from .agents import STAND_IN
from .errors import BadRecord, IllegalMove, Malformed, quoted, whole
from .house_rules import Rules
from .moves import Move
from .proof import RecordedCpu, prove
from .results import winners
from .rules import abandon, call_time, deal, forfeit, play
from .shuffle import deal_hash
from .state import Forfeit, Forfeited, Game, Result
from .views import result_json

FORMAT = 2
"""The latest, which is the one that is written. Format 1 has the same fields for fewer house rules."""


def record(
    game: Game,
    *,
    game_id: str = "",
    players: Sequence[Mapping[str, object]] | None = None,
    stand_in_version: int | None = STAND_IN.version,
) -> dict[str, Any]:
    """Only of a finished game, since a record holds the seed.

    A game does not know who made a move, so the caller adds `"by": "clock"` or `"by": "stand_in"` to those that a
    person did not make. With more than two seats the record also has `forfeits` and `stand_in_version`.
    """
    if game.result is None:
        raise BadRecord("the game is not over")
    if players is None:
        players = [{"name": f"Seat {seat}", "cpu": None} for seat in range(game.rules.seats)]
    data = {
        "format": FORMAT,
        "id": game_id,
        "rules": game.rules.to_json(),
        "seed": game.seed,
        "deal_hash": deal_hash(game.seed),
        "players": [dict(player) for player in players],
        "moves": [move.to_json() for move in game.moves],
        "result": result_json(game),
    }
    if game.rules.seats > 2:
        data |= {"forfeits": [each._asdict() for each in game.forfeits], "stand_in_version": stand_in_version}
    return data


def verify(data: object) -> Game:
    """Replay a record from its seed and give the finished game, or raise `BadRecord` for the first fault.

    A CPU's or a stand-in's move must be the one that its level makes from that seat's view, if this release has that
    version.
    """
    if not isinstance(data, dict):
        raise BadRecord(f"a record must be a JSON object, not {quoted(data)}")
    if (version := _field(data, "format", int, "a number")) not in range(1, FORMAT + 1):
        raise BadRecord(f"the record has format {version}, and this release reads formats 1 to {FORMAT}")
    game = _dealt(data)

    players = _field(data, "players", list, "a list")
    if len(players) != game.rules.seats or not all(isinstance(player, dict) for player in players):
        raise BadRecord(f'"players" must list {game.rules.seats} players')
    cpus, stand_in = [RecordedCpu.of(player) for player in players], RecordedCpu.standing_in(data)
    moves = _field(data, "moves", list, "a list")
    forfeits = _forfeits(data, len(moves)) if game.rules.seats > 2 else []
    for number, entry in enumerate(moves, start=1):
        game = _after_forfeits(game, forfeits)
        try:
            move = Move.from_json(entry)
            after, _ = play(game, *move)
            prove(game, move, entry.get("by"), cpus[game.turn], stand_in)
        except (Malformed, IllegalMove, BadRecord) as error:
            raise BadRecord(f"move {number} (turn {game.turns}, seat {game.turn}): {error}") from None
        game = after
    return _ended(_after_forfeits(game, forfeits), _field(data, "result", dict, "an object"))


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


def _forfeits(data: dict[str, Any], moves: int) -> list[Forfeited]:
    found = []
    for entry in _field(data, "forfeits", list, "a list") if "forfeits" in data else []:
        seat, reason, move = (whole(entry.get(name)) if isinstance(entry, dict) else None for name in Forfeited._fields)
        if not (type(seat) is int and reason in get_args(Forfeit) and type(move) is int and 0 <= move <= moves):
            raise BadRecord(f'a forfeit must have a "seat", a "reason" and a "move" from 0 to {moves}: {quoted(entry)}')
        found.append(Forfeited(seat, cast(Forfeit, reason), move))
    return found


def _after_forfeits(game: Game, forfeits: list[Forfeited]) -> Game:
    """Those that came just now."""
    for seat, reason, move in forfeits:
        if move == len(game.moves):
            try:
                game = forfeit(game, seat, reason)
            except IllegalMove as error:
                raise BadRecord(f"the forfeit after move {move}: {error}") from None
    return game


def _ended(game: Game, claim: dict[str, Any]) -> Game:
    seats, winner, reason = range(game.rules.seats), whole(claim.get("winner")), claim.get("reason")
    if not (winner is None or (type(winner) is int and winner in seats)):
        raise BadRecord(f"the result's winner must be {', '.join(map(str, seats))} or null, not {quoted(winner)}")
    if game.result is None and reason == "time":
        game = call_time(game)
    if game.result is None:
        if winner is None and reason == "abandon":
            game = abandon(game)
        elif winner is not None and reason in get_args(Forfeit) and len(seats) == 2:
            game = forfeit(game, 1 - winner, claim["reason"])
        else:
            raise BadRecord(f"the result says {_told(winner, reason)}, but after the last move the game is not over")
    elif game.result != Result(winner, claim.get("reason", "")):
        raise BadRecord(f"the result says {_told(winner, reason)}, but the moves give {_told(*game.result)}")
    if len(seats) > 2 and (said := claim.get("winners")) != (won := list(winners(game))):
        raise BadRecord(f"the result's winners are {quoted(said)}, but the moves give {won}")
    return game


def _told(winner: int | None, reason: object) -> str:
    return f"{'a draw' if winner is None else f'a win for seat {winner}'} by {quoted(reason)}"
