"""Games of the greatest length, written straight into a store."""

from functools import cache
from random import Random

from spite_engine import Rules, deal, legal_moves, play
from spite_server.runtime.clock import wall_clock
from spite_server.sitting.changes import Change, Forfeits, Header, Moves, Undoes, new_tag
from spite_server.sitting.people import Person
from spite_server.sitting.sitting import LAST_UNDO
from spite_server.store.formats import encode_change, encode_header

_RULES = Rules(payoff=26, centre_piles=4, jokers=True)


@cache
def _longest_course():
    """A seed, and the seat and move of each step of a game in which nobody plays their last pay-off card."""

    def course(seed):
        game, random, steps = deal(seed, _RULES), Random(seed), []
        while not game.result and game.turns < 500:
            last_card = len(game.players[game.turn].payoff) == 1
            moves = [move for move in legal_moves(game) if not (last_card and move.source == "payoff")]
            plays = [move for move in moves if move.target.startswith("centre")]
            move = random.choice([each for each in plays if each.source.startswith("side")] or plays or moves)
            after, _ = play(game, *move)
            if after.result:
                break
            steps.append((game.turn, move, after.undone is not None))
            game = after
        return seed, steps

    return max(map(course, map(str, range(12))), key=lambda each: len(each[1]))


def store_long_game(redis, game_id, player_ids, *, changes=None, finished=False):
    """Plays and undos up to their limit, and then as many moves as the stock allows."""
    seed, steps = _longest_course()
    effects, padded = [], False
    for seat, move, can_undo in steps:
        if can_undo and not padded:
            effects += [(seat, Moves(*move)), (seat, Undoes())] * ((LAST_UNDO - len(effects)) // 2 - 1)
            padded = True
        effects.append((seat, Moves(*move)))
    effects = effects[:changes] + [(0, Forfeits("resign"))] * finished
    now = wall_clock()
    header = Header(new_tag(), now, "friend", tuple(map(Person, player_ids)), _RULES, seed)
    entries = [
        encode_change(Change(new_tag(), now, seat, f"action {v}", effect)) for v, (seat, effect) in enumerate(effects)
    ]
    redis.rpush(f"spite:game:{game_id}", encode_header(header), *entries)
    for player_id in player_ids if not finished else []:
        redis.zadd(f"spite:player:{player_id}:open", {game_id: now})
    return game_id
