import asyncio
import json
import re
import signal
from types import SimpleNamespace

import pytest

from rig.clients import Pair, Player
from rig.days import settle
from rig.rooms import Club
from rig.seeds import seed_with_hand
from rig.waiting import at_once, until
from spite_engine import Move, Rules, agent_view, deal, verify
from spite_engine.coach import hint, judge_try, judge_turn, review, turn_count
from spite_server.coach.coach import Coach
from spite_server.runtime.workers import WorkerPool
from spite_server.sitting.changes import Header
from spite_server.sitting.people import Cpu, Person
from spite_server.sitting.sitting import Sitting

SEED = seed_with_hand("A", payoff=5)


def reviewed(player, game):
    return until(lambda: (r := player.request("POST", f"/api/games/{game}/review")).status_code != 202 and r.json(), 90)


def test_a_hint_is_the_coach_s_move_from_the_asker_s_view_and_changes_nothing(node):
    player = Player(node)
    game = player.new_game(seed=SEED, rules={"payoff": 5})
    given = player.post(f"/api/games/{game}/hint")
    assert given == {"v": 0, **hint(agent_view(deal(SEED, Rules(payoff=5))))}
    assert player.socket(game).move(given["from"], given["to"])["v"] == 1


def test_there_is_no_hint_in_the_ranked_daily_between_people_or_for_a_spectator(timed_node, clock):
    settle(timed_node, clock.now())
    pair, player = Pair(timed_node, seed=SEED), Player(timed_node)
    over = player.new_game()
    player.socket(over).act("resign")
    for asker, game, refusal in [
        (player, player.post("/api/daily")["id"], (403, "no_hints")),
        (pair.host, pair.id, (403, "no_hints")),
        (pair.host, player.new_game(), (403, "not_seated")),
        (player, over, (409, "game_over")),
    ]:
        assert asker.refusal("POST", f"/api/games/{game}/hint") == refusal


@pytest.mark.parametrize("moves", [0, 1, 2, None], ids=["no move", "half a turn", "one turn", "a whole game"])
def test_a_review_is_of_one_s_own_side_and_is_worked_out_once(node, other_node, moves):
    player = Player(node)
    game = player.new_game(seed=SEED, rules={"payoff": 5})
    socket, path = player.socket(game), f"/api/games/{game}/review"
    assert player.refusal("POST", path) == (409, "not_over")
    if moves is None:
        socket.play_out()
    else:
        for target in ["centre:0", "side:0"][:moves]:
            socket.move("hand:0", target)
        socket.my_turn()
        socket.act("resign")

    finished = verify(player.get(f"/api/games/{game}/record"))
    total = turn_count(finished, 0)
    first = player.request("POST", path)
    assert (first.status_code, first.json()["done"], first.json()["total"]) == (202 if total else 200, 0, total)
    expected = {"done": total, "total": total, **review([judge_turn(finished, 0, n) for n in range(total)])}
    assert reviewed(player, game) == player.at(other_node).post(path) == expected
    assert Player(node).refusal("POST", path) == (403, "not_seated")


def test_a_review_that_is_stuck_holds_up_no_cpu_turn(start_node):
    node = start_node()
    pair = Pair(node, seed=SEED)
    pair.sockets[pair.sockets[0].state["turn"]].move("hand:0", "side:0")
    pair.sockets[0].act("resign")
    for player in (pair.host, pair.guest):
        player.post(f"/api/games/{pair.id}/review")
    (reviewer,) = until(lambda: [process for process in node.family() if "spawn_main" in " ".join(process.cmdline())])
    reviewer.send_signal(signal.SIGSTOP)

    socket = pair.host.socket(pair.host.new_game(seed=SEED, rules={"payoff": 5}))
    socket.move("hand:0", "side:0")
    assert socket.my_turn()
    reviewer.send_signal(signal.SIGCONT)


def test_hints_for_one_position_are_worked_out_once():
    class Counting(WorkerPool):
        jobs = 0

        async def run(self, *job, **options):
            self.jobs += 1
            return await super().run(*job, **options)

    async def ask():
        header = Header("tag", 0, "cpu", (Person("a"), Cpu.latest("easy")), Rules(), seed_with_hand(""))
        table, workers = SimpleNamespace(sitting=Sitting.begin("game", header)), Counting(1)
        coach = Coach(None, None, None, workers, None)
        hints = [*await asyncio.gather(*(coach.hint(table, "a") for _ in range(14))), await coach.hint(table, "a")]
        workers.stop()
        return workers.jobs, hints.count(hints[0])

    assert at_once(lambda: asyncio.run(ask())) == [(1, 15)]


def discard_and_resign(player, game):
    """Gives a try of that turn."""
    socket = player.socket(game)
    socket.my_turn()
    socket.move("hand:0", "side:0")
    socket.act("resign")
    return {"move": reviewed(player, game)["chances"][0]["move"], "line": [{"from": "hand:1", "to": "side:0"}]}


def test_a_try_is_of_one_s_own_turn_in_a_finished_game(node):
    player = Player(node)
    game = player.new_game(seed=SEED, rules={"payoff": 5})
    path = f"/api/games/{game}/try"
    assert player.refusal("POST", path, {"move": 0, "line": [{"from": "hand:1", "to": "side:0"}]}) == (409, "not_over")
    body = discard_and_resign(player, game)
    finished = verify(player.get(f"/api/games/{game}/record"))
    assert player.post(path, body) == judge_try(finished, 0, 0, [Move("hand:1", "side:0")])
    assert Player(node).refusal("POST", path, body) == (403, "not_seated")
    unfinished, misfit = {"from": "hand:0", "to": "centre:0"}, {"from": "hand:0", "to": "side:9"}
    lines = [], [unfinished], [misfit], body["line"] * 2, [{"from": "stock", "to": "side:0"}]
    for wrong in {"move": 1}, {"move": 10**30}, *({"line": line} for line in lines):
        assert player.refusal("POST", path, body | wrong) == (400, "bad_request")


def test_a_try_of_a_shared_deal_that_is_still_secret_tells_only_its_player_and_only_what_they_saw(timed_node, clock):
    settle(timed_node, clock.now())
    racer, club = Player(timed_node), Club([timed_node], "ABCD")
    table, other_table = club.evening()["tables"]
    member = club.by_id[table["players"][club.sockets(table)[0].state["turn"]]]
    for player, game in (racer, racer.post("/api/daily")["id"]), (member, table["game"]):
        body, path = discard_and_resign(player, game), f"/api/games/{game}"
        assert player.refusal("GET", f"{path}/record")[0] == 409
        replay = player.get(f"{path}/replay")
        seen = json.dumps([replay["state"], replay["moves"][: body["move"]]])
        named = re.findall(r'"[A2-9TJQK][SHDC]"', json.dumps(player.post(f"{path}/try", body)))
        assert [card for card in named if card not in seen] == []
        assert club.by_id[other_table["players"][0]].refusal("POST", f"{path}/try", body) == (403, "not_seated")
