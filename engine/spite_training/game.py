"""The rules again, on one array that is changed in place. Cards are ranks, and shuffles are not the seed's.

Each row is a pile: its size, and then its cards from the bottom. The last row holds the turn, the result and the rules.
"""

from typing import NamedTuple

import numpy as np

from spite_engine.agents.expert import packing as p
from spite_engine.agents.expert.packing import NOTHING, Array
from spite_engine.agents.position import FULL, WILD
from spite_engine.house_rules import HAND_SIZE
from spite_engine.rules import LAST_TURN

from .compiling import compilable, in_place

PAYOFF, HAND, SIDES, CENTRE, STOCK, STATE = 0, 6, 12, 36, 40, 41
TURN, TURNS, RESULT, SEATS, TEAMS, PILES, PACKS, WILDS, BARRED, FORCED, FEWEST, BLIND, LUCK, BEFORE = range(14)
"""A blind game hides `centre_before`. The state of the shuffle is here too, so that a copy has the same luck."""
DRAWN, PLAYING = 6, 7
"""The results other than the winning team's number, which is that of its first seat."""
SHAPE = (STATE + 1, 4 * 54 + 1)
_MODULUS, _MULTIPLIER = 2**31 - 1, 48271
"""Those of the MINSTD generator."""


class PackedRules(NamedTuple):
    """The house rules, as numbers. `barred` and `forced` are sets of ranks."""

    seats: int
    teams: int
    payoff: int
    piles: int
    packs: int
    jokers: int
    barred: int
    forced: int
    fewest: int


@compilable
def deal(rules: PackedRules, blind: bool) -> Array:
    seats, teams, payoff, piles, packs, jokers, barred, forced, fewest = rules
    game, wilds = np.zeros(SHAPE, np.int64), (4 + 2 * jokers) * packs
    game[STATE, LUCK] = np.random.randint(1, _MODULUS)
    for i, value in enumerate((0, 1, PLAYING, seats, teams, piles, packs, wilds, barred, forced, fewest, int(blind))):
        game[STATE, i] = value
    for i in range(4 * packs * FULL + wilds):
        _shuffle_in(game, min(i // (4 * packs), WILD))
    first = 0
    for seat in range(seats):
        for _ in range(payoff):
            _push(game, PAYOFF + seat, _pop(game, STOCK))
        game[STATE, TURN] = seat
        _draw(game)
        first = seat if top(game, PAYOFF + seat) > top(game, PAYOFF + first) else first
    game[STATE, TURN] = first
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
    if cards_left(game, seat) == 0:
        game[STATE, RESULT] = team(game, seat)
    elif target < CENTRE:
        game[STATE, TURN] = (seat + 1) % game[STATE, SEATS]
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
    me, teams = game[STATE, TURN], game[STATE, TEAMS]
    for k in range(4):
        _look_at_team(game, (me + k) % game[STATE, SEATS], k < teams, facts[p.TEAM * k :])
    facts[p.SEATS], facts[p.PARTNERS] = min(game[STATE, SEATS], p.SEATS_TOLD), teams < game[STATE, SEATS]
    facts[p.BARRED], facts[p.FORCED], facts[p.FEWEST] = game[STATE, BARRED], game[STATE, FORCED], game[STATE, FEWEST]
    facts[p.RIVALS_BEST] = _rivals_best(game, me)

    at[p.STAGE], at[p.STOCK], at[p.HAND], at[p.PAID_SECOND] = p.TO_DISCARD, game[STOCK, 0], 0, 0
    for i in range(game[HAND + me, 0]):
        at[p.HAND] += 1 << 4 * game[HAND + me, i + 1]
    for i in range(8):
        at[p.SIDES + i] = facts[p.MINE + p.PILES + i]
    for i in range(4):
        at[p.CENTRE + i] = height(game, i)
        facts[p.BEFORE + i] = NOTHING if game[STATE, BLIND] or i >= game[STATE, PILES] else game[STATE, BEFORE + i]
    sort_centre(at)

    unseen, packs = facts[p.UNSEEN :], game[STATE, PACKS]
    for rank in range(WILD + 1):
        unseen[rank] = (game[STATE, WILDS] if rank == WILD else 4 * packs) - p.held(at[p.HAND], rank)
    for row in range(SIDES, STOCK):
        for i in range(game[row, 0]):
            unseen[game[row, i + 1]] -= 1
    for row in range(PAYOFF, HAND):
        unseen[top(game, row)] -= game[row, 0] > 0
    for rank in range(WILD + 1):
        unseen[rank] = p.per_two_packs(unseen[rank], packs)


@in_place
def _look_at_team(game: Array, seat: int, seated: bool, columns: Array) -> None:
    for i in range(p.TEAM):
        columns[i] = NOTHING if i == p.TOP or i == p.SECOND else 0
    if not seated:
        return
    first, second = payoff_rows(game, seat)
    columns[p.TOP], columns[p.COUNT], columns[p.HELD] = top(game, first), cards_left(game, seat), game[HAND + seat, 0]
    if second != first and game[second, 0]:
        columns[p.SECOND], columns[p.SECOND_COUNT] = top(game, second), game[second, 0]
    for i in range(4 if second == first else 8):
        columns[p.PILES + i] = _packed(game, side_row(game, seat, i))


@in_place
def team(game: Array, seat: int) -> p.Numbers:
    return seat % game[STATE, TEAMS]


@in_place
def _partner(game: Array, seat: int) -> p.Numbers:
    """The seat itself, if it has none."""
    return (seat + game[STATE, TEAMS]) % game[STATE, SEATS]


@in_place
def payoff_rows(game: Array, seat: int) -> tuple[int, int]:
    """Those of the seat's team, the larger pile first."""
    own, other = PAYOFF + seat, PAYOFF + _partner(game, seat)
    return (other, own) if game[other, 0] > game[own, 0] else (own, other)


@in_place
def side_row(game: Array, seat: int, pile: int) -> p.Numbers:
    """Piles 4 to 7 are the partner's."""
    return SIDES + 4 * (seat if pile < 4 else _partner(game, seat)) + pile % 4


@in_place
def cards_left(game: Array, seat: int) -> p.Numbers:
    """The pay-off cards of the seat's team."""
    partner = _partner(game, seat)
    return game[PAYOFF + seat, 0] + game[PAYOFF + partner, 0] * (partner != seat)


@in_place
def _rivals_best(game: Array, seat: int) -> p.Numbers:
    best = SHAPE[1]
    for k in range(1, game[STATE, TEAMS]):
        best = min(best, cards_left(game, (seat + k) % game[STATE, SEATS]))
    return best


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
            # Odd seats draw from the bottom, so that one seat's draws do not change the next one's luck.
            if game[STATE, TURN] % 2:
                _shift(game, 1, game[STOCK, 0])
            _push(game, hand, _pop(game, STOCK))


@in_place
def _run_out(game: Array) -> None:
    game[STATE, RESULT] = DRAWN
    for seat in range(game[STATE, TEAMS]):
        if game[STATE, FEWEST] and cards_left(game, seat) < _rivals_best(game, seat):
            game[STATE, RESULT] = seat
