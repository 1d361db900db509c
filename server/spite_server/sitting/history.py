"""A game's whole list of changes, and what is read from it: the record, the move log and the replay."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, Self, cast

from spite_engine import record

from ..protocol.answers import GameRecord, Log, Replay, ReplayedMove
from .changes import Change, Header, Moves, Undoes
from .patches import diff
from .people import Cpu, People
from .sitting import Sitting, Step, replay
from .views import game_view, named


class History(NamedTuple):
    first: Sitting
    steps: list[Step]

    @classmethod
    def of(cls, game_id: str, header: Header, changes: Iterable[Change]) -> Self:
        first = Sitting.begin(game_id, header)
        return cls(first, list(replay(first, changes)))

    @property
    def sitting(self) -> Sitting:
        return self.steps[-1].sitting if self.steps else self.first

    def moves(self) -> list[tuple[Moves, Step]]:
        """Less those that were taken back."""
        kept: list[tuple[Moves, Step]] = []
        for step in self.steps:
            if isinstance(step.change.deed, Moves):
                kept.append((step.change.deed, step))
            elif isinstance(step.change.deed, Undoes):
                kept.pop()
        return kept

    def log(self) -> Log:
        return {"v": self.sitting.v, "log": [{"v": step.sitting.v, "events": step.events} for step in self.steps]}

    def record(self, people: People) -> GameRecord:
        """Holds the seed: ask `Secrecy` first."""
        sitting, moves = self.sitting, self.moves()
        players: list[dict[str, object]] = [{**named(sitter, people)} for sitter in sitting.seats]
        for seat, sitter in enumerate(sitting.seats):
            if isinstance(sitter, Cpu):
                versions = {move.cpu_version for move, step in moves if step.change.seat == seat} or {sitter.version}
                players[seat]["cpu_version"] = versions.pop() if len(versions) == 1 else None
        whole = cast("GameRecord", record(sitting.game, game_id=sitting.id, players=players))
        for entry, (move, _) in zip(whole["moves"], moves, strict=True):
            if move.by:
                entry["by"] = move.by
        return whole

    def replay(self, seat: int | None, people: People, *, hands_open: bool) -> Replay:
        """The first view, and a patch for each move of the record. With open hands, ask `Secrecy` first."""
        steps = [step for _, step in self.moves()]
        views = []
        for game in (self.first.game, *(step.sitting.game for step in steps)):
            view = game_view(
                self.sitting._replace(game=game._replace(undone=None), status="over" if game.result else "playing"),
                seat,
                people,
            )
            view["deadline"] = None
            if hands_open:
                for shown, player in zip(view["players"], game.players, strict=True):
                    shown["hand"] = list(player.hand)
            views.append(view)
        moves: list[ReplayedMove] = [
            {"ops": diff(*pair), "events": step.events} for pair, step in zip(pairwise(views), steps, strict=True)
        ]
        result = game_view(self.sitting, seat, people)["result"]
        return {"state": views[0], "moves": moves, "result": result, "hands_open": hands_open}
