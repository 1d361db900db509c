"""What a viewer is told of a sitting: the engine's view of the cards, and who sits where."""

from spite_engine import Game, deal_hash, state, view

from ..protocol.views import GameView, Named, Summary
from .people import Cpu, People, Person, Sitter
from .sitting import Sitting

FORMER_PLAYER: Named = {"name": "Former player", "cpu": None, "former": True}


def game_view(sitting: Sitting, seat: int | None, people: People) -> GameView:
    header, cards = sitting.header, view(_shown(sitting), seat)
    whole: GameView = {
        "id": sitting.id,
        "status": sitting.status,
        "opponent": header.opponent,
        "seeded": header.seeded,
        "rated": sitting.kind.rated and sitting.counts,
        "daily": header.day,
        "began": sitting.began if header.day else None,
        "turn_seconds": header.turn_seconds,
        "deadline": sitting.deadline,
        "missed": list(sitting.missed),
        "deal_hash": deal_hash(header.seed),
        **cards,  # type: ignore[typeddict-item]  # mypy asks for the optional keys too
        "players": [{**named(who, people), **own} for who, own in zip(sitting.seats, cards["players"], strict=True)],
    }
    if sitting.void:
        whole["void"] = True
    return whole


def summary(sitting: Sitting, seat: int | None, people: People) -> Summary:
    header, game = sitting.header, _shown(sitting)
    seats = zip(sitting.seats, game.players, strict=True)
    return {
        "id": sitting.id,
        "status": sitting.status,
        "opponent": header.opponent,
        "daily": header.day,
        "turn_seconds": header.turn_seconds,
        "you": seat,
        "turn": game.turn,
        "turns": game.turns,
        "players": [{**named(who, people), "payoff_left": len(own.payoff)} for who, own in seats],
    }


def named(sitter: Sitter | None, people: People) -> Named:
    match sitter:
        case Person(player_id):
            if not (player := people[player_id]):
                return FORMER_PLAYER
            return {"name": player.name, "cpu": None, "bot": True} if player.bot else {"name": player.name, "cpu": None}
        case Cpu(level):
            return {"name": "CPU", "cpu": level}
    return {"name": None, "cpu": None}


def _shown(sitting: Sitting) -> Game:
    """An empty table until both seats are taken: even who starts would tell a host whether to keep the deal."""
    game = sitting.game
    if sitting.started:
        return game
    return game._replace(players=(state.Holding((), ()),) * len(game.players), stock=(), turn=0)
