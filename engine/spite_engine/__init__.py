"""Spite and Malice as a pure library: no I/O, no clock, and no randomness but the seed's.

The names below are its public face; docs/clients/engine.md describes them.
"""

from .agents import LEVELS, Level
from .errors import BadRecord, IllegalMove, Malformed
from .house_rules import Rules
from .moves import Event, Move
from .records import record, verify
from .rules import deal, forfeit, legal_moves, play, undo
from .shuffle import deal_hash
from .state import Game, Result
from .views import View, agent_view, view

__all__ = [
    "LEVELS",
    "BadRecord",
    "Event",
    "Game",
    "IllegalMove",
    "Level",
    "Malformed",
    "Move",
    "Result",
    "Rules",
    "View",
    "agent_view",
    "deal",
    "deal_hash",
    "forfeit",
    "legal_moves",
    "play",
    "record",
    "undo",
    "verify",
    "view",
]
