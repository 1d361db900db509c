"""The games of `spite arena`, shared among worker processes."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from time import perf_counter
from typing import NamedTuple

from spite_engine import LEVELS, Move, Rules, deal
from spite_engine.arena import Agent, Foul, play_out, share

from ..runtime.workers import WorkerPool, at_worker_exit
from .agent_process import AgentFailed, AgentProcess


class Contest(NamedTuple):
    agents: tuple[str, str]
    """Each a level's name or a command."""
    deals: int
    seed: str
    rules: Rules
    timeout: float


class Effort(NamedTuple):
    seconds: float
    turns: int


class Played(NamedTuple):
    """One game: the first agent's share of it, and each agent's effort."""

    share: float
    efforts: tuple[Effort, ...]


async def play_contest(contest: Contest, jobs: int, on_deal: Callable[[list[Played]], object]) -> None:
    """Tells of each deal's games as they finish."""
    pool, numbers = WorkerPool(jobs), iter(range(contest.deals))

    async def keep_a_worker_busy() -> None:
        for number in numbers:
            on_deal(await pool.run(_play_deal, contest, number))

    try:
        await asyncio.gather(*(keep_a_worker_busy() for _ in range(min(jobs, contest.deals))))
    finally:
        pool.stop()


def _play_deal(contest: Contest, number: int) -> list[Played]:
    agents = [_agent(i, name, contest.timeout) for i, name in enumerate(contest.agents)]
    return [_play_game(contest, f"{contest.seed}:{number}", agents, seat) for seat, *_ in contest.rules.teams]


@cache
def _agent(_: int, name: str, timeout: float) -> Agent:
    """A worker starts each side's command once."""
    if level := LEVELS.get(name.strip().lower()):
        return level.choose
    process = AgentProcess(name, timeout)
    at_worker_exit(process.close)
    return process.choose


def _play_game(contest: Contest, seed: str, agents: Sequence[Agent], first_agents_seat: int) -> Played:
    """The first agent has that seat and its partner's, and the second has all the others."""
    timed, team = [_Timed(agent) for agent in agents], contest.rules.team(first_agents_seat)
    try:
        game = play_out(deal(seed, contest.rules), [timed[seat not in team] for seat in range(contest.rules.seats)])
    except Foul as foul:
        name = contest.agents[foul.seat not in team]
        raise AgentFailed.by(name, f"made an illegal move in seat {foul.seat} of deal {seed!r}: {foul}") from None
    return Played(share(game, first_agents_seat), tuple(Effort(each.seconds, len(each.turns)) for each in timed))


@dataclass
class _Timed:
    agent: Agent
    seconds: float = 0
    turns: set[object] = field(default_factory=set)

    def __call__(self, view: Mapping[str, object]) -> Move:
        start = perf_counter()
        move = self.agent(view)
        self.seconds += perf_counter() - start
        self.turns.add(view["turns"])
        return move
