import json

from rig.clients import Pair, Visitor, measured
from rig.waiting import until


def serving(node):
    return [p for p in node.family()[1:] if any(link.raddr for link in p.net_connections("tcp"))]


def test_the_metrics_add_up_over_several_workers_and_the_log_is_json_without_secrets(start_node):
    node = start_node(options=["--workers", "2"])
    pair, spectators = Pair(node), []
    until(lambda: spectators.append(Visitor(node).socket(pair.id)) or len(serving(node)) == 2)
    mover = pair.sockets[pair.sockets[0].state["turn"]]
    mover.move("hand:9", "side:0")
    mover.move("hand:0", "side:0")

    with node.redis() as redis:
        redis.zadd("spite:duties", {"round:elsewhere": 2**43})
    for _ in range(6):  # whichever worker answers
        found = measured(node)
        assert (found["spite_sockets"], found["spite_games"]) == (2 + len(spectators), 1)
        assert (found["spite_moves_total"], found["spite_commit_seconds_count"]) == (1, 2)
        assert (found["spite_refusals_total illegal_move"], found["spite_faults_total bug"]) == (1, 0)

    mover.act("resign")
    until(lambda: measured(node)["spite_games"] == 0)
    (line,) = [json.loads(line) for line in node.output.splitlines() if line.startswith("{")]
    assert (line["message"], line["game"], line["reason"]) == ("A game ended", pair.id, "resign")
    seed = pair.host.get(f"/api/games/{pair.id}/record")["seed"]
    assert not any(secret in node.output for secret in (seed, pair.host.token, pair.guest.token))

    serving(node)[0].kill()
    until(lambda: measured(node)["spite_sockets"] < 2 + len(spectators))
    assert measured(node)["spite_moves_total"] == 1
