"""A store with one of everything, and what the server answers about it."""

from rig.clients import Pair, Player, Visitor, both_move, play_on
from rig.days import race_on, settle, winning_moves
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_engine.records import FORMAT
from spite_server.runtime.clock import MINUTE


def play_each_kind(node, clock, settle=settle):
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


def add_what_is_newer(players, games):
    """Than the first release: a room with a larger table and a slow clock, a note, an evening, a recovery code,
    a rating against the CPU, and a game with a hint."""
    amani, baraka, bot = players
    rules = {"seats": 4, "partners": True, "payoff": 5, "forced": ["A"]}
    room = f"/api/rooms/{baraka.post('/api/rooms', {'rules': rules, 'turn_seconds': 86400})['id']}"
    for member in amani, bot:
        member.post(f"{room}/join")
    games.append(game := baraka.post(f"{room}/games")["id"])
    bot.join(game, seat=3)
    for method in "POST", "DELETE", "POST", "POST":
        baraka.call(method, f"/api/games/{game}/cpu")
    bot.socket(game).act("resign")
    baraka.socket(game).play_out()
    until(lambda: amani.get(room)["played"])
    evening = baraka.post(f"{room}/evening", {"rounds": 2, "minutes": 5, "players": [amani.id, baraka.id]})
    baraka.call("DELETE", f"{room}/evening/time")
    games.append(evening["tables"][0]["game"])
    for socket in amani.socket(games[-1]), baraka.socket(games[-1]):
        if socket.state["turn"] == socket.state["you"] and not socket.state["result"]:
            socket.play_out()
    until(lambda: amani.get(room)["played"] == 2)
    games.append(amani.post(f"{room}/games")["id"])
    amani.post(f"{room}/notes", {"text": "Karibu 🦓"})
    amani.post("/api/me/recovery")
    baraka.socket(baraka.new_game()).act("resign")
    until(lambda: baraka.get("/api/me/results")["cpu_rating"])
    baraka.socket(hinted := baraka.new_game()).my_turn()
    baraka.post(f"/api/games/{hinted}/hint")
    return [(amani.token, path, amani.get(path)) for path in (room, f"{room}/past", f"{room}/evening")]


def answers_about(players, games, ends):
    """Each a token, a path and the answer. `ends` are the games' routes."""
    paths = ["/api/me", "/api/me/results", "/api/leaderboards/streak", "/api/leaderboards/rating"]
    answers = [(player.token, path, player.get(path)) for player in players for path in paths]
    answers.append((None, "/api/daily/today", {"entries": Visitor(players[0].node).get("/api/daily/today")["entries"]}))
    for path in (f"/api/games/{game}{end}" for game in games for end in ends):
        if (answer := players[0].request("GET", path)).is_success:
            answers.append((players[0].token, path, answer.json()))
    return answers


def holds(actual, expected):
    """A later release may add fields."""
    if isinstance(expected, dict):
        return all(name in actual and holds(actual[name], value) for name, value in _as_today(expected).items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def _as_today(answer):
    """A record is always given in the latest format, and a review's mistake has no `reason`."""
    if {"format", "deal_hash"} <= answer.keys():
        return answer | {"format": FORMAT}
    if {"cost", "better"} <= answer.keys():
        return {name: value for name, value in answer.items() if name != "reason"}
    return answer
