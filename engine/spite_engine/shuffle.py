"""The shuffle that anyone can check, in any language, from a game's seed."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from .cards import Card, Pile


def shuffle(cards: Iterable[Card], seed: str, label: str) -> Pile:
    """The result depends on which cards there are, not on their order.

    So two games of one deal, whose stocks have come to differ a little, still meet their shared cards in one order.
    """
    keyed = [
        (sha256(f"{seed}:{label}:{card}:{copy}".encode()).digest(), card)
        for card, copies in Counter(cards).items()
        for copy in range(copies)
    ]
    return tuple(card for _, card in sorted(keyed))


def deal_hash(seed: str) -> str:
    """Public from the start, so that the seed cannot be swapped later."""
    return sha256(seed.encode()).hexdigest()
