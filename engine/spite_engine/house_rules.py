"""The five house rules."""

from dataclasses import dataclass, fields
from typing import Literal, Self, TypedDict

from .cards import RUN, Card, is_wild
from .errors import Malformed, quoted

BARRABLE = ("A", "2", "7")
LARGEST_PAYOFF = 26


class RulesJson(TypedDict):
    payoff: int
    centre_piles: int
    jokers: bool
    wild_barred: list[str]
    stock_out: Literal["draw", "fewest"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the standard game. A value out of range raises `Malformed`."""

    payoff: int = 20
    centre_piles: int = 3
    jokers: bool = False
    wild_barred: tuple[str, ...] = ()
    stock_out: Literal["draw", "fewest"] = "draw"

    def __post_init__(self) -> None:
        # `type(...) is int`, since True and 20.0 compare equal to whole numbers.
        sizes = f"a whole number from 5 to {LARGEST_PAYOFF}"
        self._expect("payoff", type(self.payoff) is int and 5 <= self.payoff <= LARGEST_PAYOFF, sizes)
        self._expect("centre_piles", type(self.centre_piles) is int and self.centre_piles in (3, 4), "3 or 4")
        self._expect("jokers", type(self.jokers) is bool, "true or false")

        stock_out = str(self.stock_out).strip().lower()
        self._expect("stock_out", stock_out in ("draw", "fewest"), '"draw" or "fewest"')
        object.__setattr__(self, "stock_out", stock_out)

        ranks = 'a list of any of "A", "2" and "7"'
        self._expect("wild_barred", isinstance(self.wild_barred, list | tuple), ranks)
        barred = {rank.strip().upper() if isinstance(rank, str) else None for rank in self.wild_barred}
        self._expect("wild_barred", barred <= set(BARRABLE), ranks)
        # One order, so that the same rules are equal however they were asked for.
        object.__setattr__(self, "wild_barred", tuple(rank for rank in BARRABLE if rank in barred))

    def _expect(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise Malformed(f"the house rule {name} must be {wanted}, not {quoted(getattr(self, name))}")

    def fits(self, card: Card, height: int) -> bool:
        """Whether the card may go on a centre pile of this height."""
        needed = RUN[height]
        return needed not in self.wild_barred if is_wild(card) else card[0] == needed

    @classmethod
    def from_json(cls, data: object) -> Self:
        """An unknown rule is refused: to ignore it would deal a different game from the one asked for."""
        if not isinstance(data, dict):
            raise Malformed(f"the house rules must be an object, not {quoted(data)}")
        known = [field.name for field in fields(cls)]
        for name in data:
            if name not in known:
                raise Malformed(f"there is no house rule {quoted(name)}; there are {', '.join(known)}")
        return cls(**data)

    def to_json(self) -> RulesJson:
        return {
            "payoff": self.payoff,
            "centre_piles": self.centre_piles,
            "jokers": self.jokers,
            "wild_barred": list(self.wild_barred),
            "stock_out": self.stock_out,
        }
