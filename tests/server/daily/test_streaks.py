from functools import reduce

import pytest

from spite_server.daily.streaks import streak_on, with_day_played
from spite_server.store.standings import Standing


@pytest.mark.parametrize(
    ("played", "today", "streak", "best"),
    [
        ([], 1, 0, 0),
        ([1, 2, 3], 3, 3, 3),
        ([1, 2, 3], 4, 3, 3),
        ([1, 2, 3], 5, 0, 3),
        ([1, 2, 4], 4, 1, 2),
        ([1, 2, 4, 3], 4, 4, 4),  # yesterday's game ended after today's
        ([1, 1], 1, 1, 1),
    ],
)
def test_a_streak_counts_days_in_a_row(played, today, streak, best):
    standing = reduce(with_day_played, (f"2027-03-0{day}" for day in played), Standing())
    assert (streak_on(standing, f"2027-03-0{today}"), standing.best_streak) == (streak, best)
