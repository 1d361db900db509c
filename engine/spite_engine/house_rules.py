"""The house rules, and what each does to play.

A field describes a rule: checks, flags, the page's form and the API's schema follow from it. A method gives its effect,
and both the rules of play and the CPU's search ask that method.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self, TypeAlias, cast

from .cards import RUN, Card, Pile, all_cards, is_wild
from .errors import Malformed, quoted

BARRABLE = ("A", "2", "7")
FORCIBLE = ("A", "2")
LARGEST_PAYOFF = 30
HAND_SIZE = 5
MOST_SEATS = 6
MOST_PACKS = 4
SMALLEST_STOCK = 42
"""After the deal."""

RulesJson: TypeAlias = dict[str, Any]


class HouseRule(NamedTuple):
    name: str
    default: Any
    """Its type is the rule's: a whole number, true or false, a word, or a tuple of any of the choices.

    `None` is a whole number that follows the seats: one for each, as far as its choices go.
    """
    choices: Sequence[Any]
    meaning: str
    always_written: bool
    """Whether the rules' JSON holds it even at its default."""
    per_seat: bool
    """Whether its tuple has one choice for each seat, and is not a set of them."""

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def wanted(self) -> str:
        """Its choices, in words."""
        if isinstance(self.choices, range):
            number = f"a whole number from {self.choices[0]} to {self.choices[-1]}"
            return f"a list with {number} for each seat" if self.per_seat else number
        *others, last = (f'"{each}"' if isinstance(each, str) else str(each).lower() for each in self.choices)
        listed = ", ".join(others)
        return f"a list of any of {listed} and {last}" if self.is_list else f"{listed} or {last}"

    def read(self, value: object) -> Any:
        """In one spelling and one order, so that the same rules are equal however they were asked for."""
        if not self.is_list:
            return self._choice(value, value)
        if not isinstance(value, list | tuple):
            raise self._refusal(value)
        chosen = [self._choice(each, value) for each in value]
        return tuple(chosen if self.per_seat else (choice for choice in self.choices if choice in chosen))

    def to_json(self, value: Any) -> Any:
        return list(value) if self.is_list else value

    def default_at(self, seats: int) -> Any:
        return min(seats, self.choices[-1]) if self.default is None else self.default

    def _choice(self, given: object, whole: object) -> Any:
        # By type as well, since True and 20.0 compare equal to whole numbers.
        if type(given) is type(self.choices[0]) and given in self.choices:
            return given
        for choice in self.choices:
            if isinstance(given, str) and isinstance(choice, str) and given.strip().lower() == choice.lower():
                return choice
        raise self._refusal(whole)

    def _refusal(self, value: object) -> Malformed:
        return Malformed(f"the house rule {self.name} must be {self.wanted}, not {quoted(value)}")


def _about(
    choices: Sequence[object], meaning: str, *, always_written: bool = False, per_seat: bool = False
) -> dict[str, Any]:
    return {"choices": choices, "meaning": meaning, "always_written": always_written, "per_seat": per_seat}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the standard game. A value out of range, or a game that cannot be dealt, raises `Malformed`."""

    payoff: int = field(
        default=20, metadata=_about(range(5, LARGEST_PAYOFF + 1), "Cards in a pay-off pile", always_written=True)
    )
    centre_piles: int = field(default=3, metadata=_about((3, 4), "Centre piles", always_written=True))
    jokers: bool = field(
        default=False, metadata=_about((True, False), "Add two jokers for each pack", always_written=True)
    )
    wild_barred: tuple[str, ...] = field(
        default=(), metadata=_about(BARRABLE, "Ranks that a wild card may not stand for", always_written=True)
    )
    stock_out: Literal["draw", "fewest"] = field(
        default="draw", metadata=_about(("draw", "fewest"), "When the stock runs out", always_written=True)
    )
    seats: int = field(default=2, metadata=_about(range(2, MOST_SEATS + 1), "Seats at the table"))
    partners: bool = field(default=False, metadata=_about((True, False), "Each seat plays with the one opposite"))
    packs: int = field(default=cast(int, None), metadata=_about((2, 3, MOST_PACKS), "Packs of cards"))
    forced: tuple[str, ...] = field(
        default=(), metadata=_about(FORCIBLE, "Ranks that must be played, if they fit, before a discard")
    )
    head_start: tuple[int, ...] = field(
        default=(), metadata=_about(range(LARGEST_PAYOFF), "How many fewer pay-off cards each is dealt", per_seat=True)
    )

    def __post_init__(self) -> None:
        for rule in HOUSE_RULES:
            given = getattr(self, rule.name)
            value = rule.default_at(self.seats) if given is rule.default else rule.read(given)
            object.__setattr__(self, rule.name, value)
        if self.partners and self.seats not in (4, 6):
            raise Malformed(f"partners need four seats or six, not {self.seats}")
        if len(self.head_start) not in (0, self.seats):
            raise Malformed(f"head_start needs a number for each of the {self.seats} seats, not {len(self.head_start)}")
        if not any(self.head_start):
            object.__setattr__(self, "head_start", ())
        if min(self.payoffs) < 1:
            raise Malformed(
                f"each seat must keep a pay-off card: with payoff {self.payoff}, a head_start can be at most"
                f" {self.payoff - 1}, not {max(self.head_start)}"
            )
        if self.largest_payoff < self.payoff:
            raise Malformed(
                f"the deal would leave fewer than {SMALLEST_STOCK} cards in the stock: with {self.seats} seats and"
                f" {len(self.cards)} cards, payoff can be at most {self.largest_payoff}, not {self.payoff}"
            )

    @property
    def cards(self) -> Pile:
        return all_cards(self.packs, self.jokers)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """How many pay-off cards each seat is dealt."""
        return tuple(self.payoff - fewer for fewer in self.head_start or (0,) * self.seats)

    @property
    def largest_payoff(self) -> int:
        """The most that the other rules leave cards for."""
        to_deal = len(self.cards) - SMALLEST_STOCK + sum(self.head_start)
        return min(to_deal // self.seats - HAND_SIZE, LARGEST_PAYOFF)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together. Without partners, each is a team of its own."""
        count = self.seats // 2 if self.partners else self.seats
        return tuple(tuple(range(first, self.seats, count)) for first in range(count))

    def team(self, seat: int) -> tuple[int, ...]:
        return next(team for team in self.teams if seat in team)

    def partner(self, seat: int) -> int:
        """The seat opposite, whose pay-off pile and side piles this one may play from. Without partners, itself."""
        return (seat + self.seats // 2) % self.seats if self.partners else seat

    def fits(self, card: Card, height: int) -> bool:
        """Whether the card may go on a centre pile of this height."""
        needed = RUN[height]
        return needed not in self.wild_barred if is_wild(card) else card[0] == needed

    def forces(self, card: Card) -> bool:
        """Whether the mover may not discard while this card of their own fits a centre pile."""
        return card[0] in self.forced

    def stock_out_winner(self, cards_left: Mapping[int, int]) -> int | None:
        """Who wins when the stock runs out, given each team's pay-off cards. `None` is a draw."""
        return fewest(cards_left) if self.stock_out == "fewest" else None

    @classmethod
    def from_json(cls, data: object) -> Self:
        """An unknown rule is refused: to ignore it would deal a different game from the one asked for."""
        if not isinstance(data, dict):
            raise Malformed(f"the house rules must be an object, not {quoted(data)}")
        known = [rule.name for rule in HOUSE_RULES]
        for name in data:
            if name not in known:
                raise Malformed(f"there is no house rule {quoted(name)}; there are {', '.join(known)}")
        return cls(**data)

    def to_json(self) -> RulesJson:
        return {name: list(value) if type(value) is tuple else value for name, value in _written(self)}


HOUSE_RULES = tuple(HouseRule(each.name, each.default, **each.metadata) for each in fields(Rules))


def fewest(cards_left: Mapping[int, int]) -> int | None:
    """The one team with the fewest pay-off cards. A shared lead has no winner."""
    first, *others = (team for team, cards in cards_left.items() if cards == min(cards_left.values()))
    return None if others else first


@lru_cache(256)
def _written(rules: Rules) -> tuple[tuple[str, Any], ...]:
    """Kept, since every view holds the rules."""
    return tuple(
        (rule.name, value)
        for rule in HOUSE_RULES
        if (value := getattr(rules, rule.name)) != rule.default_at(rules.seats) or rule.always_written
    )
