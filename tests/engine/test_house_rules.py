import pytest

from spite_engine import PRESETS, Malformed, Rules, deal, preset


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"payoff": 4}, "payoff must be a whole number from 5 to 30, not 4"),
        ({"payoff": 31, "packs": 4}, "payoff"),
        ({"payoff": 27}, "fewer than 42 cards in the stock: with 2 seats and 104 cards, payoff can be at most 26"),
        ({"seats": 4, "packs": 2, "payoff": 11}, "at most 10, not 11"),
        ({"seats": 7}, "seats must be a whole number from 2 to 6"),
        ({"seats": 5, "partners": True, "payoff": 10}, "partners need four seats or six"),
        ({"head_start": [4]}, "a number for each of the 2 seats"),
        ({"head_start": [0, 20]}, "at most 19"),
        ({"head_start": [0, -1]}, "head_start must be"),
        ({"head_start": 4}, "head_start must be"),
        ({"seats": 3, "partners": True}, "partners need four seats"),
        ({"packs": 0}, "packs must be 2, 3 or 4"),
        ({"forced": ["7"]}, "forced"),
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


def test_there_is_a_pack_for_each_seat_unless_the_rules_say_otherwise():
    assert Rules(seats=3) == Rules(seats=3, packs=3) != Rules(seats=3, packs=4)


def test_the_smallest_stock_may_be_dealt():
    assert len(deal("any", Rules(payoff=28, jokers=True)).stock) == 42


def test_a_rule_after_the_first_five_is_written_only_away_from_its_default():
    first_five = Rules().to_json()
    assert list(first_five) == ["payoff", "centre_piles", "jokers", "wild_barred", "stock_out"]
    assert Rules(seats=4, packs=4).to_json() == first_five | {"seats": 4}
    assert Rules(seats=3, packs=2, payoff=5, forced=("2",)).to_json().items() >= {"packs": 2, "forced": ["2"]}.items()


@pytest.mark.parametrize(
    ("name", "two", "four"),
    [
        ("classic", {}, {"payoff": 13}),
        ("quick", {"payoff": 10}, {}),
        ("strict", {"forced": ("A", "2"), "wild_barred": ("A",), "centre_piles": 4}, {"payoff": 13}),
        ("numbers", {"packs": 3, "jokers": True, "payoff": 30, "centre_piles": 4}, {"packs": 4}),
    ],
)
def test_a_preset_suits_its_table(name, two, four):
    assert preset(name) == Rules(**two)
    assert preset(name, 4, True) == Rules(**two | four | {"centre_piles": 4}, seats=4, partners=True)
    assert preset(name, 3).packs == 3


def test_an_unknown_preset_is_told_the_presets():
    with pytest.raises(Malformed, match=", ".join(PRESETS)):
        preset("lax")
