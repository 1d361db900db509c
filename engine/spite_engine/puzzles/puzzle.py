"""A puzzle is a position of the standard game, with only the cards that its solver can see."""

from base64 import b32encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple, Self

from ..cards import Pile
from ..rules import STANDARD
from ..state import SIDE_PILES, Game, Holding

FACE_DOWN = "??"
"""Stands for every hidden card, so nothing that is said of a puzzle can depend on one."""


class Puzzle(NamedTuple):
    id: str
    """It follows from the position, and tells nothing of it."""
    rating: int
    """Before anyone has tried it."""
    position: str

    @classmethod
    def of(cls, game: Game, rating: int) -> Self:
        """The mover's puzzle, in which they have seat 0."""
        own, other = game.players[game.turn], game.players[1 - game.turn]
        counts = game.turns, len(game.stock), len(own.payoff), len(other.payoff), len(other.hand)
        piles = own.hand, own.payoff[-1:], other.payoff[-1:], *own.sides, *other.sides, *game.centre
        position = ",".join([*map(str, counts), *map("".join, piles)])
        return cls(b32encode(sha256(position.encode()).digest()[:5]).decode().lower(), rating, position)

    @property
    def game(self) -> Game:
        fields = self.position.split(",")
        turns, stock, own_left, other_left, other_hand = map(int, fields[:5])
        hand, own_top, other_top, *piles = map(_pile, fields[5:])
        own = Holding(_hidden(own_left - 1) + own_top, hand, tuple(piles[:SIDE_PILES]))
        other = Holding(
            _hidden(other_left - 1) + other_top, _hidden(other_hand), tuple(piles[SIDE_PILES:][:SIDE_PILES])
        )
        return Game("", STANDARD, (own, other), _hidden(stock), tuple(piles[2 * SIDE_PILES :]), turn=0, turns=turns)

    def to_line(self) -> str:
        return f"{self.id} {self.rating} {self.position}"

    @classmethod
    def from_line(cls, line: str) -> Self:
        puzzle_id, rating, position = line.split()
        return cls(puzzle_id, int(rating), position)


@cache
def shipped() -> Mapping[str, Puzzle]:
    """By id. None may ever go, since links and players' results name them."""
    lines = (files(__package__) / "shipped.txt").read_text().splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.from_line, lines)}


def _pile(cards: str) -> Pile:
    return tuple(cards[at : at + 2] for at in range(0, len(cards), 2))


def _hidden(count: int) -> Pile:
    return (FACE_DOWN,) * count
