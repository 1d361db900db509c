"""The trainer's copy of the game, the search and `hard`, against the engine's own. Most run uncompiled."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from rig.positions import holding, position
from rig.random_games import random_game
from rig.rule_cases import CASES
from spite_engine import LEVELS, Rules, agent_view, legal_moves, play
from spite_engine.agents import hard
from spite_engine.agents.endings import stakes
from spite_engine.agents.expert import all_features, evaluation, evaluator, network
from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.plans import Plan
from spite_engine.agents.expert.tables import table_of
from spite_engine.agents.observation import Observation
from spite_engine.agents.search import lines
from spite_engine.cards import RANKS
from spite_engine.moves import split_place
from spite_training import game as g
from spite_training import opponent, policy, search
from spite_training.compiling import compiled
from spite_training.learning import unrounded

HOUSE_RULES = [
    Rules(),
    Rules(payoff=5, wild_barred=("2",)),
    Rules(payoff=26, centre_piles=4, jokers=True, wild_barred=("A", "7"), stock_out="fewest"),
    Rules(seats=3, payoff=6, forced=("A", "2"), stock_out="fewest"),
    Rules(seats=5, payoff=5, head_start=(0, 3, 0, 0, 4)),
    Rules(seats=6, partners=True, payoff=5, head_start=(2, 2, 2, 2, 2, 3)),
    Rules(seats=4, partners=True, payoff=5, forced=("A",), centre_piles=4, packs=3, jokers=True),
    Rules(seats=4, payoff=5),
]
ROWS = np.zeros((search.ROWS, search.WIDTH), np.int64)


@cache
def games():
    return [random_game(f"copy {i}", rules) for rules in HOUSE_RULES for i in range(2 if rules.seats == 2 else 1)]


def moments(every):
    return [game for whole in games() for game in whole[:-1:every]]


def ranks(pile):
    return [RANKS.index(card[0].replace("X", "K")) for card in pile]


def copied(game, stock_reversed=False):
    rules, array = game.rules, np.zeros(g.SHAPE, np.int64)
    players = [*game.players, *[holding("", "")] * (6 - rules.seats)]
    piles = [each.payoff for each in players] + [each.hand for each in players]
    piles += [*(pile for each in players for pile in each.sides), *game.centre, *[()] * (4 - rules.centre_piles)]
    for row, pile in enumerate([*piles, game.stock[::-1] if stock_reversed else game.stock]):
        array[row, : len(pile) + 1] = len(pile), *ranks(pile)
    result = g.PLAYING if not game.result else g.DRAWN if game.result.winner is None else game.result.winner
    barred, forced = (sum(1 << rank for rank in ranks(each)) for each in (rules.wild_barred, rules.forced))
    house = [rules.seats, len(rules.teams), rules.centre_piles, rules.packs, rules.packs * (6 if rules.jokers else 4)]
    house += [barred, forced, rules.stock_out == "fewest"]
    state = [game.turn, game.turns, result, *house, False, 1, *agent_view(game)["centre_before"]]
    array[g.STATE, : len(state)] = state
    return array


def contents(array, reshuffled=False):
    """A hand and the stock have no order. After a reshuffle, only the number of cards drawn is certain."""
    piles = [row[1 : row[0] + 1] for row in array[: g.STATE].tolist()]
    loose = [sorted(piles.pop(row)) for row in (g.STOCK, *reversed(range(g.HAND, g.SIDES)))]
    if reshuffled:
        loose = [sorted(rank for pile in loose for rank in pile), list(map(len, loose))]
    return piles, loose, array[g.STATE, : g.LUCK].tolist(), array[g.STATE, g.BEFORE :].tolist()


def looked_at(game):
    facts = np.zeros(p.FACTS, np.int64)
    g.look(copied(game), ROWS[0], facts)
    return Observation.of(agent_view(game)), facts


def test_every_move_has_the_same_outcome():
    steps = [pair for whole in games() for pair in pairwise(whole)]
    steps += [(game, play(game, *move)[0]) for game, *_ in CASES.values() for move in legal_moves(game)]
    steps += [(game, play(game, "hand:0", "side:0")[0]) for game in [position(turns=500)]]
    for before, after in steps:
        (source, i), (target, j), seat = *map(split_place, after.moves[-1]), before.turn
        array = copied(before, stock_reversed=after.turn % 2)
        owner, source = before.rules.partner(seat) if "partner" in source else seat, source.removeprefix("partner_")
        row = {"payoff": g.PAYOFF + owner, "hand": g.HAND + owner, "side": g.SIDES + 4 * owner + i}[source]
        rank = array[row, i + 1] if source == "hand" else g.top(array, row)
        g.move(array, row, rank, j + (g.CENTRE if target == "centre" else g.SIDES + 4 * seat))
        reshuffled = after.recycles > before.recycles and len(before.players[seat].hand) == 1
        assert contents(array, reshuffled) == contents(copied(after), reshuffled)
    assert {after.result.reason for _, after in steps if after.result} == {"payoff", "stock"}


def test_a_deal_has_the_same_cards_in_piles_of_the_same_sizes():
    ours, theirs = g.deal(g.PackedRules(4, 2, 5, 4, 3, 1, 0, 1, 0), False), copied(games()[-2][0])
    assert ours[: g.STATE, 0].tolist() == theirs[: g.STATE, 0].tolist()
    cards = [sorted(rank for row in each[: g.STATE] for rank in row[1 : row[0] + 1]) for each in (ours, theirs)]
    assert cards[0] == cards[1]


@pytest.mark.parametrize("budget", [1, 5, 60])
def test_the_mover_sees_the_same_facts_and_finds_the_same_lines_at_the_same_stakes(budget):
    for game in [*moments(every=15), *(case.game for case in CASES.values())]:
        seen, facts = looked_at(game)
        assert facts.tolist() == evaluation.facts(seen).tolist()
        found = [
            (ROWS[i, : p.COLUMNS].tolist(), search.stakes(ROWS[i], facts)) for i in search.lines(ROWS, facts, budget)
        ]
        assert found == [(evaluation.row(seen, Plan(line)), stakes(seen, line)) for line in lines(seen, budget)]


def test_the_training_opponent_makes_the_moves_of_a_hard_that_watches_only_the_next_team(monkeypatch):
    monkeypatch.setattr(hard, "WATCHED", {1: (100,), 2: (100, 0), 3: (100, 0, 0), 4: (100, 0, 0, 0)})
    for game in moments(every=15):
        seen, facts = looked_at(game)
        end, way = opponent.choose(ROWS, facts, False)
        step = seen.step(LEVELS["hard"].choose(agent_view(game)))
        while ROWS[end, search.LENGTH] > 1:
            end = ROWS[end, search.PARENT]
        ours = (ROWS[end, search.RANK], ROWS[end, search.HEIGHT]) if ROWS[end, search.LENGTH] else divmod(way, 4)
        assert ours == step[-2:]


def test_the_plain_training_opponent_keeps_a_king_that_hard_spends_on_a_new_hand():
    _, facts = looked_at(position(hand="K", payoff="9 9", their_payoff="8 8", sides=["5"] * 4))
    assert [ROWS[opponent.choose(ROWS, facts, plain)[0], search.LENGTH] for plain in (False, True)] == [1, 0]


def test_following_a_line_reaches_its_position():
    for game in moments(every=40):
        if Observation.of(agent_view(game)).ours.cards_left == 1:  # a win stops before the pile is cleared away
            continue
        array, (_, facts) = copied(game), looked_at(game)
        end = search.lines(ROWS, facts, hard.BUDGET)[-1]
        way = next((way for way in range(search.WAYS) if search.discard(ROWS[end], way, ROWS[-1])), 0)
        search.follow(array, ROWS, end, way)
        reached = ROWS[-1 if ROWS[end, p.STAGE] == p.TO_DISCARD else end]
        array[g.STATE, g.TURN] = game.turn
        g.look(array, ROWS[0], facts)
        assert ROWS[0, p.SIDES : p.PAID_SECOND].tolist() == reached[p.SIDES : p.PAID_SECOND].tolist()


def test_the_compiled_learner_scores_a_position_as_the_expert_does():
    weigh, floating = compiled(policy.weigh), cache(lambda table: unrounded(network.shipped(table)))
    for game in moments(every=15):
        table = table_of(game.rules)
        work = policy.new_workspace(floating(table), ROWS, table.position, table.setting)
        seen, work.facts[:] = looked_at(game)
        all_features.describe_setting(work.facts, work.outlook, work.setting)
        for plan, score, log_odds in evaluator(seen).rate([Plan(line) for line in lines(seen, 3)]):
            ours, _, our_log_odds = weigh(work, np.array(evaluation.row(seen, plan)))
            assert our_log_odds == pytest.approx(log_odds, abs=0.02)
            if abs(log_odds) < evaluation.CERTAIN:
                assert ours == pytest.approx(score / network.ONE / network.ODDS_PER_CARD, abs=0.02)
