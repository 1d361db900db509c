import copy

import pytest

from rig.positions import holding, position
from spite_engine import LEVELS, Malformed, Rules, agent_view

VIEW = agent_view(position(centre=["A 2"], hand="3 K", sides=["9 8"], their_sides=["4"]))
PARTNERS_VIEW = agent_view(position(payoff="", others=[holding(sides=["A"])], rules=Rules(seats=4, partners=True)))
RUBBISH = [None, True, -1, 0, 10**30, 1.5, "", "ZZ", [], [[]], ["AS"] * 200, {}]


def paths(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def changed(path, value, view=VIEW):
    result = holder = copy.deepcopy(view)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return result


@pytest.mark.parametrize(("level", "view"), [*((level, VIEW) for level in LEVELS), ("hard", PARTNERS_VIEW)])
def test_rubbish_anywhere_in_a_view_gets_a_move_or_is_called_malformed(level, view):
    outcomes = set()
    for path in paths(view):
        for value in RUBBISH:
            try:
                outcomes.add(type(LEVELS[level].choose(changed(path, value, view))).__name__)
            except Malformed:
                outcomes.add("Malformed")
    assert outcomes == {"Move", "Malformed"}


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("players", 0, "hand"), ["3S"] * 6, '"hand" must hold 1 to 5 items, not 6'),
        (("players", 0, "hand"), None, '"hand" must be a list'),
        (("players", 1, "sides", 0, 0), "1S", "'1S' is not a card"),
        (("players", 1, "payoff", "top"), None, "the game is not in play"),
        (("centre", 0), ["KS"] * 12, "a centre pile must hold 0 to 11 items"),
        (("rules", "centre_piles"), 4, '"centre" must hold 4 items, not 3'),
        (("centre_before",), [0, 0], '"centre_before" must hold 3 items, not 2'),
        (("centre_before", 1), 12, '"centre_before" must hold heights from 0 to 11'),
        (("stock",), "many", '"stock" must be a whole number'),
    ],
)
def test_a_malformed_view_is_refused_with_the_cause(path, value, cause):
    with pytest.raises(Malformed, match=cause):
        LEVELS["easy"].choose(changed(path, value))
