"""What the server tells the page of itself and of the rules, so that the page needs no copy of either."""

import json
from functools import cache
from itertools import product
from typing import Any

from spite_engine import LEVELS, PRESETS, Rules, preset
from spite_engine.house_rules import HOUSE_RULES
from spite_engine.results import WIN_POINTS

from ...node import NodeSettings
from ...players.leaving import UNSEEN_KEPT
from ...protocol.book_file import LARGEST_FILE
from ...protocol.requests import LONGEST_REPORT
from ...rooms.evenings import LONGEST_ROUND
from ...rooms.notes import LONGEST as LONGEST_NOTE
from ...runtime.clock import DAY
from ...runtime.languages import languages
from ...sitting.turn_clock import MISSES_TO_LOSE
from ...upkeep.backups import DAYS_KEPT, MONTHS_KEPT

_TABLES = {str(seats): (seats, False) for seats in range(2, 7)} | {"2+2": (4, True), "2+2+2": (6, True)}


@cache
def constants() -> dict[str, Any]:
    return {
        "levels": list(LEVELS),
        "rules": [
            {"name": rule.name, "default": rule.to_json(rule.default), "choices": list(rule.choices)}
            for rule in HOUSE_RULES
            if not rule.per_seat
        ],
        "presets": {
            table: {name: preset(name, *seats).to_json() for name in PRESETS} for table, seats in _TABLES.items()
        },
        "largest_payoffs": _largest_payoffs(),
        "win_points": WIN_POINTS,
        "misses_to_lose": MISSES_TO_LOSE,
        "longest_round": LONGEST_ROUND,
        "longest_note": LONGEST_NOTE,
        "longest_report": LONGEST_REPORT,
        "largest_book": LARGEST_FILE,
        "languages": {code: texts["language"] for code, texts in languages().items()},
    }


def keeping(settings: NodeSettings) -> dict[str, int]:
    """The blanks of the page about privacy. A game that is kept for good, and a backup that is not made, are 0."""
    return {
        "game_days": (settings.games_kept or 0) // DAY,
        "unseen_days": UNSEEN_KEPT // DAY,
        "backup_days": DAYS_KEPT if settings.backups else 0,
        "backup_months": MONTHS_KEPT,
    }


def _largest_payoffs() -> dict[str, int]:
    """By seats, packs and jokers."""
    choices = {rule.name: rule.choices for rule in HOUSE_RULES}
    return {
        f"{seats},{packs},{json.dumps(jokers)}": Rules(seats=seats, packs=packs, jokers=jokers, payoff=5).largest_payoff
        for seats, packs, jokers in product(choices["seats"], choices["packs"], choices["jokers"])
    }
