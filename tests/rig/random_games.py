"""Whole games of random legal moves, under any house rules.

`house_rules` and `random_games` have two seats. `any_rules` and `any_games` have every table and rule.
"""

from random import Random

from hypothesis import strategies as st

from spite_engine import Malformed, Rules, deal, legal_moves, play
from spite_engine.house_rules import HOUSE_RULES, MOST_SEATS

house_rules = st.builds(
    Rules,
    payoff=st.integers(5, 26),
    centre_piles=st.sampled_from([3, 4]),
    jokers=st.booleans(),
    wild_barred=st.sets(st.sampled_from("A27")).map(tuple),
    stock_out=st.sampled_from(["draw", "fewest"]),
)

TABLES = {
    "two": {},
    "three": {"seats": 3},
    "four": {"seats": 4},
    "partners": {"seats": 4, "partners": True},
    "five": {"seats": 5},
    "six": {"seats": 6},
    "pairs": {"seats": 6, "partners": True},
}


def _dealable(chosen, table):
    """With a head start for each of its seats, and pay-off piles that a large table has the cards for."""
    seats = table.get("seats", 2)
    payoff, packs = (chosen["payoff"], chosen["packs"]) if seats < 5 else (5 + chosen["payoff"] % 12, 4)
    starts = [cards % payoff for cards in chosen["head_start"][:seats]]
    try:
        return Rules(**chosen | table | {"payoff": payoff, "packs": packs, "head_start": starts})
    except Malformed:
        return None


def _values(rule):
    one = st.sampled_from(rule.choices)
    if rule.per_seat:
        return st.just([]) | st.lists(one, min_size=MOST_SEATS, max_size=MOST_SEATS)
    return st.sets(one).map(tuple) if rule.is_list else one


_chosen = {rule.name: _values(rule) for rule in HOUSE_RULES if rule.name not in ("seats", "partners")}
any_rules = st.builds(_dealable, st.fixed_dictionaries(_chosen), st.sampled_from(list(TABLES.values()))).filter(bool)


def random_game(seed, rules):
    """Every moment of it. Plays are preferred, or hardly a pile would be finished."""
    random = Random(seed)
    games = [deal(seed, rules)]
    while moves := legal_moves(games[-1]):
        plays = [move for move in moves if move.target.startswith("centre")]
        games.append(play(games[-1], *random.choice(plays if plays and random.random() < 0.9 else moves))[0])
    return games


random_games = st.builds(random_game, st.text(max_size=8), house_rules)
any_games = st.builds(random_game, st.text(max_size=8), any_rules)


def with_hidden_cards_swapped(game, seat):
    hands = {i: player.hand for i, player in enumerate(game.players) if i != seat}
    hidden = [*game.stock, *sum(hands.values(), ()), *(card for p in game.players for card in p.payoff[:-1])]
    Random(0).shuffle(hidden)

    def like(pile):
        return tuple(hidden.pop() for _ in pile)

    players = tuple(
        p._replace(payoff=like(p.payoff[:-1]) + p.payoff[-1:], hand=like(p.hand) if i in hands else p.hand)
        for i, p in enumerate(game.players)
    )
    return game._replace(seed="other", players=players, stock=like(game.stock))
