"""A game's whole list of changes, and what is read from it: the record, the move log and the replay."""

import itertools
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from spite_engine import STAND_IN, deal, record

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
            if isinstance(step.change.effect, Moves):
                kept.append((step.change.effect, step))
            elif isinstance(step.change.effect, Undoes):
                kept.pop()
        return kept

    def log(self) -> Log:
        return {"v": self.sitting.v, "log": [{"v": step.sitting.v, "events": step.events} for step in self.steps]}

    def record(self, people: People) -> GameRecord:
        """Holds the seed: ask `Secrecy` first."""
        sitting, moves = self.sitting, self.moves()
        players: list[dict[str, object]] = [{**named(occupant, people)} for occupant in sitting.seats]
        for seat, occupant in enumerate(sitting.seats):
            if isinstance(occupant, Cpu):
                own = (move for move, step in moves if step.change.seat == seat)
                players[seat]["cpu_version"] = _version(own, occupant.version)
        stand_in = _version((move for move, _ in moves if move.by == "stand_in"), STAND_IN.version)
        whole = cast("GameRecord", record(sitting.game, game_id=sitting.id, players=players, stand_in_version=stand_in))
        for entry, (move, _) in zip(whole["moves"], moves, strict=True):
            if move.by:
                entry["by"] = move.by
        return whole

    def replay(self, seat: int | None, people: People, *, hands_open: bool) -> tuple[Replay, Iterator[ReplayedMove]]:
        """The first view; and apart, since they take long, a patch for each move of the record.

        With open hands, ask `Secrecy` first.
        """
        last, steps = self.sitting, [step for _, step in self.moves()]

        def view_of(then: Sitting) -> GameView:
            game, lineup = then.game._replace(undone=None), last.lineup._replace(stood_in=then.lineup.stood_in)
            status: Status = "over" if game.result else "playing"
            view = game_view(last._replace(lineup=lineup, game=game, status=status), seat, people)
            view["deadline"], view["can"] = None, []
            if hands_open:
                for shown, player in zip(view["players"], game.players, strict=True):
                    shown["hand"] = list(player.hand)
            return view

        first = view_of(self.first._replace(game=deal(last.game.seed, last.game.rules)))
        views = pairwise(itertools.chain([first], (view_of(step.sitting) for step in steps)))
        moves = (ReplayedMove(ops=diff(*pair), events=step.events) for pair, step in zip(views, steps, strict=True))
        return {
            "state": first,
            "moves": [],
            "result": game_view(last, seat, people)["result"],
            "hands_open": hands_open,
        }, moves


def _version(moves: Iterable[Moves], otherwise: int) -> int | None:
    """Of the CPU that made them all. A game that was played through an upgrade may have had two."""
    versions = {move.cpu_version for move in moves} or {otherwise}
    return versions.pop() if len(versions) == 1 else None
