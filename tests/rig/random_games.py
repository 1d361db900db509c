"""Whole games of random legal moves, under any house rules."""

from random import Random

from hypothesis import strategies as st

from spite_engine import Rules, deal, legal_moves, play

house_rules = st.builds(
    Rules,
    payoff=st.integers(5, 26),
    centre_piles=st.sampled_from([3, 4]),
    jokers=st.booleans(),
    wild_barred=st.sets(st.sampled_from("A27")).map(tuple),
    stock_out=st.sampled_from(["draw", "fewest"]),
)


def random_game(seed, rules):
    """Every moment of it. Plays are preferred, or hardly a pile would be finished."""
    random = Random(seed)
    games = [deal(seed, rules)]
    while moves := legal_moves(games[-1]):
        plays = [move for move in moves if move.target.startswith("centre")]
        games.append(play(games[-1], *random.choice(plays if plays and random.random() < 0.9 else moves))[0])
    return games


random_games = st.builds(random_game, st.text(max_size=8), house_rules)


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
