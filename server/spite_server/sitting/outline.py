"""What a list shows of a game. It is stored beside the game, so that no list has to replay one."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from spite_engine.views import ResultJson, result_json

from ..protocol.views import Ability, Marks, Opponent, Status, Summary, Withdrawal
from .abilities import abilities
from .changes import Forfeits, Moves, Undoes
from .contests import Contest
from .people import Occupant, People, Person, players_among
from .sitting import Sitting, Step
from .views import labels_of, marks_of, named


class Outline(NamedTuple):
    id: str
    status: Status
    opponent: Opponent
    contest: Contest | None
    turn_seconds: int | None
    turn: int
    turns: int
    payoff_left: Sequence[int]
    seats: Sequence[Occupant | None]
    marks: Sequence[Marks]
    partners: bool
    deadline: int | None
    closes_at: int | None
    kept_seats: Sequence[str | None]
    result: ResultJson | None
    rated: bool
    void: bool
    withdrawn: Withdrawal | None
    changed_at: int
    can: Sequence[list[Ability]]
    """By seat, while it waits."""
    holder: str | None

    @classmethod
    def of(cls, sitting: Sitting) -> Self:
        header, game = sitting.header, sitting.shown
        return cls(
            sitting.id,
            sitting.status,
            header.opponent,
            header.contest,
            header.turn_seconds,
            game.turn,
            game.turns,
            [len(player.payoff) for player in game.players],
            sitting.seats,
            marks_of(sitting),
            header.rules.partners,
            sitting.deadline,
            sitting.kind.closes_at,
            sitting.kept_seats if header.kept_for else (),
            result_json(game),
            sitting.kind.rated and sitting.counts,
            sitting.void,
            sitting.withdrawn,
            sitting.changed_at,
            [abilities(sitting, seat) for seat in range(len(sitting.seats))] if sitting.status == "waiting" else (),
            sitting.lineup.holder,
        )

    @property
    def people(self) -> list[str]:
        return players_among(self.seats)

    @property
    def named(self) -> list[str]:
        """All who have a part in it."""
        return [*self.people, *filter(None, [*self.kept_seats, self.holder])]

    def summary(self, player_id: str | None, people: People) -> Summary:
        you = self._seat_of(player_id)
        seats = zip(self.seats, self.marks, self.payoff_left, strict=True)
        summary: Summary = {
            "id": self.id,
            "status": self.status,
            "opponent": self.opponent,
            **labels_of(self.contest, seated=you is not None),  # type: ignore[typeddict-item]
            "turn_seconds": self.turn_seconds,
            "you": you,
            "turn": self.turn,
            "turns": self.turns,
            "deadline": self.deadline,
            "players": [{**named(who, people), **marks, "payoff_left": left} for who, marks, left in seats],  # type: ignore[typeddict-item]
        }
        for shown, kept_for in zip(summary["players"], self.kept_seats, strict=False):
            if kept_for and (player := people.get(kept_for)):
                shown["kept_for"] = player.name
                if kept_for == player_id:
                    shown["kept_for_you"] = True
        if self.can and you is not None:
            summary["can"] = self.can[you]
        if self.closes_at:
            summary["closes_at"] = self.closes_at
        if self.withdrawn:
            summary["withdrawn"] = self.withdrawn
        if self.void:
            summary["void"] = True
        if self.result:
            summary["result"], summary["rated"] = self.result, self.rated
        if self.partners:
            summary["partners"] = True
        return summary

    def _seat_of(self, player_id: str | None) -> int | None:
        """At a device that people share, that of the next of them to move."""
        from_mover = [*range(self.turn, len(self.seats)), *range(self.turn)]
        people = {seat: who.player for seat in from_mover if isinstance(who := self.seats[seat], Person)}
        return next((seat for seat, player in people.items() if (self.holder or player) == player_id), None)


def alters_outline(before: Sitting, step: Step) -> bool:
    effect, after = step.change.effect, step.sitting
    if type(effect) is not Moves:
        return type(effect) is not Undoes
    return effect.source.endswith("payoff") or after.game.turns != before.game.turns or after.status == "over"


def news_for(before: Sitting, after: Sitting) -> list[str]:
    """The players for whom a change is news, wherever they are. A CPU's turn is over too soon to be."""
    old, new = before.lineup, after.lineup
    if new.seats is not old.seats:
        return list({*before.players, *after.players})
    turn_passed = after.game.turn != before.game.turn and isinstance(after.mover, Person)
    return after.players if turn_passed or after.status != before.status or new.stood_in is not old.stood_in else []


def timed_out(sitting: Sitting) -> str | None:
    """The person whom the latest change has cost a slow game."""
    last = sitting.last
    lost = last and sitting.kind.is_slow and isinstance(last.effect, Forfeits) and last.effect.reason == "timeout"
    return loser.player if last and lost and isinstance(loser := sitting.seats[last.seat], Person) else None


def called(before: Sitting, after: Sitting) -> str | None:
    """The person whose turn has just come, in a game that they may have walked away from."""
    came = after.status == "playing" and (after.game.turn != before.game.turn or before.status == "waiting")
    mover = after.mover
    return mover.player if came and after.kind.between_people and isinstance(mover, Person) else None
