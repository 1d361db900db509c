"""What one seat, or a spectator, may see of a game."""

from typing import NotRequired

from typing_extensions import TypedDict

from .cards import RUN, Card
from .house_rules import RulesJson
from .moves import split_place
from .results import winners
from .state import Game, Holding, Reason


class PayoffView(TypedDict):
    count: int
    top: Card | None


class PlayerView(TypedDict):
    payoff: PayoffView
    hand: list[Card] | None
    hand_count: int
    sides: list[list[Card]]


class ResultJson(TypedDict):
    winner: int | None
    reason: Reason
    winners: NotRequired[list[int]]
    """With more than two seats."""


class View(TypedDict):
    rules: RulesJson
    you: int | None
    turn: int
    turns: int
    stock: int
    can_undo: bool
    centre: list[list[Card]]
    players: list[PlayerView]
    result: ResultJson | None


class AgentView(View):
    centre_before: list[int]


def view(game: Game, seat: int | None = None) -> View:
    """Plain JSON, built from a list of what may be seen, so that whatever a game gains later starts out hidden."""
    return {
        "rules": game.rules.to_json(),
        "you": seat,
        "turn": game.turn,
        "turns": game.turns,
        "stock": len(game.stock),
        "can_undo": seat == game.turn and game.undone is not None,
        "centre": [list(pile) for pile in game.centre],
        "players": [_player_view(player, own=i == seat) for i, player in enumerate(game.players)],
        "result": result_json(game),
    }


def agent_view(game: Game) -> AgentView:
    """All that a CPU is handed: the mover's view, and the heights of the centre piles when this turn began."""
    heights = [len(pile) for pile in game.centre]
    for move in reversed(game.moves):
        kind, pile = split_place(move.target)
        if kind != "centre":
            break
        heights[pile] = (heights[pile] - 1) % len(RUN)
    return {**view(game, game.turn), "centre_before": heights}


def result_json(game: Game) -> ResultJson | None:
    if game.result is None:
        return None
    result: ResultJson = {"winner": game.result.winner, "reason": game.result.reason}
    if game.rules.seats > 2:
        result["winners"] = list(winners(game))
    return result


def _player_view(player: Holding, own: bool) -> PlayerView:
    return {
        "payoff": {"count": len(player.payoff), "top": player.payoff[-1] if player.payoff else None},
        "hand": list(player.hand) if own else None,
        "hand_count": len(player.hand),
        "sides": [list(pile) for pile in player.sides],
    }
