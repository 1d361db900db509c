import json
from pathlib import Path

import pytest

from rig.random_games import random_game
from spite_engine import BadRecord, Result, Rules, abandon, deal, forfeit, record, verify

GAMES = random_game("records", Rules(payoff=5))
GOOD = record(GAMES[-1])
WINNER = GOOD["result"]["winner"]
RELEASED = [json.loads(line) for line in Path(__file__).with_name("released-records.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": 3}, "has format 3, and this release reads"),
        ({"format": True}, '"format" must be a number'),
        ({"seed": "another"}, "not the SHA-256 of the seed"),
        ({"seed": "\ud800"}, "not valid Unicode"),
        ({"rules": {"payoff": 3}}, "house rule payoff"),
        ({"players": [{}]}, "must list 2 players"),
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


@pytest.mark.parametrize("rules", [Rules(), Rules(forced=("A",)), Rules(seats=3)])
def test_every_record_is_written_in_the_latest_format(rules):
    game = abandon(deal("formats", rules))
    assert (record(game)["format"], verify(record(game))) == (2, game)
    assert (record(game).keys() == GOOD.keys()) == (rules.seats == 2)


@pytest.mark.parametrize("released", RELEASED, ids=lambda each: f"{each['release']} {each['record']['id']}")
def test_a_record_that_a_release_wrote_still_verifies_and_proves_its_cpus(released):
    old = released["record"]
    game = verify(old)
    assert record(game, game_id=old["id"], players=old["players"]) == old | {"format": 2}
    with pytest.raises(BadRecord, match="from this seat's view"):
        verify(old | {"players": [*old["players"][1:], old["players"][0]]})
