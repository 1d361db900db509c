"""The facts of a review, grouped into the few habits that a player can work on."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from .facts import FactKind

Habit: TypeAlias = Literal["missing", "helping", "wilds", "holding", "stacking", "spending", "stock"]

_FACTS: Mapping[Habit, tuple[FactKind, ...]] = {
    "missing": ("wins", "wins_on_stock", "pays_off", "reaches_payoff"),
    "helping": ("blocks", "leaves_fit", "leaves_run", "leaves_near", "leaves_empty", "feeds_side_pile"),
    "wilds": ("spends_wild", "covers_wild", "discards_wild"),
    "holding": ("plays_out_hand", "draws_more", "frees_side_pile"),
    "stacking": ("buries", "leaves_gap", "discards_spare"),
    "spending": ("comes_nearer", "keeps_needed", "spends_fewer", "keeps_choice", "holds_needed"),
    "stock": ("runs_stock_out",),
}
HABITS: Mapping[FactKind, Habit] = {fact: habit for habit, facts in _FACTS.items() for fact in facts}
"""It lacks `scores_better`, which gives no reason."""
