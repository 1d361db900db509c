import pytest

from spite_engine import Malformed, Rules


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"payoff": 4}, "payoff must be a whole number from 5 to 26, not 4"),
        ({"payoff": 27}, "payoff"),
        ({"payoff": "20"}, "payoff"),
        ({"payoff": 20.0}, "payoff"),
        ({"centre_piles": 5}, "centre_piles must be 3 or 4"),
        ({"jokers": 1}, "jokers must be true or false"),
        ({"wild_barred": "A"}, "wild_barred"),
        ({"wild_barred": ["Q"]}, "wild_barred"),
        ({"wild_barred": [["A"]]}, "wild_barred"),
        ({"stock_out": None}, "stock_out"),
        ({"pay_off": 10}, "no house rule 'pay_off'"),
        ([], "must be an object"),
    ],
)
def test_a_bad_rule_is_refused_by_name(data, cause):
    with pytest.raises(Malformed, match=cause):
        Rules.from_json(data)


def test_untidy_rules_equal_tidy_ones():
    untidy = Rules.from_json({"wild_barred": ["7", " a", "A"], "stock_out": "Fewest "})
    assert untidy == Rules(wild_barred=("A", "7"), stock_out="fewest") == Rules.from_json(untidy.to_json())
