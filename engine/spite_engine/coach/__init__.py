"""Hints and reviews, from the expert's judgement of what one seat can see. docs/clients/coach.md describes them."""

from .hints import Hint, hint
from .reasons import REASONS
from .reviews import Judged, Review, judge_turn, review, turn_count

__all__ = ["REASONS", "Hint", "Judged", "Review", "hint", "judge_turn", "review", "turn_count"]
