"""The rules again, on one array that is changed in place. Cards are ranks, and shuffles are not the seed's.

Each row is a pile: its size, and then its cards from the bottom. The last row holds the turn, the result and the rules.
"""

import numpy as np

from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.packing import NOTHING, Array
from spite_engine.agents.position import FULL, WILD
from spite_engine.house_rules import HAND_SIZE
from spite_engine.rules import LAST_TURN

from .compiling import compilable, in_place

PAYOFF, HAND, SIDES, CENTRE, STOCK, STATE = 0, 2, 4, 12, 16, 17
TURN, TURNS, RESULT, PILES, WILDS, BARRED, FEWEST, BLIND, LUCK, BEFORE = range(10)
"""A blind game hides `centre_before`. The state of the shuffle is here too, so that a copy has the same luck."""
DRAWN, PLAYING = 2, 3
"""The results other than the winner's seat."""
SHAPE = (STATE + 1, 109)
_MODULUS, _MULTIPLIER = 2**31 - 1, 48271
"""Those of the MINSTD generator."""


@compilable
def deal(payoff: int, piles: int, wilds: int, barred: int, fewest: int, blind: bool) -> Array:
    game = np.zeros(SHAPE, np.int64)
    game[STATE, LUCK] = np.random.randint(1, _MODULUS)
    for i, value in enumerate((0, 1, PLAYING, piles, wilds, barred, fewest, int(blind))):
        game[STATE, i] = value
    for i in range(8 * FULL + wilds):
        _shuffle_in(game, min(i // 8, WILD))
    for seat in range(2):
        for _ in range(payoff):
            _push(game, PAYOFF + seat, _pop(game, STOCK))
        game[STATE, TURN] = seat
        _draw(game)
    game[STATE, TURN] = top(game, PAYOFF + 1) > top(game, PAYOFF)
    return game


@in_place
def move(game: Array, source: int, rank: int, target: int) -> None:
    """Move a card of this rank from one row to another. The move must be legal."""
    seat = game[STATE, TURN]
    if source == HAND + seat:
        for i in range(1, game[source, 0]):
            if game[source, i] == rank:
                game[source, i] = top(game, source)
                break
    _pop(game, source)
    _push(game, target, rank)
    if game[PAYOFF + seat, 0] == 0:
        game[STATE, RESULT] = seat
    elif target < CENTRE:
        game[STATE, TURN] = 1 - seat
        game[STATE, TURNS] += 1
        for i in range(4):
            game[STATE, BEFORE + i] = game[CENTRE + i, 0]
        if game[STATE, TURNS] > LAST_TURN:
            _run_out(game)
        else:
            _draw(game)
    else:
        if game[target, 0] == FULL:
            for _ in range(FULL):
                _shuffle_in(game, _pop(game, target))
        if game[HAND + seat, 0] == 0:
            _draw(game)


@in_place
def look(game: Array, at: Array, facts: Array) -> None:
    """Fill in the mover's position, and the other facts that the mover can see."""
    me = game[STATE, TURN]
    at[p.STAGE], at[p.STOCK], at[p.HAND] = p.TO_DISCARD, game[STOCK, 0], 0
    for i in range(game[HAND + me, 0]):
        at[p.HAND] += 1 << 4 * game[HAND + me, i + 1]
    for i in range(4):
        at[p.SIDES + i] = _packed(game, SIDES + 4 * me + i)
        at[p.CENTRE + i] = height(game, i)
        facts[p.THEIR_SIDES + i] = _packed(game, SIDES + 4 * (1 - me) + i)
        facts[p.BEFORE + i] = NOTHING if game[STATE, BLIND] or i >= game[STATE, PILES] else game[STATE, BEFORE + i]
    sort_centre(at)

    facts[p.MY_TOP], facts[p.MY_COUNT] = top(game, PAYOFF + me), game[PAYOFF + me, 0]
    facts[p.THEIR_TOP], facts[p.THEIR_COUNT] = top(game, PAYOFF + 1 - me), game[PAYOFF + 1 - me, 0]
    facts[p.THEIR_HAND] = game[HAND + 1 - me, 0]
    facts[p.BARRED], facts[p.FEWEST] = game[STATE, BARRED], game[STATE, FEWEST]
    for rank in range(WILD + 1):
        facts[p.UNSEEN + rank] = (game[STATE, WILDS] if rank == WILD else 8) - p.held(at[p.HAND], rank)
    for row in range(SIDES, STOCK):
        for i in range(game[row, 0]):
            facts[p.UNSEEN + game[row, i + 1]] -= 1
    for seat in range(2):
        facts[p.UNSEEN + top(game, PAYOFF + seat)] -= 1


@in_place
def height(game: Array, pile: int) -> p.Numbers:
    return game[CENTRE + pile, 0] if pile < game[STATE, PILES] else NOTHING


@in_place
def sort_centre(at: Array) -> None:
    for first in (0, 1, 2, 0, 1, 0):
        i = p.CENTRE + first
        at[i], at[i + 1] = min(at[i], at[i + 1]), max(at[i], at[i + 1])


@in_place
def top(game: Array, row: int) -> p.Numbers:
    return game[row, game[row, 0]]


@in_place
def _packed(game: Array, row: int) -> int:
    pile = 0
    for i in range(game[row, 0]):
        pile = p.pushed(pile, game[row, i + 1])
    return pile


@in_place
def _push(game: Array, row: int, rank: int) -> None:
    game[row, 0] += 1
    game[row, game[row, 0]] = rank


@in_place
def _pop(game: Array, row: int) -> p.Numbers:
    game[row, 0] -= 1
    return game[row, game[row, 0] + 1]


@in_place
def _shuffle_in(game: Array, rank: int) -> None:
    """At a random depth. Since nobody has seen the stock, that is as good as shuffling it all."""
    _push(game, STOCK, rank)
    game[STATE, LUCK] = game[STATE, LUCK] * _MULTIPLIER % _MODULUS
    _shift(game, game[STOCK, 0], 1 + game[STATE, LUCK] * game[STOCK, 0] // _MODULUS)


@in_place
def _shift(game: Array, start: int, end: int) -> None:
    """Move one card within the stock."""
    step = 1 if end > start else -1
    for i in range(start, end, step):
        game[STOCK, i], game[STOCK, i + step] = game[STOCK, i + step], game[STOCK, i]


@in_place
def _draw(game: Array) -> None:
    hand = HAND + game[STATE, TURN]
    if HAND_SIZE - game[hand, 0] > game[STOCK, 0]:
        _run_out(game)
    else:
        while game[hand, 0] < HAND_SIZE:
            # Seat 1 draws from the bottom, so that one seat's draws do not change the other's luck.
            if hand > HAND:
                _shift(game, 1, game[STOCK, 0])
            _push(game, hand, _pop(game, STOCK))


@in_place
def _run_out(game: Array) -> None:
    lead = game[PAYOFF + 1, 0] - game[PAYOFF, 0]
    game[STATE, RESULT] = int(lead < 0) if game[STATE, FEWEST] and lead else DRAWN
