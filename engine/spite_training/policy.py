"""The expert's choice of a line, with the network that is being learned."""

from typing import NamedTuple

import numpy as np

from spite_engine.agents.endings import PAY_OFF, WIN
from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.all_features import describe, describe_setting
from spite_engine.agents.expert.features import OUTLOOK
from spite_engine.agents.expert.network import NARROW, ODDS_PER_CARD, WIDE, Network
from spite_engine.agents.expert.packing import Array

from . import game as g
from . import search as s
from .compiling import compilable, in_place
from .learning import add, chance, finish

BUDGET, SHORTLIST, MARGIN = 80, 3, 0.2
"""A narrower search than the expert's, for more games in the time. A line further behind is not shortlisted."""


class Workspace(NamedTuple):
    """The network at work on one decision."""

    network: Network
    rows: Array
    facts: Array
    outlook: Array
    features: Array
    position: Array
    setting: Array
    """These two are the parts of `features`."""
    summed: Array
    """The features that `wide` holds the sum of. The next position shares most of them."""
    wide: Array
    narrow: Array


class Choice(NamedTuple):
    score: float
    end: int
    """The row that the line ends at."""
    way: int
    lead: float
    """Without the line's own pay-off card."""
    chance: float


@compilable
def new_workspace(network: Network, rows: Array, position: int, setting: int) -> Workspace:
    """For a table with so many features of a position and of its setting."""
    features, summed = np.zeros(position + setting, np.int16), np.zeros(position + setting, np.int16)
    wide, narrow = np.zeros(WIDE, np.float32), np.zeros(NARROW, np.float32)
    add(wide, network.features[0], np.float32(len(summed)))
    facts, outlook = np.zeros(p.FACTS, np.int64), np.zeros((OUTLOOK, 16), np.int64)
    return Workspace(
        network, rows, facts, outlook, features, features[:position], features[position:], summed, wide, narrow
    )


@compilable
def decide(work: Workspace, game: Array) -> tuple[Choice, list[int], Array]:
    """The best choice; and every line, with its score before the discard."""
    g.look(game, work.rows[0], work.facts)
    describe_setting(work.facts, work.outlook, work.setting)
    found = s.lines(work.rows, work.facts, BUDGET)
    rough = np.zeros(len(found))
    for n in range(len(found) if len(found) > 1 else 0):
        rough[n] = weigh(work, work.rows[found[n]])[0]
    best, left, least = Choice(-4.0 * WIN, 0, 0, 0.0, 0.0), rough.copy(), rough.max() - MARGIN
    for _ in range(SHORTLIST):
        if left.max() >= least:
            choice = complete(work, found[s.take_best(left)], 0.0, -1)
            best = choice if choice.score > best.score else best
    return best, found, rough


@compilable
def complete(work: Workspace, end: int, noise: float, shunned: int) -> Choice:
    """A line with its best discard other than the one shunned. `noise` is the spread of an error in the scores."""
    line, after = work.rows[end], work.rows[-1]
    discards, best = line[p.STAGE] == p.TO_DISCARD, Choice(-4.0 * WIN, end, shunned, 0.0, 0.0)
    for way in range(s.WAYS if discards else 1):
        if not discards or (way != shunned and s.discard(line, way, after)):
            score, lead, win = weigh(work, after if discards else line)
            score += noise * np.random.standard_normal() if noise else 0.0
            if score > best.score:
                best = Choice(score, end, way, lead, chance(win))
    return best


@in_place
def weigh(work: Workspace, at: Array) -> tuple[float, float, float]:
    """A position's score, the lead that it will gain, and the log-odds of a win."""
    stakes = s.stakes(at, work.facts)
    if stakes not in (0, PAY_OFF):
        return float(stakes), 0.0, 20.0 if stakes == WIN else -20.0
    features, summed, wide, weights = work.features, work.summed, work.wide, work.network.features
    describe(at, work.facts, work.outlook, work.position)
    for slot in range(len(features)):
        if features[slot] != summed[slot]:
            new, old = weights[features[slot]], weights[summed[slot]]
            for i in range(len(wide)):
                wide[i] += new[i] - old[i]
            summed[slot] = features[slot]
    lead, win = finish(work.network, wide, work.narrow)
    return (stakes == PAY_OFF) + float(lead) + win / ODDS_PER_CARD, float(lead), float(win)
