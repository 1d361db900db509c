"""Where simulated solvers of three strengths end up, each taking the puzzles that a real server gives them.

A solver knows nothing of ratings. At each move it looks so many plays ahead for the pay-off card, and if it sees no
way, plays any card that fits.

scripts/bench puzzles
"""

import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from tqdm import tqdm

from rig.clients import Player, opened
from rig.nodes import Node
from spite_engine import legal_moves, play
from spite_engine.puzzles import shipped, solution

SIGHTS = 2, 4, 7
SOLVERS, TRIES = 5, 100


def try_at(game, sight, random):
    line = []
    while not 0 < len(way := solution(game)) <= sight:
        plays = [move for move in legal_moves(game) if move.target.startswith("centre")]
        if not (way and plays):
            return line
        line.append(random.choice(plays))
        if len(game.players[0].hand) == 1 and line[-1].source.startswith("hand"):
            return line
        game, _ = play(game, *line[-1])
    return line + way


def main():
    random = Random(1)
    with tempfile.TemporaryDirectory() as data, closing(Node(Path(data), SPITE_RATE_LIMITS="off")) as node:
        node.start()
        solvers = [(sight, Player(node), []) for sight in SIGHTS for _ in range(SOLVERS)]
        for _ in tqdm(range(TRIES), "Solving"):
            for sight, player, answers in solvers:
                puzzle = shipped()[player.get("/api/puzzles/next")["id"]]
                line = [move.to_json() for move in try_at(puzzle.game, sight, random)]
                answers.append(player.post(f"/api/puzzles/{puzzle.id}/try", {"line": line}))
    ratings = []
    for wanted in SIGHTS:
        own = [answers for sight, _, answers in solvers if sight == wanted]
        ratings.append(ends := sorted(answers[-1]["rating"] for answers in own))
        solved = statistics.mean(each["solved"] for answers in own for each in answers[TRIES // 2 :])
        print(
            f"Looking {wanted} plays ahead: median {statistics.median(ends)}, from {ends[0]} to {ends[-1]};"
            f" {solved:.0%} of the later half solved"
        )
    if (ends := [rating for group in ratings for rating in group]) != sorted(ends):
        sys.exit("The ratings are not in the order of strength.")


if __name__ == "__main__":
    with opened:
        main()
