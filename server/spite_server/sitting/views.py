"""What a viewer is told of a sitting: the engine's view of the cards, and who sits where."""

from spite_engine import deal_hash, view

from ..protocol.views import GameView, Named
from .people import Cpu, People, Person, Sitter
from .sitting import Sitting

FORMER_PLAYER: Named = {"name": "Former player", "cpu": None, "former": True}


def game_view(sitting: Sitting, seat: int | None, people: People) -> GameView:
    header, cards = sitting.header, view(sitting.shown, seat)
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


def named(sitter: Sitter | None, people: People) -> Named:
    match sitter:
        case Person(player_id):
            if not (player := people[player_id]):
                return FORMER_PLAYER
            return {"name": player.name, "cpu": None, "bot": True} if player.bot else {"name": player.name, "cpu": None}
        case Cpu(level):
            return {"name": "CPU", "cpu": level}
    return {"name": None, "cpu": None}
