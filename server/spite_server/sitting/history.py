"""A game's whole list of changes, and what is read from it: the record, the move log and the replay."""

from itertools import pairwise
from typing import Any, NamedTuple, Self

from spite_engine import record

from ..protocol.refusal import NoSuchGame
from ..runtime.ids import is_id
from ..store.games import GameStore
from .changes import Cpu, Header, Moves, Undoes
from .patches import diff
from .sitting import Match, Step, replay
from .views import People, match_view, sitter_view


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

    def moves(self) -> list[tuple[Moves, Step]]:
        """Less those that were taken back."""
        kept: list[tuple[Moves, Step]] = []
        for step in self.steps:
            if isinstance(step.change.deed, Moves):
                kept.append((step.change.deed, step))
            elif isinstance(step.change.deed, Undoes):
                kept.pop()
        return kept

    def log(self) -> list[dict[str, Any]]:
        return [{"v": step.match.v, "events": step.events} for step in self.steps]

    def record(self, people: People) -> dict[str, Any]:
        """Holds the seed: ask `Secrecy` first."""
        match, moves = self.match, self.moves()
        players = [sitter_view(sitter, people) for sitter in match.seats]
        for seat, sitter in enumerate(match.seats):
            if isinstance(sitter, Cpu):
                versions = {move.cpu_version for move, step in moves if step.change.seat == seat} or {sitter.version}
                players[seat]["cpu_version"] = versions.pop() if len(versions) == 1 else None
        whole = record(match.game, game_id=match.id, players=players)
        for entry, (move, _) in zip(whole["moves"], moves, strict=True):
            if move.by:
                entry["by"] = move.by
        return whole

    def replay(self, seat: int | None, people: People, *, hands_open: bool) -> dict[str, Any]:
        """The first view, and a patch for each move of the record. With open hands, ask `Secrecy` first."""
        steps = [step for _, step in self.moves()]
        views = []
        for game in (self.first.game, *(step.match.game for step in steps)):
            view = match_view(
                self.match._replace(game=game._replace(undone=None), status="over" if game.result else "playing"),
                seat,
                people,
            )
            view["deadline"] = None
            if hands_open:
                for shown, player in zip(view["players"], game.players, strict=True):
                    shown["hand"] = list(player.hand)
            views.append(view)
        moves = [{"ops": diff(*pair), "events": step.events} for pair, step in zip(pairwise(views), steps, strict=True)]
        result = match_view(self.match, seat, people)["result"]
        return {"state": views[0], "moves": moves, "result": result, "hands_open": hands_open}
