"""The kinds of table. The expert has a network for each."""

from typing import NamedTuple

from ...house_rules import Rules
from . import features, further


class Table(NamedTuple):
    file: str
    features: int
    """How many its network knows."""
    setting: int
    position: int
    """How many of them describe a setting, and a position."""


TABLES = {
    "two": Table("weights.npz", features.FEATURES, features.SETTING, features.POSITION),
    "alone": Table("weights-alone.npz", further.FEATURES, further.SETTING, further.POSITION),
    "partners": Table(
        "weights-partners.npz",
        further.FEATURES,
        further.SETTING + features.PARTNERS_SETTING,
        further.POSITION + features.PARTNERS_POSITION,
    ),
}


def table_of(rules: Rules) -> Table:
    return TABLES["partners" if rules.partners else "two" if rules.seats == 2 else "alone"]
