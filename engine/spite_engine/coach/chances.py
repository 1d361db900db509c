"""The chance to win. The network learned its odds in its own games, so they are corrected for games at large."""

from math import exp

SLOPE, OFFSET = 1.12, -0.40
"""Fitted by `python -m spite_training.calibration --seed fit`."""


def chance(log_odds: float) -> float:
    """From 0 to 1."""
    return 1 / (1 + exp(-(SLOPE * log_odds + OFFSET)))
