import json
import pickle
import re
from functools import cache
from pathlib import Path

import pytest

from rig.positions import position
from rig.random_games import random_game, with_hidden_cards_swapped
from spite_engine import LEVELS, Malformed, Move, Rules, agent_view, deal, forfeit, play, view
from spite_engine.arena import play_out
from spite_engine.coach import REASONS, hint, judge_turn, review, turn_count
from spite_engine.coach.reviews import judge
from spite_engine.coach.segments import turns_of

PAGE = (Path(__file__).parents[2] / "docs/clients/coach.md").read_text()
FAR = {"payoff": "Q " * 8, "their_payoff": "J " * 8}


@cache
def finished():
    return play_out(deal("coach", Rules(payoff=8)), [LEVELS["easy"].choose, LEVELS["expert"].choose])


@cache
def reviewed(seat):
    return review([judge_turn(finished(), seat, n) for n in range(turn_count(finished(), seat))])


def judged(game, *moves):
    turn = []
    for move in moves:
        turn.append((game, Move(*move.split())))
        game, _ = play(game, *move.split())
    return judge(turn)


def spelled(moves):
    return [f"{move['from']} {move['to']}" for move in moves]


@pytest.mark.parametrize(
    ("reason", "card", "table"),
    [
        ("wins", "AS", {"hand": "A 9", "payoff": "2"}),
        ("pays_off", "AH", {"payoff": "5 AH"}),
        ("leads_to_payoff", "5D", {"centre": ["A..4"], "sides": ["9 5D"], "payoff": "5 6", "their_payoff": "3"}),
        ("plays_out_hand", "AS", FAR | {"hand": "A"}),
        ("blocks", "9S", {"centre": ["A..8"], "hand": "9 4 4", "payoff": "6 6", "their_payoff": "9"}),
        ("saves_stock", "QS", {"centre": ["A..J"], "hand": "Q 5", "payoff": "8 8", "their_payoff": "7 7", "stock": 2}),
        ("frees_side_pile", "AS", FAR | {"hand": "7 7", "sides": ["K A"]}),
        ("draws_more", "AS", FAR | {"hand": "A A 7 7"}),
        ("holds_back", "5S", {"centre": ["A..4"], "hand": "5 5", "their_payoff": "8", "their_sides": ["7"]}),
        ("tidy_discard", "9S", FAR | {"hand": "9", "sides": ["T"] * 4}),
        ("keeps_wild", "9S", FAR | {"hand": "9 9 9 K", "sides": ["4", "4", "4", "4"]}),
        ("best_chance", "9S", FAR | {"hand": "9", "sides": ["4", "4", "4", "4"]}),
    ],
)
def test_a_hint_is_the_experts_move_with_its_card_and_a_true_reason(reason, card, table):
    seen = agent_view(position(**table))
    assert hint(seen) == {**LEVELS["expert"].choose(seen).to_json(), "card": card, "reason": reason}


def test_the_docs_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert "'chances': [{" in capsys.readouterr().out


def test_the_docs_list_every_reason():
    page = PAGE.partition("## Hints")[2].partition("\n## ")[0]
    assert tuple(re.findall(r"^\| `(\w+)`", page, re.MULTILINE)) == REASONS


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(Malformed, match="turn of seat 0"):
        hint(view(position(), 1))


def test_a_review_has_a_chance_for_each_own_turn_and_the_three_costliest_mistakes():
    game, result = finished(), reviewed(0)
    assert json.loads(json.dumps(result)) == pickle.loads(pickle.dumps(result)) == result
    starts = [(turn[0][0].turns, len(turn[0][0].moves)) for turn in turns_of(game, 0)]
    assert [(each["turn"], each["move"]) for each in result["chances"]] == starts
    assert turn_count(game, 0) + turn_count(game, 1) == game.turns
    costs = [mistake["cost"] for mistake in result["mistakes"]]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)


def test_the_chance_follows_the_lead():
    tables = [position(payoff="7 " * mine, their_payoff="8 " * 10) for mine in (18, 10, 3)]
    behind, level, ahead = (judged(game, "hand:0 side:0")["chance"] for game in tables)
    assert behind < 40 < level < 75 < ahead


def test_the_expert_is_not_faulted_for_its_own_moves():
    assert reviewed(1)["mistakes"] == []


def test_a_better_line_departs_from_the_game_and_stops_at_the_first_new_card():
    game = finished()
    moments = {len(before.moves): before for turn in turns_of(game, 0) for before, _ in turn}
    for mistake in reviewed(0)["mistakes"]:
        played, better = (list(map(Move.from_json, mistake[line])) for line in ("played", "better"))
        assert list(game.moves[mistake["move"] :][: len(played)]) == played
        assert better[0] != played[0]
        trial, reveals = moments[mistake["move"]], []
        for move in better:
            trial, events = play(trial, *move)
            reveals.append(move.source == "payoff" or any(event["type"] in ("draw", "discard") for event in events))
        assert reveals == [False] * (len(better) - 1) + [True]


def test_a_missed_win_is_shown_from_the_move_where_it_slipped():
    game = position(hand="A 2 9 9", payoff="3", their_payoff="Q")
    result = judged(game, "hand:0 centre:0", "hand:0 side:0")
    mistake = result["mistake"]
    assert (result["chance"], mistake["move"], mistake["fact"]["kind"]) == (100, 1, "wins")
    assert list(mistake) == ["turn", "move", "cost", "played", "better", "fact"]
    assert spelled(mistake["played"]) == ["hand:0 side:0"]
    assert spelled(mistake["better"]) == ["hand:0 centre:0", "payoff centre:0"]


@pytest.mark.parametrize(
    ("kind", "table", "moves"),
    [
        ("pays_off", {"centre": ["A..4"], "hand": "9 9", "payoff": "3 5", "their_payoff": "3 5"}, ["hand:0 side:0"]),
        (
            "reaches_payoff",
            {"centre": ["A..3"], "hand": "4 9", "payoff": "3 5", "their_payoff": "3 5"},
            ["hand:1 side:0"],
        ),
        ("blocks", {"centre": ["A..8"], "hand": "9 4 4", "payoff": "6 6", "their_payoff": "9"}, ["hand:1 side:0"]),
        ("leaves_fit", {"centre": ["A..4"], "hand": "5 9", "their_payoff": "6"}, ["hand:0 centre:0", "hand:0 side:0"]),
        ("spends_wild", FAR | {"hand": "K K 7 7 7"}, ["hand:0 centre:0", "hand:0 centre:1", "hand:0 side:0"]),
        ("runs_stock_out", {"hand": "A", "stock": 4}, ["hand:0 centre:0"]),
    ],
)
def test_a_mistake_comes_with_what_the_better_line_does(kind, table, moves):
    assert judged(position(**table), *moves)["mistake"]["fact"]["kind"] == kind


def test_a_trivial_cost_is_no_mistake():
    game = position(**FAR, hand="8 9")
    assert [judged(game, f"hand:{i} side:3")["mistake"] for i in (0, 1)] == [None, None]


def test_changing_the_unseen_cards_changes_no_judgement():
    faulted = 0
    for turn in turns_of(random_game("unseen", Rules(payoff=8))[-1], 0)[:12]:
        other_luck = [(with_hidden_cards_swapped(game, 0), move) for game, move in turn]
        assert other_luck != turn
        result = judge(turn)
        assert judge(other_luck) == result
        faulted += bool(result["mistake"])
    assert faulted


def test_a_turn_cut_short_by_resigning_is_charted_but_not_faulted():
    start = next(turn[0][0] for turn in turns_of(finished(), 0) if len(turn) > 1 and turn[1][0].undone)
    game = forfeit(play(start, *finished().moves[len(start.moves)])[0], 0)
    last = judge_turn(game, 0, turn_count(game, 0) - 1)
    assert (last["turn"], last["mistake"]) == (start.turns, None)


def test_a_game_without_moves_has_an_empty_review():
    game = forfeit(deal("coach"), 0)
    assert (turn_count(game, 0), review([])) == (0, {"chances": [], "mistakes": []})
    with pytest.raises(IndexError, match="seat 0 played 0 turns"):
        judge_turn(game, 0, 0)
