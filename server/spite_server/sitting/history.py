"""A game's whole list of changes, and what is read from it: the record, the move log and the replay."""

import itertools
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from spite_engine import Game, record

from ..protocol.answers import GameRecord, Log, Replay, ReplayedMove
from ..protocol.views import GameView, Status
from .changes import Moves, Undoes
from .patches import diff
from .people import Cpu, People
from .sitting import Sitting, Step
from .views import game_view, named


class History(NamedTuple):
    first: Sitting
    steps: list[Step]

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

    def replay(self, seat: int | None, people: People, *, hands_open: bool) -> tuple[Replay, Iterator[ReplayedMove]]:
        """The first view; and apart, since they take long, a patch for each move of the record.

        With open hands, ask `Secrecy` first.
        """
        last, steps = self.sitting, [step for _, step in self.moves()]

        def view_of(game: Game) -> GameView:
            status: Status = "over" if game.result else "playing"
            view = game_view(last._replace(game=game._replace(undone=None), status=status), seat, people)
            view["deadline"] = None
            if hands_open:
                for shown, player in zip(view["players"], game.players, strict=True):
                    shown["hand"] = list(player.hand)
            return view

        first = view_of(self.first.game)
        views = pairwise(itertools.chain([first], (view_of(step.sitting.game) for step in steps)))
        moves = (ReplayedMove(ops=diff(*pair), events=step.events) for pair, step in zip(views, steps, strict=True))
        return {
            "state": first,
            "moves": [],
            "result": game_view(last, seat, people)["result"],
            "hands_open": hands_open,
        }, moves
