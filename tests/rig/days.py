"""Settling a day's deal by hand, so that a test knows its cards and does not wait for the search."""

from functools import cache

from spite_engine import LEVELS, Result, deal, play, view
from spite_server.daily.runs import CPU_LEVEL, PAR_LEVEL, track
from spite_server.daily.store import Run, days, runs
from spite_server.database.schema import put
from spite_server.players.store import players
from spite_server.runtime.clock import HOUR
from spite_server.runtime.zones import day_at


@cache
def won_game():
    """A short one, in which seat 0 starts and beats the day's CPU."""
    for seed in map(str, range(1000)):
        game = deal(seed)
        if game.turn == 0:
            while not game.result and game.turns < 64:
                game, _ = play(game, *LEVELS[(PAR_LEVEL, CPU_LEVEL)[game.turn]].choose(view(game, game.turn)))
            if game.result == Result(0, "payoff"):
                return game
    raise AssertionError("no such game")


def settle(node, moment):
    """Gives the date."""
    day, game = day_at(moment), won_game()
    with node.database() as db:
        put(db, days, day=day, seed=game.seed, level=CPU_LEVEL, par=track(game))
    return day


def winning_moves():
    """Seat 0's."""
    game = deal(won_game().seed)
    for move in won_game().moves:
        if game.turn == 0:
            yield move
        game, _ = play(game, *move)


def race_on(socket, moves, until=lambda state: False):
    while socket.my_turn() and not until(socket.state):
        assert "ack" in socket.move(*next(moves))


def crowd(node, day, now, count):
    """That many finished runs and as many racers, written as a booking and a tick write them."""
    run = Run(won=True, played_out=True, seconds=1, payoff_left=0, track=[9, 0])
    with node.database() as db:
        names = {
            f"{letter}{day[-2:]}x{i}": f"{word} {i}"
            for i in range(count)
            for letter, word in (("p", "Finisher"), ("r", "Racer"))
        }
        db.execute(players.insert(), [{"id": id, "name": name, "seen_at": now} for id, name in names.items()])
        finished = {"day": day, "game": "g", "run": run, "finished_at": now - HOUR}
        db.execute(runs.insert(), [finished | {"player": f"p{day[-2:]}x{i}", "place": i} for i in range(count)])
    with node.redis() as redis:
        redis.zadd(f"spite:day:{day}:racers", {f"r{day[-2:]}x{i}": 1 + i % 20 for i in range(count)})
        redis.zadd(f"spite:day:{day}:seen", {f"r{day[-2:]}x{i}": now + HOUR for i in range(count)})
        redis.incr(f"spite:day:{day}:finishes")
