from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from spite_server.daily.streaks import Streaks

ZONES = {"": "UTC", "LA": "America/Los_Angeles", "NZ": "Pacific/Auckland", "Paris": "Europe/Paris"}


def moment(text):
    """A day of March, and maybe an hour and a place: `3 20 LA`."""
    day, hour, place = [*text.split(), "12", ""][:3] if " " not in text else text.split()
    zone = ZoneInfo(ZONES[place])
    return int(datetime(2027, 3, int(day), int(hour), tzinfo=zone).timestamp()) * 1000, zone


@pytest.mark.parametrize(
    ("played", "now", "streak", "best"),
    [
        ("", "1", 0, 0),
        ("1, 2, 3", "3", 3, 3),
        ("1, 2, 3", "4", 3, 3),
        ("1, 2, 3", "5", 0, 3),
        ("1, 2, 4", "4", 1, 2),
        pytest.param("1, 2, 4, 3", "4", 4, 4, id="yesterday's game ended after today's"),
        ("1, 1", "1", 1, 1),
        ("1 8 LA, 2 23 LA", "3 23 LA", 2, 2),
        ("1 8 LA, 3 0 LA", "3 1 LA", 1, 1),
        pytest.param("1 8 LA", "3 22 NZ", 1, 1, id="alive after a flight east"),
        pytest.param("1 8 LA, 3 22 NZ, 4 9 NZ", "4 9 NZ", 3, 3, id="the date that was flown over adds nothing"),
        pytest.param("1 8 LA, 3 8 NZ, 2 12 LA", "3 12 LA", 3, 3, id="unless it is played after all"),
        pytest.param("1 8 LA, 4 8 NZ", "4 9 NZ", 1, 1, id="a flight excuses no more than that"),
        pytest.param("2 8 NZ, 1 12 LA, 3 20 LA", "3 21 LA", 3, 3, id="a flight west"),
        pytest.param("1 8 NZ, 3 8 LA", "3 9 LA", 1, 1, id="which loses no date"),
        pytest.param("1, 3 0 Paris", "3 1 Paris", 2, 2, id="a streak of UTC days goes on"),
        pytest.param("1, 3 12 Paris", "3 13 Paris", 1, 1, id="but a missed day is missed"),
    ],
)
def test_a_streak_counts_days_in_a_row(played, now, streak, best):
    streaks = Streaks()
    for run in filter(None, played.split(", ")):
        streaks = streaks.with_run(*moment(run))
    assert (streaks.at(*moment(now)), streaks.best) == (streak, best)
