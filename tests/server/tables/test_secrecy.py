"""Hidden cards and live seeds never leave the server."""

import json

import pytest

from rig.clients import Pair, Visitor, play_on
from rig.seeds import ranks
from spite_engine import Rules, deal, view


def twin_seeds():
    """Two deals that look the same to a spectator. Seat 0 starts, with an ace first in its hand."""
    seen = {}
    for seed in map(str, range(100_000)):
        game = deal(seed, Rules(payoff=5))
        if game.turn == 0 and ranks(game.players[0].hand[:1]) == "A":
            looks = json.dumps([view(game), game.players[0].hand[:1]])
            if seen.setdefault(looks, seed) != seed:
                return seen[looks], seed
    raise AssertionError("no twins")


def everything_heard(node, seed):
    """All that a spectator is sent while seat 0 errs, plays, takes it back and resigns, and a rematch is offered."""
    pair = Pair(node, seed=seed, rules={"payoff": 5}, listed=True)
    viewer = Visitor(node)
    socket, mover = viewer.socket(pair.id), pair.sockets[0]
    bodies = []

    def look():
        socket.sync()
        bodies.extend(viewer.request("GET", f"/api/games/{pair.id}{end}").text for end in ("", "/log"))

    look()
    bodies.append(viewer.request("GET", f"/api/games/{pair.id}/record").text)
    bodies.append(str([game for game in viewer.get("/api/games")["games"] if game["id"] == pair.id]))
    for i in range(5):
        socket.move(f"hand:{i}", "centre:0", id=f"guess {i}")
    mover.move("hand:0", "centre:0")
    look()
    mover.act("undo")
    mover.act("resign")
    look()
    bodies.append(str(pair.host.post(f"/api/games/{pair.id}/rematch")))

    frames = [message for message in socket.messages if message["type"] in ("snapshot", "patch", "error", "pong")]
    return json.dumps([frames, bodies]).replace(pair.id, "ID").replace(socket.state["deal_hash"], "HASH")


def test_two_games_that_differ_only_in_hidden_cards_sound_the_same_to_a_spectator(node):
    first, second = twin_seeds()
    assert deal(first, Rules(payoff=5)).players != deal(second, Rules(payoff=5)).players
    assert everything_heard(node, first) == everything_heard(node, second)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_no_message_of_a_whole_game_holds_the_seed_or_another_s_hand(node, seat):
    pair = Pair(node, rules={"payoff": 5})
    socket = Visitor(node).socket(pair.id) if seat is None else pair.sockets[seat]
    play_on(*pair.sockets, socket)

    assert pair.host.get(f"/api/games/{pair.id}/record")["seed"] not in json.dumps(socket.messages) + node.output
    paths = {op["path"] for message in socket.messages for op in message.get("ops", [])}
    assert {path.split("/")[2] for path in paths if "/hand/" in path + "/"} == ({str(seat)} - {"None"})
