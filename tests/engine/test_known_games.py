"""Whole games, with their views, worked out by a separate implementation."""

import json
from pathlib import Path

import pytest

from spite_engine import Move, Rules, deal, play, view

FILES = [Path(__file__).with_name(name) for name in ("games.jsonl", "more-games.jsonl", "wider-games.jsonl")]
GAMES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


@pytest.mark.parametrize("known", GAMES, ids=lambda known: known["shows"])
def test_the_engine_agrees(known):
    games = [deal(known["seed"], Rules.from_json(known["rules"]))]
    for move in known["moves"]:
        games.append(play(games[-1], *Move.from_json(move))[0])

    assert games[-1].result
    for number, views in known["views_after_move"].items():
        for expected in views:
            ours = view(games[int(number)], expected["you"])
            assert {name: ours[name] for name in expected} == expected
