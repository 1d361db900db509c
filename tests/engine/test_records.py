import pytest

from rig.random_games import random_game
from spite_engine import BadRecord, Result, Rules, abandon, deal, forfeit, record, verify

GAMES = random_game("records", Rules(payoff=5))
GOOD = record(GAMES[-1])
WINNER = GOOD["result"]["winner"]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": 3}, "has format 3, and this release reads"),
        ({"format": 2}, "has format 2, but a game under its rules has format 1"),
        ({"format": True}, '"format" must be a number'),
        ({"seed": "another"}, "not the SHA-256 of the seed"),
        ({"seed": "\ud800"}, "not valid Unicode"),
        ({"rules": {"payoff": 3}}, "house rule payoff"),
        ({"players": [{}]}, "two players"),
        ({"moves": [*GOOD["moves"][:3], {"from": "hand:7", "to": "side:0"}]}, "move 4 .*no card to take from hand:7"),
        ({"moves": ["hand:0"]}, "move 1 .*must be an object"),
        ({"moves": GOOD["moves"][:-1]}, "the game is not over"),
        ({"moves": GOOD["moves"] * 2}, f"move {len(GOOD['moves']) + 1} .*the game is over"),
        ({"result": {"winner": 1 - WINNER, "reason": "payoff"}}, f"the moves give a win for seat {WINNER}"),
        ({"result": {"winner": WINNER, "reason": "resign"}}, "the moves give"),
        ({"result": {"winner": bool(WINNER), "reason": "payoff"}}, "winner must be 0, 1 or null"),
        ({"moves": [], "result": {"winner": None, "reason": "resign"}}, "the game is not over"),
    ],
)
def test_the_first_fault_in_a_record_is_named(changed, cause):
    with pytest.raises(BadRecord, match=cause):
        verify(GOOD | changed)


@pytest.mark.parametrize("name", ["format", "rules", "seed", "deal_hash", "players", "moves", "result"])
def test_a_missing_field_is_named(name):
    with pytest.raises(BadRecord, match=f'no "{name}"'):
        verify({key: value for key, value in GOOD.items() if key != name})


def test_a_resignation_holds_at_any_point_and_unknown_fields_are_ignored():
    assert verify(record(forfeit(GAMES[9], 0)) | {"note": "hello"}).result == Result(1, "resign")


def test_there_is_no_record_of_a_game_in_play():
    with pytest.raises(BadRecord, match="not over"):
        record(GAMES[0])


@pytest.mark.parametrize(
    ("rules", "number"),
    [
        (Rules(payoff=26, jokers=True, packs=2), 1),
        (Rules(payoff=27, jokers=True), 2),
        (Rules(packs=3), 2),
        (Rules(forced=("A",)), 2),
        (Rules(seats=3), 2),
    ],
)
def test_a_record_has_format_1_if_the_first_release_knows_its_rules(rules, number):
    game = abandon(deal("formats", rules))
    assert (record(game)["format"], verify(record(game))) == (number, game)
    assert (record(game).keys() == GOOD.keys()) == (rules.seats == 2)
