"""Positions drawn as text. Piles are written bottom first: "9 8", "A..J", "KS XX". A bare rank is a spade."""

from unittest.mock import patch

from spite_engine import Game, Rules, deal, play
from spite_engine.cards import RANKS
from spite_engine.state import SIDE_PILES, Holding

STANDARD = Rules()


def pile(text):
    cards = []
    for word in text.split():
        first, dots, last = word.partition("..")
        words = RANKS[RANKS.index(first) : RANKS.index(last) + 1] if dots else [word]
        cards += [card if len(card) == 2 else card + "S" for card in words]
    return tuple(cards)


def piles(texts, count):
    return tuple(map(pile, texts)) + ((),) * (count - len(texts))


def holding(payoff="Q Q", hand="Q Q Q Q Q", sides=()):
    return Holding(pile(payoff), pile(hand), piles(sides, SIDE_PILES))


def position(
    *,
    centre=(),
    hand="Q",
    payoff="Q Q",
    sides=(),
    their_hand="Q Q Q Q Q",
    their_payoff="Q Q",
    their_sides=(),
    others=(),
    stock=40,
    turns=1,
    rules=STANDARD,
):
    """Seat 0 is to move, and "their" is seat 1. The stock is a pile, or a number of cards.

    `others` are the `holding` of seat 2, which is the partner, and of seat 3.
    """
    players = (holding(payoff, hand, sides), holding(their_payoff, their_hand, their_sides), *others)
    return Game(
        seed="test",
        rules=rules,
        players=players + (holding(),) * (rules.seats - len(players)),
        stock=pile(stock) if isinstance(stock, str) else ("9D",) * stock,
        centre=piles(centre, rules.centre_piles),
        turn=0,
        turns=turns,
    )


def after(game, *moves):
    """Each move is written as "hand:0 centre:1"."""
    for move in moves:
        game, _ = play(game, *move.split())
    return game


def dealt_from(cards, rules):
    """The deal of cards that lie in this order, which no shuffle changes. Gives the game and the shuffles' labels."""
    labels = []

    def shuffle(given, _seed, label):
        labels.append(label)
        return pile(cards) if label == "deal" else given

    with patch("spite_engine.rules.shuffle", shuffle):
        return deal("test", rules), labels
