"""What the engine refuses, and why."""

from typing import Any


class Malformed(ValueError):
    """The input is not a move, a view or a set of house rules at all."""


class IllegalMove(ValueError):
    """A well-formed move, or an undo, that the rules do not allow here."""


class ForcedCard(IllegalMove):
    """A discard, while a card that the house rules force fits a centre pile."""

    def __init__(self, place: str, card: str) -> None:
        super().__init__(place, card)
        self.place, self.card = place, card

    def __str__(self) -> str:
        name = "ace" if self.card[0] == "A" else self.card[0]
        return f"the {name} at {self.place} ({self.card}) must be played before a discard"


class BadRecord(ValueError):
    """A record that does not hold."""


def whole(value: Any) -> Any:
    """JSON has one kind of number, so another tool may have saved 1 as 1.0."""
    if type(value) is list:
        return [whole(each) if type(each) is float else each for each in value]
    return int(value) if type(value) is float and value.is_integer() else value


def quoted(value: object) -> str:
    """Someone's input, short and escaped, for an error message."""
    text = ascii(value)
    return text if len(text) <= 40 else text[:37] + "..."
