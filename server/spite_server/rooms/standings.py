"""What is told of an evening, and its standings as a spreadsheet."""

from collections.abc import Container
from itertools import starmap
from typing import Literal

from ..protocol.evenings import EveningView, Placed, TableView
from ..runtime.languages import text
from ..runtime.spreadsheets import spreadsheet
from ..sitting.people import People
from ..sitting.views import as_text, name_of
from .evening import Evening, PlannedTable, Score


def evening_view(evening: Evening, people: People, members: Container[str], host_away: bool) -> EveningView:
    """Its standings are in the order of arrival, so that a result changes one entry of a live view."""
    plan, now = evening.plan, evening.round

    def table_view(table: PlannedTable) -> TableView:
        view: TableView = {"game": table.game, "players": list(table.players), "result": None}
        if outcome := evening.outcomes.get(table.game):
            view["result"] = {"winner": outcome.winner, "points": outcome.points, "payoff_left": outcome.payoff_left}
        return view

    def placed(who: str, score: Score) -> Placed:
        entry: Placed = {"id": who, **name_of(people.get(who)), "wins": score.wins, "points": score.points}  # type: ignore[typeddict-item]
        return entry if who in members else {**entry, "left": True}

    status: Literal["playing", "last_turns", "between", "over"] = "last_turns" if now.rung else "playing"
    if evening.is_between_rounds:
        status = "over" if evening.is_last_round else "between"
    return {
        "number": evening.number,
        "status": status,
        "began": plan.played[0].began,
        "round": len(plan.played),
        "rounds": plan.rounds,
        "round_began": now.began,
        "ends_at": now.ends_at,
        "payoff": plan.rules["payoff"],
        "host_away": host_away,
        "tables": list(map(table_view, now.tables)),
        "standings": list(starmap(placed, evening.scores().items())),
    }


def best_first(view: EveningView) -> EveningView:
    return {**view, "standings": sorted(view["standings"], key=_score, reverse=True)}


def as_csv(view: EveningView, language: str, separator: str) -> bytes:
    standings = best_first(view)["standings"]
    scores, left = list(map(_score, standings)), f" ({text(language, 'spreadsheet.left')})"
    rows = (
        (scores.index(_score(each)) + 1, as_text(each) + left * ("left" in each), *_score(each)) for each in standings
    )
    headings = [text(language, f"spreadsheet.{column}") for column in ("place", "name", "wins", "points")]
    return spreadsheet([headings, *rows], separator)


def _score(placed: Placed) -> tuple[float, int]:
    return placed["wins"], placed["points"]
