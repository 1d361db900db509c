from random import Random

import pytest
from click.testing import CliRunner

from spite_engine import Rules
from spite_engine.coach.chances import chance
from spite_training.calibration import Forecast, fit, main, report


def test_the_fit_finds_the_slope_and_offset_behind_some_results():
    luck = Random(1)
    odds = [luck.uniform(-3, 3) for _ in range(5000)]
    found = [Forecast(each, luck.random() < 1 / (1 + 2.71828 ** (0.5 - 1.5 * each))) for each in odds]
    assert fit(found) == pytest.approx((1.5, -0.5), abs=0.1)


def test_the_report_gives_the_gap_between_what_was_said_and_what_happened():
    said = report([Forecast(0, True), Forecast(0, False), Forecast(0, False), Forecast(0, False)], Rules())
    assert f"Off by {100 * abs(chance(0, Rules()) - 0.25):.1f} points on average" in said


@pytest.mark.parametrize("table", [[], ["--seats", "3"]])
def test_the_command_plays_games_and_reports(table):
    done = CliRunner().invoke(main, ["--games", "2", *table], catch_exceptions=False)
    assert "Best fit to these games" in done.stdout
