"""Counts the kinds of reason that reviews of fresh games give: `python -m spite_training.reasons`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

import click
from tqdm import trange

from spite_engine import LEVELS, Game, Move, preset
from spite_engine.agents.observation import Observation
from spite_engine.agents.position import Discard, Play, discards
from spite_engine.agents.search import forced_plays, plays
from spite_engine.coach import FACTS, review
from spite_engine.coach.analysis import Analysis
from spite_engine.coach.facts import facts
from spite_engine.coach.reviews import Mistake, judge
from spite_engine.coach.segments import plies, turns_of

from .calibration import mixed_game

TABLES = [*[(2, False)] * 8, (3, False), (4, False), (4, True)]
"""Seats and partners, taken in turn. Their number shares no factor with that of the mixes of players."""
SLIPS = 0.25
"""The share of a careless player's moves that are random."""


class Reviewed(NamedTuple):
    mistake: Mistake
    listed: bool
    """Whether it is among the costliest, which a review shows."""
    better: Analysis
    played: Analysis


def reviewed(game: Game) -> Iterator[Reviewed]:
    for seat in range(game.rules.seats):
        turns = turns_of(game, seat)
        before = {len(then.moves): then for turn in turns for then, _ in turn}
        judged = [judge(turn) for turn in turns]
        listed = review(judged)["mistakes"]
        for mistake in (each["mistake"] for each in judged if each["mistake"]):
            lines = (map(Move.from_json, line) for line in (mistake["better"], mistake["played"]))
            better, played = (Analysis.of(list(plies(before[mistake["move"]], line))) for line in lines)
            yield Reviewed(mistake, mistake in listed, better, played)


def report(found: list[Reviewed]) -> str:
    """Beside each fact is how often it holds at all, and how often the other way round, where it tells nothing."""
    listed = [each for each in found if each.listed]
    given = Counter(each.mistake["fact"]["kind"] for each in listed)
    holds = Counter(fact["kind"] for each in found for fact in facts(each.better, each.played))
    reverse = Counter(fact["kind"] for each in found for fact in facts(each.played, each.better))

    def bare(some: list[Reviewed]) -> str:
        count = sum(each.mistake["fact"]["kind"] == "scores_better" for each in some)
        return f"{count} of {len(some)} ({count / max(1, len(some)):.1%})"

    return "\n".join(
        [
            "Fact              Given  For the better line  For the played",
            *(f"{kind:16}  {given[kind]:5}  {holds[kind]:19}  {reverse[kind]:14}" for kind in FACTS),
            f"Bare reasons in reviews: {bare(listed)}",
            f"  at two seats: {bare([each for each in listed if each.better.seen.rules.seats == 2])}",
            f"  at larger tables: {bare([each for each in listed if each.better.seen.rules.seats > 2])}",
            f"Among all mistakes, listed or not: {bare(found)}",
        ]
    )


def fresh_game(seed: str, number: int) -> Game:
    luck = Random(f"{seed}:{number}")

    def careless(view: Mapping[str, Any]) -> Move:
        """The levels never overlook a play or discard untidily, as people do."""
        if luck.random() >= SLIPS:
            return LEVELS["medium"].choose(view)
        seen = Observation.of(view)
        steps: list[Play | Discard] = [play for play, _ in plays(seen, seen.position)]
        if not forced_plays(seen):
            steps += discards(seen.position)
        return seen.move(luck.choice(steps))

    usual = preset("classic", *TABLES[number % len(TABLES)])
    return mixed_game(usual, seed, number, luck, [careless, *(level.choose for level in LEVELS.values())])


@click.command(context_settings={"show_default": True})
@click.option("-n", "--games", type=click.IntRange(1), default=110)
@click.option("--seed", default="fresh")
def main(games: int, seed: str) -> None:
    """Review every seat of games between players of five strengths, and count the reasons."""
    numbers = trange(games, unit="game", leave=False)
    click.echo(report([each for number in numbers for each in reviewed(fresh_game(seed, number))]))


if __name__ == "__main__":
    main()
