"""Three and four seats, partners, and the stand-in."""

import pytest

from rig.clients import News, Party, Player, Visitor, play_on
from rig.random_games import TABLES
from rig.seeds import ranks, seed_where, seed_with_hand
from rig.waiting import until
from spite_engine import LEVELS, agent_view, play, verify
from spite_server.runtime.clock import DAY, MINUTE

THREE = {"seats": 3, "payoff": 5}
PARTNERS = {"seats": 4, "partners": True, "payoff": 5}


def moves_since(socket, v):
    events = [
        event for told in socket.messages if told["type"] == "patch" and told["v"] > v for event in told["events"]
    ]
    return [event for event in events if "card" in event]


def level_with(*sockets):
    v = max(socket.v for socket in sockets)
    for socket in sockets:
        socket.reach(v)


@pytest.mark.parametrize("table", ["three", "four", "partners"])
def test_the_cpu_fills_every_other_seat_and_the_game_has_hints_a_proof_and_a_review(node, table):
    player, rules = Player(node), TABLES[table] | {"payoff": 5, "centre_piles": 4, "forced": ["A"]}
    game = player.new_game(level="hard", rules=rules, seat=2, seed=table)
    socket, watching = player.socket(game), Visitor(node).socket(game)
    assert [each["cpu"] for each in socket.state["players"]] == ["hard", "hard", None, "hard"][: rules["seats"]]
    assert socket.my_turn()
    hint = player.post(f"/api/games/{game}/hint")
    assert "ack" in socket.move(hint["from"], hint["to"])

    assert "winners" in socket.play_out("medium")
    assert watching.reach(socket.v) == Visitor(node).state(game)
    assert socket.state == player.state(game)
    assert verify(player.get(f"/api/games/{game}/record")).result
    assert until(lambda: player.post(f"/api/games/{game}/review").get("chances"))


@pytest.mark.parametrize("how", ["resigns", "is erased", "is banned"])
def test_when_the_mover_leaves_in_mid_turn_the_stand_in_finishes_it_and_nobody_is_skipped(node, other_node, how):
    rules = THREE | {"payoff": 7}
    party = Party([node, other_node], 3, rules, seed=seed_with_hand("A", **rules))
    leaver, (own, *others) = party.players[0], party.sockets
    v = own.move("hand:0", "centre:0")["v"]
    if how == "resigns":
        news = News(leaver)
        own.act("resign")
        assert (news.next("me")["games"], leaver.get("/api/me")["games"]) == ([], [])
        assert {own.act("resign")["code"], own.act("undo")["code"]} == {"not_seated"}
    elif how == "is erased":
        leaver.call("DELETE", "/api/me")
    else:
        assert node.spite("admin", "ban", leaver.id).returncode == 0

    assert others[0].my_turn()
    state = others[0].state
    assert (state["turns"], state["players"][0]["stand_in"], state["players"][0]["forfeited"]) == (
        2,
        "medium",
        "resign",
    )
    assert {(move["seat"], move["by"]) for move in moves_since(others[0], v)} == {(0, "stand_in")}

    level_with(*others)
    play_on(*others, level="hard")
    record = party.record()
    assert (record["forfeits"], 0 in record["result"]["winners"]) == (
        [{"seat": 0, "reason": "resign", "move": 1}],
        False,
    )
    assert ("by" not in record["moves"][0], record["moves"][1]["by"]) == (True, "stand_in")
    assert verify(record).result


def test_when_the_last_person_leaves_nobody_wins_and_all_who_left_have_lost(node):
    party = Party([node], 2, THREE)
    party.sockets[0].act("resign")
    assert not party.sockets[0].state["result"]
    party.sockets[1].act("resign")
    assert party.sockets[1].state["result"] == {"winner": None, "reason": "abandon", "winners": []}
    assert verify(party.record()).result
    for player in party.players:
        results = player.results(1)
        assert (results["tallies"]["friend"]["loss"], results["past"][0]["reason"]) == (1, "resign")


def test_a_claim_seats_the_stand_in_only_until_the_player_is_back(timed_nodes, clock):
    party = Party(timed_nodes, 3, THREE, seed=seed_with_hand("", **THREE))
    away, *others = party.sockets
    others[0].next("presence", online=[True] * 3)
    away.connection.close()
    others[0].next("presence", online=[False, True, True])
    assert others[1].act("claim")["code"] == "cannot_claim"
    clock.advance(3 * MINUTE)
    assert "ack" in others[1].act("claim")
    assert others[0].my_turn()
    assert others[0].state["players"][0]["stand_in"] == "medium"
    assert "forfeited" not in party.players[0].get("/api/me")["games"][0]["players"][0]

    back = party.players[0].socket(party.id)
    assert "stand_in" not in back.state["players"][0]
    level_with(back, *others)
    play_on(back, *others, level="hard")
    record = party.record()
    assert ({move.get("by") for move in record["moves"]}, record["forfeits"]) == ({"stand_in", None}, [])
    assert verify(record).result


def test_the_third_missed_turn_loses_and_the_others_play_on(timed_node, clock):
    party = Party([timed_node], 2, THREE | {"payoff": 13}, seed=seed_with_hand("", seats=3, payoff=13), turn_seconds=60)
    dawdler, other = party.sockets
    for _ in range(3):
        other.until(lambda state: state["turn"] == 0)
        clock.advance(MINUTE)
        assert other.my_turn()
        other.move("hand:0", "side:0")
    assert dawdler.reach(other.v)["players"][0]["forfeited"] == "timeout"
    assert other.until(lambda state: state["turn"] == 0)["deadline"] is None
    assert other.my_turn()


def test_a_larger_game_that_stands_still_loses_only_its_mover(timed_node, clock):
    party = Party([timed_node], 3, THREE, seed=seed_with_hand("", **THREE))
    clock.advance(30 * DAY)
    assert party.sockets[1].my_turn()
    assert [each.get("forfeited") for each in party.sockets[1].state["players"]] == ["abandon", None, None]


def test_a_forced_card_bars_a_discard_and_the_clock_plays_it_first(timed_node, clock):
    rules = THREE | {"forced": ["A"]}

    def has_one_ace(game):
        return game.turn == 0 and ranks(game.players[0].hand + game.players[0].payoff[-1:]).rfind("A") == 0

    party = Party([timed_node], 3, rules, seed=seed_where(has_one_ace, **rules), turn_seconds=60)
    socket, v = party.sockets[0], party.sockets[0].v
    refusal = socket.move("hand:1", "side:0")
    assert (refusal["code"], socket.state["players"][0]["hand"][0] in refusal["message"]) == ("illegal_move", True)
    clock.advance(MINUTE)
    assert socket.until(lambda state: state["turn"] == 1)["missed"] == [1, 0, 0]
    played, discarded = moves_since(socket, v)
    assert (played["type"], played["card"][0], played["by"]) == ("play", "A", "clock")
    assert (discarded["type"], discarded["by"]) == ("discard", "clock")


def _is_ended_by(seat, game):
    while not game.result:
        game, _ = play(game, *LEVELS["easy"].choose(agent_view(game)))
    return game.result.reason == "payoff" and game.turn == seat


@pytest.mark.parametrize("last", range(4))
def test_whoever_ends_a_partners_game_both_have_won_everywhere(node, other_node, last):
    seed = seed_where(lambda game: _is_ended_by(last, game), **PARTNERS)
    party = Party([node, other_node], 4, PARTNERS, seed=seed)
    play_on(*party.sockets)
    team = [last % 2, last % 2 + 2]
    result = {"winner": team[0], "reason": "payoff", "winners": team}
    assert party.record()["result"] == result
    for seat, player in enumerate(party.players):
        assert party.sockets[seat].state["result"] == player.get(f"/api/games/{party.id}/replay")["result"] == result
        (past,) = player.results(1)["past"]
        assert (past["outcome"], past["partners"]) == ("win" if seat in team else "loss", True)
        assert [other["name"] for other in past["others"]] == [f"Seat {(seat + step) % 4}" for step in (1, 2, 3)]
        discards = [
            move for move in moves_since(party.sockets[0], 0) if (move["type"], move["seat"]) == ("discard", seat)
        ]
        assert past["turns"] == len(discards) + (seat == last)


def test_both_partners_tallies_have_the_result(node):
    party = Party([node], 4, PARTNERS)
    play_on(*party.sockets, level="medium")
    winners = party.sockets[0].state["result"]["winners"]
    for seat, player in enumerate(party.players):
        outcome = "win" if seat in winners else "loss" if winners else "draw"
        assert player.results(1)["tallies"]["friend"] == {"win": 0, "loss": 0, "draw": 0} | {outcome: 1}
