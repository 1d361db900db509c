"""What the expert chooses between."""

from typing import NamedTuple

from ..position import Discard, Play, Position, after_discard, discards
from ..search import Line


class Plan(NamedTuple):
    """A line and its discard, up to the first card that is not yet seen."""

    line: Line
    discard: Discard | None = None

    @property
    def steps(self) -> tuple[Play | Discard, ...]:
        return (*self.line.plays, self.discard) if self.discard else self.line.plays

    @property
    def position(self) -> Position:
        return after_discard(self.line.position, self.discard) if self.discard else self.line.position

    @property
    def plays_out_hand(self) -> bool:
        return not self.line.position.hand

    @property
    def is_complete(self) -> bool:
        return bool(self.discard) or self.line.pays_off or self.plays_out_hand

    def completions(self) -> "list[Plan]":
        return [self] if self.is_complete else [Plan(self.line, discard) for discard in discards(self.position)]


class Rated(NamedTuple):
    plan: Plan
    score: int
    log_odds: float
    """Of a win, for the coach. No choice depends on it."""
