"""The shuffle that anyone can check, in any language, from a game's seed."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from .cards import Card, Pile


def shuffle(cards: Iterable[Card], seed: str, label: str) -> Pile:
    """The result depends on which cards there are, not on their order.

    So two games of one deal, whose stocks have come to differ a little, still meet their shared cards in one order.
    """
    start = f"{seed}:{label}:".encode()
    keyed = {
        sha256(start + name).digest(): card for card, copies in Counter(cards).items() for name in _names(card, copies)
    }
    return tuple([keyed[digest] for digest in sorted(keyed)])


@cache
def _names(card: Card, copies: int) -> tuple[bytes, ...]:
    """Kept, since shuffling the finished piles is about half of what a game's moves cost."""
    return tuple(f"{card}:{copy}".encode() for copy in range(copies))


def deal_hash(seed: str) -> str:
    """Public from the start, so that the seed cannot be swapped later."""
    return sha256(seed.encode()).hexdigest()
