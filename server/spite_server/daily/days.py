"""The daily race's calendar. A day is a date, written `YYYY-MM-DD`, which each player meets in their own time zone."""

import re
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import HOUR
from ..runtime.zones import UTC, day_at, starts

_EARLIEST_ZONE = 14 * HOUR
_LATEST_ZONE = 12 * HOUR
"""Ahead of UTC, and behind it."""


def opens(day: str) -> int:
    """When it begins in the earliest zone."""
    return starts(day) - _EARLIEST_ZONE


def closes(day: str) -> int:
    """Two hours after it ends in the latest zone, so that a game begun just before midnight can be finished."""
    return starts(day) + _LATEST_ZONE + 26 * HOUR


def days_in_progress(moment: int) -> list[str]:
    """Each date that it is somewhere."""
    return sorted({day_at(moment - _LATEST_ZONE), day_at(moment), latest_day(moment)})


def latest_day(moment: int) -> str:
    """The latest that has opened."""
    return day_at(moment + _EARLIEST_ZONE)


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def read_day(text: str, now: int, zone: ZoneInfo = UTC) -> str:
    """`today`, or a date that has begun somewhere."""
    text, today = text.strip().lower(), day_at(now, zone)
    if text == "today":
        return today
    try:
        if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            raise ValueError
        date.fromisoformat(text)
    except ValueError:
        raise Refusal(Code.BAD_DATE, f'That is not a date. Write one like {today}, or "today".') from None
    if text > latest_day(now):
        raise Refusal(Code.NOT_FOUND, f"That day has not begun anywhere: in {zone.key}, today is {today}.")
    return text
