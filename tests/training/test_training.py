import numpy as np
import pytest
from click.testing import CliRunner

from spite_engine import Rules
from spite_engine.agents.expert.network import LEAD, WIN, Network, shipped
from spite_engine.agents.expert.tables import TABLES, table_of
from spite_server.cli import main
from spite_training import course, game, learning, policy, random_rules, self_play


@pytest.mark.parametrize(("table", "seats", "teams"), [("two", 2, 2), ("alone", 3, 3), ("partners", 4, 2)])
def test_training_shows_its_progress_and_writes_the_weights_that_it_learned(tmp_path, monkeypatch, table, seats, teams):
    # Compiling it all takes half a minute. So this runs the plain functions, on a few short games and a tiny network.
    small = {
        course: {"CHUNK": 1, "CHUNKS": 1, "BATCH": 8, "_play_games": self_play.play_games, "_learn": learning.learn},
        learning: {"WIDE": 4, "NARROW": 2, "BATCH": 8},
        policy: {"WIDE": 4, "NARROW": 2, "BUDGET": 4, "SHORTLIST": 1},
        self_play: {"pick_rules": lambda _: game.PackedRules(seats, teams, 2 * teams // seats, 4, 2, 1, 0, 0, 0)},
    }
    for module, values in small.items():
        for name, value in values.items():
            monkeypatch.setattr(module, name, value)
    options = ["--table", table, "--games", "4", "--seed", "7", "--jobs", "1"]
    done = CliRunner().invoke(main, ["train", str(tmp_path / "weights"), *options])
    assert (done.exit_code, "4/4" in done.stderr) == (0, True)
    with np.load(tmp_path / "weights") as arrays:
        learned = Network(**arrays)
    first = learning.rounded(learning.untrained(np.random.default_rng(7), TABLES[table].features))
    assert learned.features.shape == first.features.shape
    assert not np.array_equal(learned.features, first.features)


def test_a_file_that_cannot_be_written_is_named_before_any_training(tmp_path):
    done = CliRunner().invoke(main, ["train", str(tmp_path / "no" / "weights.npz")])
    assert (done.exit_code, "weights.npz: No such file" in done.output) == (1, True)


def test_training_goes_on_from_the_weights_that_it_is_given(monkeypatch):
    monkeypatch.setattr(course, "_play_games", lambda *_: (0, 0, 0.0))
    monkeypatch.setattr(course, "_learn", lambda *_: None)
    start = shipped(TABLES["two"])
    (only,) = course.rounds("alone", 1, seed=1, rate=0.001, start=start, jobs=1)
    known, new = np.split(only.network.features, [len(start.features)])
    assert all(map(np.array_equal, only.network._replace(features=known), start))
    assert (new.size > 0, new.any()) == (True, False)


@pytest.mark.parametrize("table", TABLES)
def test_practice_games_have_rules_that_can_be_dealt_at_their_own_kind_of_table(table):
    np.random.seed(1)
    for house in (random_rules.pick_rules(list(TABLES).index(table)) for _ in range(300)):
        seating = {"seats": house.seats, "partners": house.teams < house.seats}
        rules = Rules(**seating, payoff=house.payoff, packs=house.packs, jokers=bool(house.jokers))
        assert table_of(rules) == TABLES[table]


@pytest.mark.parametrize("cause", ["not a file of weights", "of another shape", "for a larger table"])
def test_weights_to_start_from_must_fit(tmp_path, cause):
    with (tmp_path / "start").open("wb") as stream:
        if "shape" in cause:
            Network(*np.zeros((3, 1))).write(stream)
        elif "larger" in cause:
            shipped(TABLES["alone"]).write(stream)
    done = CliRunner().invoke(main, ["train", str(tmp_path / "weights"), "--start", str(tmp_path / "start")])
    assert (done.exit_code, cause in done.output) == (2, True)


def test_learning_brings_the_network_to_its_targets(monkeypatch):
    monkeypatch.setattr(learning, "BATCH", 1)
    network = learning.untrained(np.random.default_rng(1), features=2)
    network = network._replace(features=network.features * 20)
    samples = learning.Samples(np.array([[[0], [1]]]), np.array([[[0.5, 0.7], [-0.5, 0.3]]], np.float32))
    adam = tuple(learning.blank(network) for _ in range(3))
    for rate in np.linspace(0.01, 0, 30):
        learning.learn(network, adam, samples, np.zeros(1, int), rate)
    outputs = learning.rounded(network).outputs(np.zeros(0, int), np.array([[0, 1]])) / 1024
    assert outputs[:, LEAD] == pytest.approx([0.5, -0.5], abs=0.2)
    assert outputs[0, WIN] > 0.3 > -0.3 > outputs[1, WIN]
