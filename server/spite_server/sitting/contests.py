"""A game may belong to a contest: something larger, which shares a deal or keeps a score.

A feature declares one as a subclass, whose fields are stored in each of its games' headers. The hooks here are pure.
Those that need the stores are its organiser's, in `tables/organisers.py`.
"""

from dataclasses import dataclass
from typing import ClassVar

from ..protocol.views import Labels
from .kinds import Kind


@dataclass(frozen=True, kw_only=True)
class Contest:
    types: ClassVar[dict[str, type["Contest"]]] = {}

    name: str
    """Each subclass gives this a default, by which it is stored."""

    def __init_subclass__(cls) -> None:
        Contest.types[vars(cls)["name"]] = cls

    @property
    def group(self) -> str | None:
        """Names a list that holds its unfinished games, and a channel that tells of them."""
        return None

    def adjust(self, kind: Kind) -> Kind:
        """How its games differ from the usual ones."""
        return kind

    def labels(self, *, seated: bool) -> Labels:
        """What it adds to a game's view and summary."""
        return {}
