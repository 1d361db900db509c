"""The engine's rules and the CPU's search, on the cases that every copy of the rules must pass."""

from dataclasses import replace

import pytest

from rig.rule_cases import CASES, DEALS, GOES_ON
from spite_engine import Malformed, agent_view, deal, legal_moves, play
from spite_engine.agents.endings import DRAW, PAY_OFF, WIN, stakes
from spite_engine.agents.expert.plans import Plan
from spite_engine.agents.observation import Observation
from spite_engine.agents.search import forced_plays, lines, plays
from spite_engine.house_rules import HOUSE_RULES

every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def outcomes(game):
    """The plays and the discards, as a case writes them."""
    found = {"centre": {}, "side": {}}
    for move in legal_moves(game):
        result = play(game, *move)[0].result
        found[move.target.partition(":")[0]][" ".join(move)] = result.winner if result else GOES_ON
    (discards,) = set(found["side"].values()) or ["barred"]
    return found["centre"], discards


@every_case
def test_the_rules_allow_these_moves_with_these_results(case):
    assert outcomes(case.game) == (case.plays, case.discards)


@every_case
def test_the_search_finds_the_same_moves(case):
    seen = Observation.of(agent_view(case.game))
    found = {play for play, _ in plays(seen, seen.position)}
    assert found == {seen.step(move) for move in legal_moves(case.game) if move.target.startswith("centre")}
    assert bool(forced_plays(seen)) == (case.discards == "barred")


@every_case
def test_each_line_of_the_search_can_be_played_and_ends_as_it_expects(case):
    seen = Observation.of(agent_view(case.game))
    for line in lines(seen, budget=50):
        game = case.game
        for step in Plan(line).completions()[0].steps:
            game, _ = play(game, *Observation.of(agent_view(game)).move(step))
        worth = {0: WIN, None: DRAW}.get(game.result.winner, -WIN) if game.result else PAY_OFF * line.pays_off
        assert stakes(seen, line) == worth


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_every_house_rule_decides_a_case_or_changes_a_deal(rule):
    def without(rules):
        try:
            return replace(rules, **{rule.name: rule.default})
        except Malformed:
            return rules

    decides = any(outcomes(game._replace(rules=without(game.rules))) != outcomes(game) for game, *_ in CASES.values())
    deals = any(deal(game.seed, without(game.rules))._replace(rules=game.rules) != game for game in DEALS)
    assert decides or deals, "Add a case for it to tests/rig/rule_cases.py."
