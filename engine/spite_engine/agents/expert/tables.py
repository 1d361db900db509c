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


_ALONE = all_features.FEATURES, all_features.SETTING, all_features.POSITION
_IN_PAIRS = (
    all_features.FEATURES,
    all_features.SETTING + features.PARTNERS_SETTING,
    all_features.POSITION + features.PARTNERS_POSITION,
)
TABLES = {
    "two": Table("weights.npz", features.FEATURES, features.SETTING, features.POSITION),
    "alone": Table("weights-alone.npz", *_ALONE),
    "partners": Table("weights-partners.npz", *_IN_PAIRS),
    "crowd": Table("weights-crowd.npz", *_ALONE),
    "pairs": Table("weights-pairs.npz", *_IN_PAIRS),
}


def table_of(rules: Rules) -> Table:
    if rules.seats > 4:
        return TABLES["pairs" if rules.partners else "crowd"]
    return TABLES["partners" if rules.partners else "two" if rules.seats == 2 else "alone"]
