"""All that a CPU player knows: its seat's view, checked and turned into ranks."""

from collections import Counter
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from ..cards import RUN, all_cards, is_wild
from ..errors import Malformed, quoted
from ..house_rules import HAND_SIZE, LARGEST_PAYOFF, Rules
from ..moves import Move, split_place
from ..rules import LAST_TURN
from ..state import SIDE_PILES
from .position import FULL, SIDE_PLACES, WILD, Discard, Play, Position, Ranks

_CARDS = all_cards(packs=4, jokers=True)
_RANK_OF = {card: WILD if is_wild(card) else RUN.index(card[0]) for card in _CARDS}


class Payoff(NamedTuple):
    place: str
    top: int
    cards: int


class Team(NamedTuple):
    """The public cards that a seat may play: its own and, if it has one, its partner's."""

    payoffs: tuple[Payoff, ...]
    """Those with cards left, the larger first."""
    sides: tuple[Ranks, ...]
    hand_count: int
    """The seat's own."""

    @property
    def tops(self) -> Ranks:
        return tuple(payoff.top for payoff in self.payoffs)

    @property
    def cards_left(self) -> int:
        return sum(payoff.cards for payoff in self.payoffs)


class Observation(NamedTuple):
    rules: Rules
    fitting: tuple[Ranks, ...]
    """The ranks that a centre pile of each height takes."""
    barred: Ranks
    """The heights that take no wild card."""
    forced: Ranks
    ours: Team
    rivals: tuple[Team, ...]
    """The other teams, in the order of play."""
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
        you, turn = _number(view, "you", 0, rules.seats - 1), _number(view, "turn", 0, rules.seats - 1)
        if you != turn:
            raise Malformed(f"this is the view of seat {you}, but it is the turn of seat {turn}")

        players = _list(_field(view, "players"), '"players"', rules.seats, rules.seats)
        from_mover, teams = players[you:] + players[:you], len(rules.teams)
        ours, *rivals = (_team(from_mover[i::teams]) for i in range(teams))
        piles = _list(_field(view, "centre"), '"centre"', rules.centre_piles, rules.centre_piles)
        centre = [_ranks(pile, "a centre pile", 0, FULL - 1) for pile in piles]
        fitting, barred, forced = _in_ranks(rules)
        return cls(
            rules=rules,
            fitting=fitting,
            barred=barred,
            forced=forced,
            ours=ours,
            rivals=tuple(rivals),
            hand=_ranks(_field(players[you], "hand"), 'the mover\'s "hand"', 1, HAND_SIZE),
            centre=tuple(map(len, centre)),
            centre_before=_heights(view.get("centre_before"), rules.centre_piles),
            centre_cards=sum(centre, ()),
            stock=_number(view, "stock", 0, len(_CARDS)),
            turns=_number(view, "turns", 1, LAST_TURN),
        )

    @property
    def theirs(self) -> Team:
        """The team that moves next."""
        return self.rivals[0]

    @property
    def position(self) -> Position:
        return Position(tuple(sorted(self.centre)), tuple(sorted(self.hand)), self.ours.sides, self.stock)

    @property
    def unseen(self) -> Ranks:
        """How many cards of each rank are face down or in another hand."""
        shown = (pile for team in (self.ours, *self.rivals) for pile in (team.tops, *team.sides))
        counted = Counter(chain(self.hand, self.centre_cards, *shown))
        copies = _copies(self.rules.packs, self.rules.jokers)
        return tuple(max(copies[rank] - counted[rank], 0) for rank in range(WILD + 1))

    def fits(self, rank: int, height: int) -> bool:
        return rank in self.fitting[height]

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
        tops = {place: pile[-1] for place, pile in zip(SIDE_PLACES, self.ours.sides, strict=False) if pile}
        tops |= {payoff.place: payoff.top for payoff in self.ours.payoffs}
        return Play(move.source, tops[move.source], self.centre[j])


@lru_cache(256)
def _in_ranks(rules: Rules) -> tuple[tuple[Ranks, ...], Ranks, Ranks]:
    """What the house rules say of each rank, asked once: a search has no time to ask at each play."""
    cards = {rank: card for card, rank in _RANK_OF.items()}
    fitting = tuple(tuple(rank for rank, card in cards.items() if rules.fits(card, height)) for height in range(FULL))
    barred = tuple(height for height, ranks in enumerate(fitting) if WILD not in ranks)
    return fitting, barred, tuple(rank for rank, card in cards.items() if rules.forces(card))


@cache
def _copies(packs: int, jokers: bool) -> Counter[int]:
    return Counter(_RANK_OF[card] for card in all_cards(packs, jokers))


def _team(players: list[object]) -> Team:
    payoffs, sides = [], []
    for place, player in zip(("payoff", "partner_payoff"), players, strict=False):
        payoff = _field(player, "payoff", "a player")
        if (top := _field(payoff, "top", '"payoff"')) is not None:
            payoffs.append(Payoff(place, _rank(top), _number(payoff, "count", 1, LARGEST_PAYOFF, '"payoff"')))
        sides += _list(_field(player, "sides", "a player"), '"sides"', SIDE_PILES, SIDE_PILES)
    if not payoffs:
        raise Malformed("the game is not in play: a pay-off pile shows no card")
    return Team(
        payoffs=tuple(sorted(payoffs, key=lambda payoff: -payoff.cards)),
        sides=tuple(_ranks(pile, "a side pile", 0, len(_CARDS)) for pile in sides),
        hand_count=_number(players[0], "hand_count", 0, HAND_SIZE, "a player"),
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
