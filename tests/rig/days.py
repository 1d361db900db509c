"""Settling a day's deal by hand, so that a test knows its cards and does not wait for the search."""

import json
from functools import cache

from spite_engine import LEVELS, Result, deal, play, view
from spite_server.daily.runs import CPU_LEVEL, PAR_LEVEL, track
from spite_server.daily.store import DailyDeal
from spite_server.runtime.clock import HOUR
from spite_server.sitting.days import day_at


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
    with node.redis() as redis:
        redis.set(f"spite:day:{day}", DailyDeal(seed=game.seed, level=CPU_LEVEL, par=track(game)).encode())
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
    run = json.dumps({"game": "g", "won": True, "played_out": True, "seconds": 1, "payoff_left": 0, "track": [9, 0]})
    with node.redis() as redis, redis.pipeline(transaction=False) as pipe:
        for i in range(count):
            pipe.hset(f"spite:player:p{i}", "name", f"Finisher {i}").hset(f"spite:player:r{i}", "name", f"Racer {i}")
            pipe.zadd(f"spite:day:{day}:board", {f"p{i}": i}).hset(f"spite:day:{day}:runs", f"p{i}", run)
            pipe.zadd(f"spite:day:{day}:racers", {f"r{i}": 1 + i % 20}).zadd(
                f"spite:day:{day}:seen", {f"r{i}": now + HOUR}
            )
        pipe.execute()
