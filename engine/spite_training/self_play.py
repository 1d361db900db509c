"""Games of the learner against itself and `hard`, and the samples that it draws from them.

Luck dwarfs the difference between two fair moves. So each move is set beside a rival, which is played on a copy of the
game with the same hidden cards, as far as the learner's next decision. Most of the luck then cancels out.
"""

from typing import NamedTuple

import numpy as np

from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.all_features import describe
from spite_engine.agents.expert.network import LEAD, WIN, Network
from spite_engine.agents.expert.packing import Array

from . import game as g
from . import opponent
from . import search as s
from .compiling import compilable
from .learning import Samples
from .policy import Choice, Workspace, complete, decide, new_workspace
from .random_rules import TWO, pick_rules

LEAD_TRACE, WIN_TRACE = 0.6, 0.9
"""The λ of TD(λ): how much of a target comes from what happened later, and not from the next estimate."""
DISCOUNT = 0.97
"""Of the lead, for each turn."""
DRAW_COST = 1
"""In pay-off cards, to every player."""
AGAINST_HARD, BLIND = 0.7, 0.15
"""The shares of games against `hard`, and without `centre_before`.

At a larger table all are against `hard`: a rival is followed round every seat, too slow with the learner in each.
"""
PLAIN = 0.8
"""The share of those in which it has the plain style. What beats `hard` alone there does not carry over to others."""
OTHER_LINE, ANY_LINE, NOISE = 0.55, 0.15, 0.1
"""How often a rival is another line and not another discard; how often any line at all; how loosely it is picked."""
SHORTLISTING = 0.3
"""How often two lines also make a sample as they stand before the discard, which is how the shortlist sees them."""

# What is noted of a decision. The mover's lead in pay-off cards is counted after the line; the lead to come is not.
_SEAT, _AHEAD, _DISCOUNT, _LEAD, _CHANCE, _NOTES = range(6)
_EVERY_TEAM = -1


class _Lineup(NamedTuple):
    learner: int
    """The team that the learner plays."""
    plain: bool
    """The style of the others."""


@compilable
def play_games(
    network: Network, table: int, position: int, games: int, seed: int, samples: Samples
) -> tuple[int, int, float]:
    """Fills in samples. Gives their number, the games against `hard`, and the learner's share of those.

    `position` is how many of a sample's features describe the position.
    """
    np.random.seed(seed)
    rows, notes = np.empty((s.ROWS, s.WIDTH), np.int64), np.empty((len(samples.targets), _NOTES))
    count, sparred, points = 0, 0, 0.0
    for _ in range(games):
        game, first = g.deal(pick_rules(table), np.random.random() < BLIND), count
        work, teams = (
            new_workspace(network, rows, position, samples.features.shape[2] - position),
            game[g.STATE, g.TEAMS],
        )
        spars = table != TWO or np.random.random() < AGAINST_HARD
        learner = teams - 1 - np.random.randint(0, teams) if spars else _EVERY_TEAM
        lineup = _Lineup(learner, table != TWO and np.random.random() < PLAIN)
        while game[g.STATE, g.RESULT] == g.PLAYING and count + 2 <= len(notes):
            if _hard_to_move(game, lineup.learner):
                _play_on(work, game, lineup)
            else:
                count = _explore(work, game, lineup, samples, notes, count)
        if game[g.STATE, g.RESULT] == g.PLAYING:  # out of room
            return first, sparred, points
        for seat in range(game[g.STATE, g.SEATS]):
            _look_back(game, seat, notes[first:count], samples.targets[first:count])
        if spars:
            sparred += 1
            points += 1 / teams if game[g.STATE, g.RESULT] == g.DRAWN else _won(game, learner)
    return count, sparred, points


@compilable
def _hard_to_move(game: Array, learner: int) -> p.Numbers:
    return learner != _EVERY_TEAM and g.team(game, game[g.STATE, g.TURN]) != learner


@compilable
def _play_on(work: Workspace, game: Array, lineup: _Lineup) -> None:
    if _hard_to_move(game, lineup.learner):
        g.look(game, work.rows[0], work.facts)
        end, way = opponent.choose(work.rows, work.facts, lineup.plain)
    else:
        _, end, way, _, _ = decide(work, game)[0]
    s.follow(game, work.rows, end, way)


@compilable
def _explore(work: Workspace, game: Array, lineup: _Lineup, samples: Samples, notes: Array, count: int) -> int:
    """Make the best choice, and try out a rival. Gives the new number of samples."""
    seat, rows = game[g.STATE, g.TURN], work.rows
    best, found, rough = decide(work, game)
    rival = _rival(work, best, found, rough)
    discounts = np.ones(2)
    for i, choice in enumerate((best, rival)):
        if rows[choice.end, p.STAGE] == p.TO_DISCARD:
            s.discard(rows[choice.end], choice.way, rows[-1])
            discounts[i] = DISCOUNT
        else:
            s.copy(rows[choice.end], rows[-1])
        _remember(work, rows[-1], samples.features[count, i])

    shortlisting = rival.end != best.end and np.random.random() < SHORTLISTING
    if shortlisting:
        notes[count + 1, _SEAT] = -1
        for i, choice in enumerate((best, rival)):
            _remember(work, rows[choice.end], samples.features[count + 1, i])
            samples.targets[count + 1, i, LEAD], samples.targets[count + 1, i, WIN] = choice.lead, choice.chance

    other = game.copy()
    s.follow(game, rows, best.end, best.way)
    s.follow(other, rows, rival.end, rival.way)
    note, ahead = notes[count], _ahead(other, seat)
    note[_SEAT], note[_AHEAD], note[_DISCOUNT] = seat, _ahead(game, seat), discounts[0]
    note[_LEAD], note[_CHANCE] = best.lead, best.chance

    while other[g.STATE, g.RESULT] == g.PLAYING and other[g.STATE, g.TURN] != seat:
        _play_on(work, other, lineup)
    lead, win = _ahead(other, seat) - ahead, _won(other, seat)
    if other[g.STATE, g.RESULT] == g.PLAYING:
        then = decide(work, other)[0]
        lead, win = lead + (rows[then.end, p.STAGE] == p.PAID_OFF) + discounts[1] * then.lead, then.chance
    samples.targets[count, 1, LEAD], samples.targets[count, 1, WIN] = lead, win
    return count + 1 + shortlisting


@compilable
def _rival(work: Workspace, best: Choice, found: list[int], rough: Array) -> Choice:
    """Mostly a close one. But the coach needs to know what bad moves are worth, too."""
    rows, kind = work.rows, np.random.random()
    if kind < ANY_LINE:
        end = found[np.random.randint(0, len(found))]
        if rows[end, p.STAGE] == p.PAID_OFF and np.random.random() < 0.5:
            end = rows[end, s.PARENT]
    elif len(found) > 1 and (kind < OTHER_LINE or rows[best.end, p.STAGE] != p.TO_DISCARD):
        rough += NOISE * np.random.standard_normal(len(rough))
        end = found[s.take_best(rough)]
        end = found[s.take_best(rough)] if end == best.end else end
    else:
        end = best.end
    return complete(work, end, NOISE, best.way) if end == best.end else complete(work, end, 0.0, -1)


@compilable
def _remember(work: Workspace, at: Array, features: Array) -> None:
    s.copy(work.features, features)
    describe(at, work.facts, work.outlook, features[: len(work.position)])


@compilable
def _ahead(game: Array, seat: int) -> float:
    """Of the other teams, on average."""
    rivals, theirs = game[g.STATE, g.TEAMS] - 1, 0
    for k in range(rivals):
        theirs += g.cards_left(game, (seat + 1 + k) % game[g.STATE, g.SEATS])
    return float(theirs / rivals - g.cards_left(game, seat) - DRAW_COST * (game[g.STATE, g.RESULT] == g.DRAWN))


@compilable
def _won(game: Array, seat: int) -> float:
    return 1.0 if game[g.STATE, g.RESULT] == g.team(game, seat) else 0.0


@compilable
def _look_back(game: Array, seat: int, notes: Array, targets: Array) -> None:
    """Fill in the targets of one seat's decisions. A draw counts as no win, so the learner never plays for one."""
    ahead, next_lead, next_chance = _ahead(game, seat), 0.0, _won(game, seat)
    lead_surprise = win_surprise = 0.0
    for n in range(len(notes) - 1, -1, -1):
        note, target = notes[n], targets[n]
        if note[_SEAT] == seat:
            target[0, LEAD], target[0, WIN] = ahead - note[_AHEAD] + note[_DISCOUNT] * next_lead, next_chance
            # The rival was played no further, so it takes the same share of what followed.
            for i in range(2):
                target[i, LEAD] += LEAD_TRACE * note[_DISCOUNT] * lead_surprise
                target[i, WIN] += WIN_TRACE * win_surprise
            ahead, next_lead, next_chance = note[_AHEAD], note[_LEAD], note[_CHANCE]
            lead_surprise, win_surprise = target[0, LEAD] - next_lead, target[0, WIN] - next_chance
