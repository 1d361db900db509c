"""The four sets of house rules that have a name."""

from typing import Any

from .errors import Malformed, quoted
from .house_rules import Rules

PRESETS = ("classic", "quick", "strict", "numbers")


def preset(name: str, seats: int = 2, partners: bool = False) -> Rules:
    if name not in PRESETS:
        raise Malformed(f"there is no preset {quoted(name)}; there are {', '.join(PRESETS)}")
    # Shorter pay-off piles keep a game at a larger table to about 50 turns.
    table: dict[str, Any] = {} if seats == 2 else {"payoff": 13, "centre_piles": 4}
    own: dict[str, dict[str, Any]] = {
        "classic": {},
        "quick": {"payoff": 10},
        "strict": {"forced": ("A", "2"), "wild_barred": ("A",), "centre_piles": 4},
        "numbers": {"packs": 4 if seats == 4 else 3, "jokers": True, "payoff": 30, "centre_piles": 4},
    }
    crowded: dict[str, Any] = {"packs": 4, "payoff": 10} if seats > 4 else {}
    return Rules(seats=seats, partners=partners, **table | own[name] | crowded)
