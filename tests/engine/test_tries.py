import pytest

from rig.positions import position
from rig.random_games import TABLES, random_game, with_hidden_cards_swapped
from spite_engine import IllegalMove, Move, Rules, deal, forfeit, legal_moves, play
from spite_engine.coach import judge_try
from spite_engine.coach.reviews import judge
from spite_engine.coach.segments import plies, turns_of
from spite_engine.coach.tries import compare

HOUSE = {"payoff": 5, "jokers": True, "wild_barred": ("7",), "forced": ("A",), "stock_out": "fewest"}


def line(*moves):
    return [Move(*move.split()) for move in moves]


def compared(game, played, tried):
    return compare(list(plies(game, line(*played))), line(*tried))


@pytest.mark.parametrize("table", TABLES)
def test_a_try_agrees_with_the_review_and_knows_no_unseen_card(table):
    game = random_game("try", Rules(**HOUSE | TABLES[table]))[-1]
    turn, mistake = next((turn, found) for turn in turns_of(game, 1) if (found := judge(turn)["mistake"]))
    better, played = (list(map(Move.from_json, mistake[name])) for name in ("better", "played"))
    again, coached = (judge_try(game, 1, mistake["move"], moves) for moves in (played, better))
    assert (again["verdict"], again["fact"], again["better"]) == ("as_played", mistake["fact"], mistake["better"])
    assert abs(again["chances"]["better"] - again["chances"]["tried"] - mistake["cost"]) <= 1
    assert (coached["verdict"], "fact" in coached) == ("same", False)
    assert coached["chances"] == again["chances"] | {"tried": again["chances"]["better"]}

    start = next(then for then, _ in turn if len(then.moves) == mistake["move"])
    other_luck = list(plies(with_hidden_cards_swapped(start, 1), played))
    assert [compare(other_luck, moves) for moves in (played, better)] == [again, coached]


def test_a_try_is_placed_between_the_coach_s_line_and_the_played_one():
    game = position(centre=["A..4"], hand="5 9 9 K", payoff="T " * 6, their_payoff="6 " * 6)
    helps = ["hand:0 centre:0", "hand:0 side:0"]
    wastes = ["hand:0 centre:0", "hand:2 centre:1", "hand:0 side:0"]
    assert compared(game, wastes, helps)["verdict"] == "closer"
    assert compared(game, helps, wastes)["verdict"] == "no_closer"
    assert compared(game, helps, ["hand:0 centre:0", "hand:1 side:3"])["verdict"] == "as_played"


def test_another_line_of_about_the_same_worth_is_as_good():
    game = position(payoff="Q " * 8, their_payoff="J " * 8, hand="7 8 9")
    verdicts = {compared(game, ["hand:0 side:0"], [f"hand:{i} side:0"])["verdict"] for i in (1, 2)}
    assert "as_good" in verdicts


@pytest.mark.parametrize(
    ("table", "first"),
    [({"hand": "9 9", "payoff": "2 A"}, "payoff centre:0"), ({"hand": "A", "stock": "2 2 2 2 2 2"}, "hand:0 centre:0")],
    ids=["a pay-off card", "a new hand"],
)
def test_a_line_that_goes_past_a_new_card_is_refused_alike_whatever_that_card_is(table, first):
    game, refusals = position(**table), set()
    source = first.split()[0]
    assert Move(source, "centre:0") in legal_moves(play(game, *first.split())[0])
    for then in f"{source} centre:0", f"{source} centre:1":
        with pytest.raises(IllegalMove) as refusal:
            compared(game, [first], [first, then])
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


@pytest.mark.parametrize("moves", [[], ["hand:0 centre:0"], ["hand:1 centre:0"], ["hand:1 side:0"]])
def test_a_line_must_be_whole_and_legal_under_the_house_rules(moves):
    game = position(hand="A 9", rules=Rules(forced=("A",)))
    with pytest.raises(IllegalMove):
        compared(game, ["hand:0 centre:0", "hand:0 side:0"], moves)


def test_only_a_seat_s_own_moves_can_be_tried():
    start = deal("try")
    game = forfeit(play(start, "hand:0", "side:0")[0], 0)
    assert judge_try(game, start.turn, 0, line("hand:1 side:0"))
    for seat, move in (1 - start.turn, 0), (start.turn, 1), (1 - start.turn, 1), (start.turn, -1):
        with pytest.raises(IllegalMove, match="played no whole line"):
            judge_try(game, seat, move, line("hand:1 side:0"))
