"""Makes the dump of a new stored format: PYTHONPATH=tests python tests/server/store/make_dump.py FILE

Never remake or edit the dump of a format that has been released. It stands for what users have.
"""

import json
import sys
import tempfile
from pathlib import Path

from rig.clients import Pair, Player, Visitor, both_move, opened, play_on
from rig.days import race_on, settle, winning_moves
from rig.nodes import Clock, Node
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.clock import MINUTE
from spite_server.store.private import private_redis


def play_each_kind(node, clock):
    """Gives the players and the games."""
    friends = Pair(node, seed=seed_with_hand("A", payoff=5), rules={"payoff": 5})
    amani, baraka, bot = friends.host, friends.guest, Player(node, "Zoë 🦓", bot=True)
    friends.sockets[0].move("hand:0", "centre:0")
    friends.sockets[1].reach(friends.sockets[0].act("undo")["v"])
    play_on(*friends.sockets)
    amani.post(f"/api/games/{friends.id}/rematch")
    games = [friends.id, baraka.post(f"/api/games/{friends.id}/rematch")["game"]]

    games.append(bot.new_game(level="hard", rules={"payoff": 5, "jokers": True, "wild_barred": ["A"]}))
    bot.socket(games[-1]).play_out()
    games += [amani.new_game(), amani.new_game(opponent="friend"), amani.new_game(opponent="friend")]
    amani.post(f"/api/games/{games[-1]}/withdraw")

    for rated in range(5):
        game = amani.new_game(opponent="anyone")
        socket = baraka.socket(baraka.new_game(opponent="anyone"))
        both_move(amani.socket(game), socket)
        if not rated:
            games.append(game)
            clock.advance(MINUTE)
            socket.reach(4)
        socket.act("resign")
    games.append(amani.new_game(opponent="anyone"))
    baraka.socket(baraka.new_game(opponent="anyone")).act("resign")  # void
    baraka.post(f"/api/games/{games[-1]}/rematch")
    games.append(baraka.new_game(opponent="anyone"))

    settle(node, clock.now())
    games.append(amani.post("/api/daily")["id"])
    race_on(amani.socket(games[-1]), winning_moves())
    amani.results(8)
    until(lambda: amani.request("POST", f"/api/games/{friends.id}/review").status_code == 200)
    return [amani, baraka, bot], games


def main(file, folder):
    clock = Clock(folder)
    with private_redis(folder / "redis") as url, opened:
        node = Node(folder / "node", url, clock=clock).start()
        players, games = play_each_kind(node, clock)
        paths = ["/api/me", "/api/me/results", "/api/leaderboards/streak", "/api/leaderboards/rating"]
        answers = [(player.token, path, player.get(path)) for player in players for path in paths]
        answers.append((None, "/api/daily/today", {"entries": Visitor(node).get("/api/daily/today")["entries"]}))
        for path in (f"/api/games/{game}{end}" for game in games for end in ("", "/record")):
            if (answer := players[0].request("GET", path)).is_success:
                answers.append((players[0].token, path, answer.json()))
        Visitor(node).post("/api/featured")
        node.close()
        with node.redis() as redis:
            read = {
                "string": lambda key: ["SET", key, redis.get(key)],
                "list": lambda key: ["RPUSH", key, *redis.lrange(key, 0, -1)],
                "set": lambda key: ["SADD", key, *redis.smembers(key)],
                "hash": lambda key: ["HSET", key, *(word for pair in redis.hgetall(key).items() for word in pair)],
                "zset": lambda key: [
                    "ZADD",
                    key,
                    *(w for m, s in redis.zrange(key, 0, -1, withscores=True) for w in (int(s), m)),
                ],
            }
            lasting = sorted(
                key for key in redis.scan_iter() if not 0 <= redis.ttl(key) <= 60 and "presence" not in key
            )
            commands = [read[redis.type(key)](key) for key in lasting]
    lines = [{"now": clock.now()}, *({"command": one} for one in commands), *({"answer": one} for one in answers)]
    file.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
