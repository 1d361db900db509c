"""All that a CPU player knows: its seat's view, checked and turned into ranks."""

from collections import Counter
from itertools import chain
from typing import Any, NamedTuple, Self

from ..cards import RUN, is_wild, two_packs
from ..errors import Malformed, quoted
from ..house_rules import LARGEST_PAYOFF, Rules
from ..moves import Move, split_place
from ..rules import LAST_TURN
from ..state import HAND_SIZE, SEATS, SIDE_PILES
from .position import FULL, WILD, Discard, Play, Position, Ranks

_CARDS = two_packs(jokers=True)
_RANK_OF = {card: WILD if is_wild(card) else RUN.index(card[0]) for card in _CARDS}
_COPIES = {
    jokers: [[_RANK_OF[card] for card in two_packs(jokers)].count(rank) for rank in range(WILD + 1)]
    for jokers in (False, True)
}


class Seen(NamedTuple):
    """A player's public cards."""

    payoff_top: int
    payoff_count: int
    hand_count: int
    sides: tuple[Ranks, ...]


class Sight(NamedTuple):
    rules: Rules
    barred: Ranks
    """The heights that take no wild card."""
    me: Seen
    opponent: Seen
    hand: Ranks
    centre: Ranks
    """The heights of the piles. These and the hand are in the table's order, which a move's numbers follow."""
    centre_before: Ranks | None
    """Their heights when this turn began, if the view tells."""
    centre_cards: Ranks
    stock: int
    turns: int

    @classmethod
    def of(cls, view: Any) -> Self:
        rules = Rules.from_json(_field(view, "rules"))
        if view.get("result") is not None:
            raise Malformed("the game is over")
        if _field(view, "you") is None:
            raise Malformed('this is a spectator\'s view: "you" is null')
        you, turn = _number(view, "you", 0, 1), _number(view, "turn", 0, 1)
        if you != turn:
            raise Malformed(f"this is the view of seat {you}, but it is the turn of seat {turn}")

        players = _list(_field(view, "players"), '"players"', len(SEATS), len(SEATS))
        piles = _list(_field(view, "centre"), '"centre"', rules.centre_piles, rules.centre_piles)
        centre = [_ranks(pile, "a centre pile", 0, FULL - 1) for pile in piles]
        return cls(
            rules=rules,
            barred=tuple(map(RUN.index, rules.wild_barred)),
            me=_seen(players[you]),
            opponent=_seen(players[1 - you]),
            hand=_ranks(_field(players[you], "hand"), 'the mover\'s "hand"', 1, HAND_SIZE),
            centre=tuple(map(len, centre)),
            centre_before=_heights(view.get("centre_before"), rules.centre_piles),
            centre_cards=sum(centre, ()),
            stock=_number(view, "stock", 0, len(_CARDS)),
            turns=_number(view, "turns", 1, LAST_TURN),
        )

    @property
    def position(self) -> Position:
        return Position(tuple(sorted(self.centre)), tuple(sorted(self.hand)), self.me.sides, self.stock)

    @property
    def unseen(self) -> Ranks:
        """How many cards of each rank are face down or in the opponent's hand."""
        me, them = self.me, self.opponent
        seen = Counter(chain(self.hand, self.centre_cards, *me.sides, *them.sides, (me.payoff_top, them.payoff_top)))
        return tuple(max(copies - seen[rank], 0) for rank, copies in enumerate(_COPIES[self.rules.jokers]))

    def fits(self, rank: int, height: int) -> bool:
        return height not in self.barred if rank == WILD else rank == height

    def move(self, step: Play | Discard) -> Move:
        """The move that takes this step from the present position."""
        if isinstance(step, Discard):
            return Move(f"hand:{self.hand.index(step.rank)}", f"side:{step.side}")
        source = f"hand:{self.hand.index(step.rank)}" if step.source == "hand" else step.source
        return Move(source, f"centre:{self.centre.index(step.height)}")

    def step(self, move: Move) -> Play | Discard:
        """The step that this legal move takes."""
        (source, i), (target, j) = split_place(move.source), split_place(move.target)
        if source == "hand":
            return Play(source, self.hand[i], self.centre[j]) if target == "centre" else Discard(self.hand[i], j)
        return Play(move.source, self.me.sides[i][-1] if source == "side" else self.me.payoff_top, self.centre[j])


def _seen(player: object) -> Seen:
    payoff = _field(player, "payoff", "a player")
    if (top := _field(payoff, "top", '"payoff"')) is None:
        raise Malformed("the game is not in play: a pay-off pile shows no card")
    sides = _list(_field(player, "sides", "a player"), '"sides"', SIDE_PILES, SIDE_PILES)
    return Seen(
        payoff_top=_rank(top),
        payoff_count=_number(payoff, "count", 1, LARGEST_PAYOFF, '"payoff"'),
        hand_count=_number(player, "hand_count", 0, HAND_SIZE, "a player"),
        sides=tuple(_ranks(pile, "a side pile", 0, len(_CARDS)) for pile in sides),
    )


def _field(data: object, name: str, owner: str = "the view") -> object:
    if not isinstance(data, dict):
        raise Malformed(f"{owner} must be an object, not {quoted(data)}")
    if name not in data:
        raise Malformed(f'{owner} has no "{name}"')
    return data[name]


def _number(data: object, name: str, least: int, most: int, owner: str = "the view") -> int:
    value = _field(data, name, owner)
    if type(value) is not int or not least <= value <= most:
        raise Malformed(f'"{name}" must be a whole number from {least} to {most}, not {quoted(value)}')
    return value


def _list(value: object, name: str, least: int, most: int) -> list[object]:
    if not isinstance(value, list):
        raise Malformed(f"{name} must be a list, not {quoted(value)}")
    if not least <= len(value) <= most:
        raise Malformed(f"{name} must hold {most if least == most else f'{least} to {most}'} items, not {len(value)}")
    return value


def _heights(value: object, piles: int) -> Ranks | None:
    if value is None:
        return None
    listed = _list(value, '"centre_before"', piles, piles)
    heights = tuple(height for height in listed if type(height) is int and 0 <= height < FULL)
    if len(heights) < piles:
        raise Malformed(f'"centre_before" must hold heights from 0 to {FULL - 1}, not {quoted(value)}')
    return heights


def _ranks(cards: object, name: str, least: int, most: int) -> Ranks:
    return tuple(map(_rank, _list(cards, name, least, most)))


def _rank(card: object) -> int:
    rank = _RANK_OF.get(card.strip().upper()) if isinstance(card, str) else None
    if rank is None:
        raise Malformed(f"{quoted(card)} is not a card")
    return rank
