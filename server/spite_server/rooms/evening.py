"""A club evening as it is stored, and what its results add up to."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..database.schema import Stored
from ..tables.presence import has_kept_waiting


class PlannedTable(Stored):
    game: str
    players: tuple[str | None, str | None]
    """By seat. `None` is the CPU."""


class PlannedRound(Stored):
    """It is stored first and its games are made from it, so a crash in between loses no table."""

    seed: str
    began: int
    ends_at: int
    tables: list[PlannedTable]
    idle: tuple[str, ...]
    """The members who sat it out."""
    rung: bool = False

    def __repr__(self) -> str:
        return "<PlannedRound>"  # keeps the seed out of logs


class Plan(Stored):
    rounds: int
    minutes: int
    rules: dict[str, Any]
    turn_seconds: int | None
    hints: bool = False
    played: tuple[PlannedRound, ...] = ()
    draws_count: bool = False
    """As half a win. An evening that was played without that keeps its standings."""

    def renaming(self, old: str, new: str) -> "Plan":
        return Plan.model_validate_json(self.model_dump_json().replace(f'"{old}"', f'"{new}"'))


class Outcome(Stored):
    winner: int | None
    points: int
    payoff_left: list[int]
    at: int = 0
    struck: bool = False


class Score(NamedTuple):
    wins: float = 0
    """A draw is half of one."""
    points: int = 0


class Evening(NamedTuple):
    number: int
    plan: Plan
    outcomes: Mapping[str, Outcome]
    """By game, once it is booked."""

    @property
    def round(self) -> PlannedRound:
        return self.plan.played[-1]

    def with_round(self, **changes: object) -> "Evening":
        """Changes to its latest."""
        return self._replace(plan=self.plan.but(played=(*self.plan.played[:-1], self.round.but(**changes))))

    def with_outcome(self, game_id: str, outcome: Outcome) -> "Evening":
        return self._replace(outcomes={**self.outcomes, game_id: outcome})

    def has_ended(self, round_number: int) -> bool:
        return all(table.game in self.outcomes for table in self.plan.played[round_number - 1].tables)

    @property
    def is_between_rounds(self) -> bool:
        return self.has_ended(len(self.plan.played))

    @property
    def is_last_round(self) -> bool:
        return len(self.plan.played) >= self.plan.rounds

    def waits_for_host(self, now: int, *, host_here: bool) -> bool:
        """Whether it has stood between two rounds for so long that any member may go on with it."""
        if not self.is_between_rounds or self.is_last_round:
            return False
        ended = max(self.outcomes[table.game].at for table in self.round.tables)
        return has_kept_waiting(now, ended, left_at=None if host_here else 0)

    @property
    def tables(self) -> list[PlannedTable]:
        """Of all rounds so far."""
        return [table for each in self.plan.played for table in each.tables]

    def scores(self) -> dict[str, Score]:
        """In the order that the players first sat down."""
        halves: Counter[str | None] = Counter()
        points: Counter[str | None] = Counter()
        for table in self.tables:
            if (outcome := self.outcomes.get(table.game)) and not outcome.struck:
                winners = table.players if outcome.winner is None else [table.players[outcome.winner]] * 2
                halves.update(winners if outcome.winner is not None or self.plan.draws_count else ())
                points[winners[0]] += outcome.points
        wins = {who: count / 2 if count % 2 else count // 2 for who, count in halves.items()}
        return {who: Score(wins.get(who, 0), points[who]) for table in self.tables for who in table.players if who}
