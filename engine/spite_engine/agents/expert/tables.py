"""The kinds of table. The expert has a network for each."""

from typing import NamedTuple

from ...house_rules import Rules
from . import all_features, features


class Table(NamedTuple):
    file: str
    features: int
    """How many its network knows."""
    setting: int
    position: int
    """How many of them describe a setting, and a position."""


TABLES = {
    "two": Table("weights.npz", features.FEATURES, features.SETTING, features.POSITION),
    "alone": Table("weights-alone.npz", all_features.FEATURES, all_features.SETTING, all_features.POSITION),
    "partners": Table(
        "weights-partners.npz",
        all_features.FEATURES,
        all_features.SETTING + features.PARTNERS_SETTING,
        all_features.POSITION + features.PARTNERS_POSITION,
    ),
}


def table_of(rules: Rules) -> Table:
    return TABLES["partners" if rules.partners else "two" if rules.seats == 2 else "alone"]
