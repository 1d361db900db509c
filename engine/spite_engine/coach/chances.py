"""The chance to win. The network learned its odds in its own games, so they are corrected for games at large."""

from math import exp

from ..agents.expert.plans import Rated
from ..house_rules import Rules

TRIVIAL = 2
"""Percentage points. A cost up to this is within the network's own error."""

CORRECTIONS = {
    (2, False): (1.12, -0.40),
    (3, False): (1.18, -0.72),
    (4, False): (0.96, -0.64),
    (4, True): (1.21, -0.82),
    (5, False): (1.10, -0.37),
    (6, False): (1.07, -0.57),
    (6, True): (1.03, -0.49),
}
"""By seats and partners: the slope and offset that `python -m spite_training.calibration --seed fit` gives there.

The fit is to 800 games at two seats and with two pairs, to 500 at three and four seats, and to 400 at five and six.
"""


def chance(log_odds: float, rules: Rules) -> float:
    """From 0 to 1."""
    slope, offset = CORRECTIONS[rules.seats, rules.partners]
    return 1 / (1 + exp(-(slope * log_odds + offset)))


def per_cent(rated: Rated, rules: Rules) -> int:
    return round(100 * chance(rated.log_odds, rules))


def cost(ideal: Rated, actual: Rated, rules: Rules) -> int:
    """In percentage points."""
    return round(100 * (chance(ideal.log_odds, rules) - chance(actual.log_odds, rules)))
