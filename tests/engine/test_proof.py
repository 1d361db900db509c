import copy

import pytest

from spite_engine import (
    LEVELS,
    STAND_IN,
    BadRecord,
    Rules,
    agent_view,
    deal,
    forfeit,
    legal_moves,
    play,
    record,
    verify,
)
from spite_engine.arena import play_out

PERSON, EXPERT = {"name": "Ada", "cpu": None}, {"name": "CPU", "cpu": "expert", "cpu_version": LEVELS["expert"].version}
START = deal("proof", Rules(payoff=5))
GAME = play_out(START, [LEVELS["easy"].choose, LEVELS["expert"].choose])
RECORD = record(GAME, players=[PERSON, EXPERT])


def moment(seat, after=10):
    game = START
    while len(game.moves) < after or game.turn != seat:
        game, _ = play(game, *GAME.moves[len(game.moves)])
    return game


def test_an_honest_cpu_passes():
    assert verify(RECORD) == GAME


def test_the_first_move_that_a_cpu_would_not_make_is_named_though_later_ones_are_illegal():
    game, changed = moment(seat=1), copy.deepcopy(RECORD)
    number, own = len(game.moves), LEVELS["expert"].choose(agent_view(game))
    changed["moves"][number:] = [next(move for move in legal_moves(game) if move != own).to_json(), {}]
    with pytest.raises(BadRecord, match=rf"move {number + 1} .*seat 1.* expert .* plays {own.source} to {own.target}"):
        verify(changed)


def test_both_seats_may_be_cpus_and_both_are_checked():
    assert verify(RECORD | {"players": [{"cpu": " Easy", "cpu_version": 1}, EXPERT]}) == GAME
    with pytest.raises(BadRecord, match=r"seat 0.* hard"):
        verify(RECORD | {"players": [{"cpu": "hard", "cpu_version": 1}, EXPERT]})


@pytest.mark.parametrize("claim", [{"cpu_version": 99}, {"cpu_version": None}, {"cpu": "oracle", "cpu_version": 1}])
def test_a_cpu_that_this_release_lacks_is_held_only_to_the_rules(claim):
    other = RECORD | {"players": [{"cpu": "hard", **claim}, PERSON]}
    assert verify(other) == GAME
    with pytest.raises(BadRecord, match="move 1 "):
        verify(other | {"moves": [{"from": "payoff", "to": "side:0"}]})


def test_the_clock_may_move_for_a_person_but_does_not_excuse_a_cpu():
    marked = copy.deepcopy(RECORD)
    marked["moves"][len(moment(seat=0).moves)]["by"] = "clock"
    assert verify(marked) == GAME
    marked["moves"][len(moment(seat=1).moves)]["by"] = "clock"
    with pytest.raises(BadRecord, match="a CPU makes all its own moves"):
        verify(marked)


@pytest.mark.parametrize("claim", [{"cpu": ["hard"]}, {"cpu_version": "1"}, {"cpu_version": True}])
def test_a_garbled_claim_is_refused_and_not_passed_unchecked(claim):
    with pytest.raises(BadRecord, match=f'"{next(iter(claim))}" must be'):
        verify(RECORD | {"players": [PERSON, EXPERT | claim]})


def game_that_seat_1_left():
    game, marked = deal("stand-in", Rules(seats=4, partners=True, payoff=5)), []
    while not game.result:
        if game.turn == 1 and len(game.moves) > 10 and not game.forfeits:
            game = forfeit(game, 1)
        if stands_in := game.turn == 1 and game.forfeits:
            marked.append(len(game.moves))
        game, _ = play(game, *(STAND_IN if stands_in else LEVELS["easy"]).choose(agent_view(game)))
    data = record(game, players=[PERSON, PERSON, PERSON, {"cpu": "easy", "cpu_version": 1}])
    for number in marked:
        data["moves"][number]["by"] = "stand_in"
    return game, data


LEFT, LEFT_RECORD = game_that_seat_1_left()
(FORFEIT,) = LEFT_RECORD["forfeits"]
ALL_STOOD_IN = [move | {"by": "stand_in"} for move in LEFT_RECORD["moves"]]


def test_a_record_carries_a_forfeit_and_the_stand_ins_moves():
    assert verify(LEFT_RECORD) == LEFT
    assert LEFT_RECORD["forfeits"] == [{"seat": 1, "reason": "resign", "move": LEFT.forfeits[0].move}]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"moves": ALL_STOOD_IN, "players": [PERSON] * 4}, r"medium \(version 1\) plays"),
        ({"moves": ALL_STOOD_IN, "stand_in_version": 99}, "a CPU makes all its own moves"),
        ({"moves": record(LEFT)["moves"]}, f"move {FORFEIT['move'] + 1} .*not marked as the stand-in's"),
        ({"stand_in_version": "1"}, '"stand_in_version" must be'),
        ({"forfeits": [FORFEIT] * 2}, "already forfeited"),
        ({"forfeits": [FORFEIT | {"seat": 4}]}, "no seat 4"),
        ({"forfeits": [FORFEIT | {"move": len(LEFT.moves)}]}, "the game is over"),
        ({"forfeits": [FORFEIT | {"move": 9999}]}, "a forfeit must have"),
        ({"forfeits": [[]]}, "a forfeit must have"),
        ({"result": LEFT_RECORD["result"] | {"winners": [1, 3]}}, "winners are"),
        ({"moves": [], "forfeits": [], "result": {"winner": 1, "reason": "resign"}}, "the game is not over"),
        ({"players": [PERSON] * 2}, "must list 4 players"),
    ],
)
def test_a_fault_about_a_forfeit_or_a_stand_in_is_named(changed, cause):
    with pytest.raises(BadRecord, match=cause):
        verify(LEFT_RECORD | changed)
