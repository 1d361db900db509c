import signal

import pytest

from rig.clients import Player, Visitor
from rig.seeds import seed_where, seed_with_hand
from rig.waiting import until
from spite_engine import LEVELS, Move, Rules, agent_view, deal, legal_moves, play, verify, view

CPU_STARTS = seed_where(lambda game: game.turn == 1)


@pytest.mark.parametrize("level", LEVELS)
def test_the_cpu_plays_a_whole_game_from_its_own_view_with_one_change_a_move(node, level):
    player = Player(node)
    game_id = player.new_game(level=level, rules={"payoff": 5, "wild_barred": ["A"]})
    socket = player.socket(game_id)
    socket.play_out()

    record = player.get(f"/api/games/{game_id}/record")
    assert record["players"][1] == {"name": "CPU", "cpu": level, "cpu_version": LEVELS[level].version}
    assert len(verify(record).moves) == socket.v
    game = deal(record["seed"], Rules.from_json(record["rules"]))
    for move in map(Move.from_json, record["moves"]):
        assert game.turn == 0 or move == LEVELS[level].choose(agent_view(game))
        game, _ = play(game, *move)


def test_the_cpu_is_medium_by_default_and_starts_with_nobody_connected(node):
    player = Player(node)
    game = player.new_game(seed=CPU_STARTS)
    until(lambda: player.state(game)["turn"] == 0)
    assert player.state(game)["players"][1]["cpu"] == "medium"


def test_a_cpu_whose_version_changed_in_mid_game_has_none_in_the_record(node):
    player = Player(node)
    game = player.new_game(seed=CPU_STARTS)
    socket = player.socket(game)
    socket.my_turn()
    socket.move("hand:0", "side:0")
    socket.my_turn()
    socket.act("resign")
    with node.redis() as redis:
        key = f"spite:game:{game}"
        redis.lset(key, 1, redis.lindex(key, 1).rpartition(",")[0] + ",0]")
    assert player.get(f"/api/games/{game}/record")["players"][1]["cpu_version"] is None


def up_to_the_hand_played_out(seed, seat, stock):
    """The moves of a game against `easy`, until this seat plays its last hand card with that many in the stock."""
    game, moves = deal(seed, Rules(payoff=26)), []
    while not game.result:
        # The person hoards at first, so that the stock runs low.
        eager = game.turn == 1 or len(game.stock) < 12
        move = LEVELS["easy"].choose(view(game, game.turn)) if eager else legal_moves(game)[-1]
        before, (game, _) = game, play(game, *move)
        moves.append((before.turn, move))
        last_card = move.source == "hand:0" and len(before.players[seat].hand) == 1
        if last_card and (before.turn, game.turn, len(before.stock), before.recycles) == (
            seat,
            seat,
            stock,
            game.recycles,
        ):
            return moves
    return None


# Such games are rare: these are the first numbers on which the function above finds one.
@pytest.mark.parametrize(
    ("seat", "stock", "seed"),
    [(0, 0, "73"), (0, 4, "4884"), (0, 5, "223"), (1, 0, "458"), (1, 4, "1559"), (1, 5, "77")],
)
def test_playing_the_hand_out_on_a_low_stock_never_locks_the_game(node, seat, stock, seed):
    moves = up_to_the_hand_played_out(seed, seat, stock)
    player = Player(node)
    socket = player.socket(player.new_game(level="easy", seed=seed, rules={"payoff": 26}))
    for v, (mover, move) in enumerate(moves):
        socket.reach(v)
        if mover == 0:
            socket.move(*move)

    state = socket.reach(len(moves))
    if stock < 5:
        assert state["result"] == {"winner": None, "reason": "stock"}
    else:
        assert (state["players"][seat]["hand_count"], state["stock"], state["result"]) == (5, 0, None)
        assert socket.play_out()


def test_another_node_takes_over_the_turn_of_one_that_died_thinking(start_node):
    doomed = start_node()
    player = Player(doomed)
    game = player.new_game(seed=CPU_STARTS)
    socket = player.socket(game)
    socket.my_turn()
    for thinker in doomed.family()[1:]:
        thinker.send_signal(signal.SIGSTOP)

    v = socket.move("hand:0", "side:0")["v"]
    assert socket.sync() == v  # the node still answers, so the CPU does not think on its event loop
    doomed.kill()

    survivor = Visitor(start_node())
    until(lambda: survivor.state(game)["turn"] == 0)


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_a_thinker_that_was_killed_or_gets_no_time_is_replaced(start_node, fate):
    node = start_node()
    player = Player(node)
    socket = player.socket(player.new_game(seed=CPU_STARTS))
    socket.my_turn()
    for process in node.family():
        if "spawn_main" in " ".join(process.cmdline()):
            process.send_signal(fate)
    socket.move("hand:0", "side:0")
    assert socket.my_turn()


def test_a_new_game_can_come_with_the_view_that_a_socket_would_give(node):
    player = Player(node)
    assert player.post("/api/games", {"opponent": "cpu"}).keys() == {"id"}
    dealt = player.post("/api/games", {"opponent": "cpu", "seed": seed_with_hand(""), "with_state": True})
    socket = player.socket(dealt["id"])
    assert (dealt["v"], dealt["state"]) == (socket.v, socket.state)
