"""What a viewer is told of a match: the engine's view of the cards, and who sits where."""

from collections.abc import Mapping
from typing import Any

from spite_engine import Game, deal_hash, state, view

from ..store.players import Player
from .changes import Cpu, Person, Sitter
from .sitting import Match

FORMER_PLAYER = {"name": "Former player", "cpu": None, "former": True}

People = Mapping[str, Player | None]
"""By id."""


def match_view(match: Match, seat: int | None, people: People) -> dict[str, Any]:
    header, cards = match.header, view(_shown(match), seat)
    return {
        "id": match.id,
        "status": match.status,
        "opponent": header.opponent,
        "seeded": header.seeded,
        "rated": header.rated and not match.void,
        "daily": header.day,
        "began": match.began if header.day else None,
        "turn_seconds": header.turn_seconds,
        "deadline": match.deadline,
        "missed": list(match.missed),
        "deal_hash": deal_hash(header.seed),
        **cards,
        "players": [sitter_view(who, people) | own for who, own in zip(match.seats, cards["players"], strict=True)],
    } | ({"void": True} if match.void else {})


def summary(match: Match, seat: int | None, people: People) -> dict[str, Any]:
    game = _shown(match)
    return {
        "id": match.id,
        "status": match.status,
        "opponent": match.header.opponent,
        "daily": match.header.day,
        "turn_seconds": match.header.turn_seconds,
        "you": seat,
        "turn": game.turn,
        "turns": game.turns,
        "players": [
            sitter_view(who, people) | {"payoff_left": len(player.payoff)}
            for who, player in zip(match.seats, game.players, strict=True)
        ],
    }


def sitter_view(sitter: Sitter | None, people: People) -> dict[str, Any]:
    match sitter:
        case Person(player_id):
            if not (player := people[player_id]):
                return FORMER_PLAYER
            return {"name": player.name, "cpu": None} | ({"bot": True} if player.bot else {})
        case Cpu(level):
            return {"name": "CPU", "cpu": level}
    return {"name": None, "cpu": None}


def _shown(match: Match) -> Game:
    """An empty table until both seats are taken: even who starts would tell a host whether to keep the deal."""
    game = match.game
    if match.started:
        return game
    return game._replace(players=(state.Holding((), ()),) * len(game.players), stock=(), turn=0)
