"""The games of `spite arena`, shared among worker processes."""

import multiprocessing
import signal
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from threading import Thread
from time import perf_counter
from typing import NamedTuple, cast

from spite_engine import LEVELS, Move, Rules, deal
from spite_engine.arena import Agent, Foul, play_out, points

from .agent_process import AgentFailed, AgentProcess


class Match(NamedTuple):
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
    """One game: the first agent's points, and each agent's effort."""

    points: float
    efforts: tuple[Effort, ...]


class WorkerLost(Exception):
    """A worker process ended with games still to play."""


def play_match(match: Match, jobs: int) -> Generator[list[Played], None, None]:
    """Each deal's two games, as they finish. Closing this ends the workers and their agents."""
    jobs = min(jobs, match.deals)
    # The one start method that every system has.
    context = multiprocessing.get_context("spawn")
    with ExitStack() as workers, ExitStack() as open_pipes:
        pipes = []
        for job in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(open_pipes.enter_context(ours))
            worker = context.Process(target=_work, args=(match, range(job, match.deals, jobs), theirs))
            # The worker inherits this, so Ctrl-C cannot catch it in its imports and print a traceback.
            on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                worker.start()
                workers.callback(worker.join)
            finally:
                signal.signal(signal.SIGINT, on_interrupt)
                theirs.close()
        for _ in range(match.deals):
            yield _receive(cast(Connection, wait(pipes)[0]))


def _receive(pipe: Connection) -> list[Played]:
    try:
        report: list[Played] | Exception = pipe.recv()
    except (EOFError, OSError):
        raise WorkerLost("a worker process died before it had played its games") from None
    if isinstance(report, Exception):
        raise report
    return report


def _work(match: Match, deals: range, pipe: Connection) -> None:
    """Lives until the arena's end of the pipe closes, as it does however the arena ends, and then ends its agents."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    with suppress(EOFError, OSError), ExitStack() as running:
        try:
            players = [
                LEVELS.get(name.strip().lower()) or running.enter_context(closing(AgentProcess(name, match.timeout)))
                for name in match.agents
            ]
        except AgentFailed as failure:
            pipe.send(failure)
        else:
            agents = [player.choose for player in players]
            Thread(target=_play_deals, args=(match, deals, agents, pipe), daemon=True).start()
        pipe.recv()


def _play_deals(match: Match, deals: range, agents: Sequence[Agent], pipe: Connection) -> None:
    with suppress(OSError):
        try:
            for number in deals:
                pipe.send([_play_game(match, f"{match.seed}:{number}", agents, seat) for seat in (0, 1)])
        except Exception as failure:
            # Even a fault of ours goes to the arena, which would otherwise wait for ever.
            pipe.send(failure)


def _play_game(match: Match, seed: str, agents: Sequence[Agent], first_agents_seat: int) -> Played:
    timed = [_Timed(agent) for agent in agents]
    try:
        game = play_out(deal(seed, match.rules), timed[::-1] if first_agents_seat else timed)
    except Foul as foul:
        name = match.agents[foul.seat != first_agents_seat]
        raise AgentFailed.by(name, f"made an illegal move in seat {foul.seat} of deal {seed!r}: {foul}") from None
    return Played(points(game, first_agents_seat), tuple(Effort(each.seconds, len(each.turns)) for each in timed))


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
