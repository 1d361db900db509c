"""Positions drawn as text. Piles are written bottom first: "9 8", "A..J", "KS XX". A bare rank is a spade."""

from spite_engine import Game, Rules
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


def position(
    *,
    centre=(),
    hand="Q",
    payoff="Q Q",
    sides=(),
    their_hand="Q Q Q Q Q",
    their_payoff="Q Q",
    their_sides=(),
    stock=40,
    turns=1,
    rules=STANDARD,
):
    """Seat 0 is to move. The stock is a pile, or a number of cards."""
    return Game(
        seed="test",
        rules=rules,
        players=(
            Holding(pile(payoff), pile(hand), piles(sides, SIDE_PILES)),
            Holding(pile(their_payoff), pile(their_hand), piles(their_sides, SIDE_PILES)),
        ),
        stock=pile(stock) if isinstance(stock, str) else ("9D",) * stock,
        centre=piles(centre, rules.centre_piles),
        turn=0,
        turns=turns,
    )
