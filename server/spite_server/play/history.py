"""A game's whole list of changes, and what is read from it: the record and the move log."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from spite_engine import record

from ..store.entries import Cpu, Header, Moves
from ..store.games import GameStore
from .ids import is_id
from .match import Match, Step, replay
from .refusal import NoSuchGame, Refusal
from .views import sitter_view


class History(NamedTuple):
    first: Match
    steps: list[Step]

    @classmethod
    async def load(cls, games: GameStore, game_id: str) -> Self:
        if not (is_id(game_id) and (entries := await games.entries(game_id))):
            raise NoSuchGame
        first = Match.begin(game_id, Header.decode(entries[0]))
        return cls(first, list(replay(first, entries[1:])))

    @property
    def match(self) -> Match:
        return self.steps[-1].match if self.steps else self.first

    def log(self) -> list[dict[str, Any]]:
        return [{"v": step.match.v, "events": step.events} for step in self.steps]

    def record(self, names: Mapping[str, str | None]) -> dict[str, Any]:
        match = self.match
        expect_seed_public(match)
        players = [
            sitter_view(sitter, names) | ({"cpu_version": self._version(seat, sitter)} if type(sitter) is Cpu else {})
            for seat, sitter in enumerate(match.seats)
        ]
        return record(match.game, game_id=match.id, players=players)

    def _version(self, seat: int, cpu: Cpu) -> int | None:
        """`None` if the server was upgraded between its moves."""
        deeds = (step.change.deed for step in self.steps if step.change.seat == seat)
        versions = {deed.cpu_version for deed in deeds if isinstance(deed, Moves)} or {cpu.version}
        return versions.pop() if len(versions) == 1 else None


def expect_seed_public(match: Match) -> None:
    """The one place that decides whether a seed, or anything that only the seed tells, may leave the server."""
    if match.status != "over":
        raise Refusal("not_over", "The game is not over yet.")
    if not match.started:
        raise Refusal("not_started", "This game was never played.")
