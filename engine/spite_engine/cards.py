"""Cards are two letters, rank then suit, such as `TD`. A joker is `XX`."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]
"""Bottom card first."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKER = "XX"
RUN = RANKS[:-1]
"""The ranks of a centre pile, in order: a pile of height h needs `RUN[h]`."""


def all_cards(packs: int, jokers: bool) -> Pile:
    return tuple(rank + suit for rank in RANKS for suit in SUITS) * packs + (JOKER,) * (2 * packs if jokers else 0)


def is_wild(card: Card) -> bool:
    return card[0] not in RUN


def rank_order(card: Card) -> int:
    """Ace lowest, then up to king, then joker."""
    return len(RANKS) if card == JOKER else RANKS.index(card[0])
