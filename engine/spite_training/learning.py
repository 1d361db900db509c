"""The network in floating point, and how it learns: Adam, on batches of remembered positions."""

from typing import NamedTuple

import numpy as np

from spite_engine.agents.expert.network import LEAD, NARROW, ONE, WIDE, WIN, Network
from spite_engine.agents.expert.packing import Array

from .compiling import compilable, in_place

BATCH = 512
CONTRAST = 4.0
"""How much more a sample's difference counts than its two targets, whose luck it is largely free of."""
WIN_WEIGHT = 3.0
"""Of an error in the chance to win, beside one in the lead."""
DECAY = 0.02
"""Pulls weights towards zero, so that a rare feature does not keep its noise."""
_ZERO = np.float32(0)


class Samples(NamedTuple):
    """Each is a pair of positions: after a move, and after a rival to it."""

    features: Array
    targets: Array


def untrained(luck: np.random.Generator, features: int) -> Network:
    shapes_and_spreads = (((features, WIDE), 0.02), ((WIDE + 1, NARROW), 0.1), ((NARROW + 1, 2), 0.1))
    return Network(*(luck.normal(0, spread, shape).astype(np.float32) for shape, spread in shapes_and_spreads))


def widened(network: Network, features: int) -> Network:
    """With features that it does not know yet, and so ignores."""
    return network._replace(features=np.pad(network.features, ((0, features - len(network.features)), (0, 0))))


def blank(like: Network) -> Network:
    return Network(*map(np.zeros_like, like))


def rounded(network: Network) -> Network:
    return Network(*(np.rint(weights * ONE).astype(np.int16) for weights in network))


def unrounded(network: Network) -> Network:
    return Network(*((weights / ONE).astype(np.float32) for weights in network))


@in_place
def finish(network: Network, wide: Array, narrow: Array) -> tuple[float, float]:
    """From the first layer's sums to the two outputs."""
    middle, last = network.middle, network.last
    for j in range(NARROW):
        narrow[j] = middle[WIDE, j]
    # Four rows at a time, which saves three in four of the trips to memory.
    for i in range(0, WIDE, 4):
        a, b, c, d = max(wide[i], _ZERO), max(wide[i + 1], _ZERO), max(wide[i + 2], _ZERO), max(wide[i + 3], _ZERO)
        w, x, y, z = middle[i], middle[i + 1], middle[i + 2], middle[i + 3]
        for j in range(len(narrow)):
            narrow[j] += a * w[j] + b * x[j] + c * y[j] + d * z[j]
    lead, win = last[NARROW, LEAD], last[NARROW, WIN]
    for j in range(NARROW):
        lead += max(narrow[j], _ZERO) * last[j, LEAD]
        win += max(narrow[j], _ZERO) * last[j, WIN]
    return lead, win


@in_place
def add(total: Array, row: Array, times: np.float32) -> None:
    for i in range(len(total)):
        total[i] += times * row[i]


@in_place
def chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@compilable
def learn(
    network: Network, adam: tuple[Network, Network, Network], samples: Samples, order: Array, rate: float
) -> None:
    """`adam` holds the slopes of a batch, and their running mean and mean square."""
    slopes, means, squares = adam
    wide, narrow = np.empty((3, WIDE), np.float32), np.empty((3, NARROW), np.float32)
    errors = np.empty((2, 2), np.float32)
    for n, sample in enumerate(order):
        features, targets = samples.features[sample], samples.targets[sample]
        for i in range(2):
            lead, win = _forward(network, features[i], wide[i], narrow[i])
            errors[i, LEAD], errors[i, WIN] = lead - targets[i, LEAD], WIN_WEIGHT * (chance(win) - targets[i, WIN])
        for output in range(2):
            contrast = CONTRAST * (errors[0, output] - errors[1, output])
            errors[0, output] += contrast
            errors[1, output] -= contrast
        for i in range(2):
            _backward(network, slopes, features[i], errors[i], wide[i], narrow[i], wide[2], narrow[2])
        if (n + 1) % BATCH == 0:
            for layer in range(3):
                _step(network[layer].ravel(), slopes[layer].ravel(), means[layer].ravel(), squares[layer].ravel(), rate)


@in_place
def _forward(network: Network, features: Array, wide: Array, narrow: Array) -> tuple[float, float]:
    for i in range(WIDE):
        wide[i] = 0
    for feature in features:
        add(wide, network.features[feature], np.float32(1))
    return finish(network, wide, narrow)


@in_place
def _backward(
    network: Network,
    slopes: Network,
    features: Array,
    errors: Array,
    wide: Array,
    narrow: Array,
    wide_error: Array,
    narrow_error: Array,
) -> None:
    one, lead_error, win_error = np.float32(1), errors[LEAD], errors[WIN]
    for j in range(NARROW + 1):
        signal = max(narrow[j], _ZERO) if j < NARROW else one
        slopes.last[j, LEAD] += signal * lead_error
        slopes.last[j, WIN] += signal * win_error
    for j in range(NARROW):
        narrow_error[j] = (narrow[j] > 0) * (lead_error * network.last[j, LEAD] + win_error * network.last[j, WIN])
    add(slopes.middle[WIDE], narrow_error, one)
    for i in range(WIDE):
        error = _ZERO
        if wide[i] > 0:
            add(slopes.middle[i], narrow_error, wide[i])
            for j in range(NARROW):
                error += narrow_error[j] * network.middle[i, j]
        wide_error[i] = error
    for feature in features:
        add(slopes.features[feature], wide_error, one)


@in_place
def _step(weights: Array, slopes: Array, means: Array, squares: Array, rate: float) -> None:
    pace, kept, floor = np.float32(rate), np.float32(1 - rate * DECAY), np.float32(1e-6)
    for i in range(len(weights)):
        # The floor keeps an unused feature's numbers from fading into the subnormal range, which is very slow.
        slope = slopes[i] + floor
        means[i] += np.float32(0.1) * (slope - means[i])
        squares[i] += np.float32(0.002) * (slope * slope - squares[i])
        weights[i] = kept * weights[i] - pace * means[i] / (np.sqrt(squares[i]) + np.float32(0.3))
        slopes[i] = 0
