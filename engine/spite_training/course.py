"""A whole training run: rounds of practice, each played while the samples of the earlier ones are learned."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from spite_engine.agents.expert.network import Network
from spite_engine.agents.expert.tables import TABLES

from .compiling import compiled
from .learning import BATCH, Samples, blank, learn, rounded, unrounded, untrained, widened
from .self_play import play_games

CHUNK, CHUNKS = 8, 8
"""The games that a thread plays in one go, and how many such make a round."""
SAMPLES_A_GAME = 300
"""Room for twice the usual number."""
REPLAY_BUFFER = 50_000
REPEATS = 2
"""How often a sample is learned, on average, before it is forgotten."""
FOLLOWING = 0.25
"""The games are played by a running average of the weights, which is steadier than the latest."""

_play_games, _learn = compiled(play_games), compiled(learn)


class Round(NamedTuple):
    games: int
    sparred: int
    points: float
    """The learner's, in the games in which it sparred with `hard`."""
    network: Network


def rounds(table: str, games: int, seed: int, rate: float, start: Network | None, jobs: int) -> Iterator[Round]:
    """The learning rate falls from `rate` to nothing. The weights do not depend on the number of jobs."""
    luck = np.random.default_rng(seed)
    features = TABLES[table].features
    network = widened(unrounded(start), features) if start else untrained(luck, features)
    adam = blank(network), blank(network), Network(*(weights + 10 for weights in blank(network)))
    player = network
    buffer, written, fresh = _empty_samples(table, REPLAY_BUFFER), 0, 0
    with ThreadPoolExecutor(jobs) as threads:
        for played in range(0, games, CHUNK * CHUNKS):
            player = Network(*(old + FOLLOWING * (new - old) for old, new in zip(player, network, strict=True)))
            order = luck.integers(max(min(written, REPLAY_BUFFER), 1), size=-(-REPEATS * fresh // BATCH) * BATCH)
            learning = threads.submit(_learn, network, adam, buffer, order, rate * (1 - played / games))
            sizes = [min(CHUNK, games - first) for first in range(played, games, CHUNK)[:CHUNKS]]
            chunks = [threads.submit(_play_chunk, table, player, size, int(luck.integers(2**31))) for size in sizes]
            learning.result()

            fresh, sparred, points = 0, 0, 0.0
            for chunk in chunks:
                samples, more_sparred, more_points = chunk.result()
                places = (written + np.arange(len(samples.targets))) % REPLAY_BUFFER
                buffer.features[places], buffer.targets[places] = samples
                written, fresh = written + len(places), fresh + len(places)
                sparred, points = sparred + more_sparred, points + more_points
            yield Round(sum(sizes), sparred, points, rounded(player))


def _empty_samples(table: str, count: int) -> Samples:
    features = TABLES[table].setting + TABLES[table].position
    return Samples(np.zeros((count, 2, features), np.int16), np.zeros((count, 2, 2), np.float32))


def _play_chunk(table: str, network: Network, games: int, seed: int) -> tuple[Samples, int, float]:
    room = _empty_samples(table, games * SAMPLES_A_GAME)
    count, sparred, points = _play_games(network, list(TABLES).index(table), TABLES[table].position, games, seed, room)
    return Samples(room.features[:count], room.targets[:count]), sparred, points
