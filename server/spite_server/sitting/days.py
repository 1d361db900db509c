"""The daily race's calendar. A day is a UTC date, written `YYYY-MM-DD`."""

import re
from datetime import date, timedelta

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import DAY, HOUR

_EPOCH = date(1970, 1, 1)


def day_at(moment: int) -> str:
    return (_EPOCH + timedelta(days=moment // DAY)).isoformat()


def starts(day: str) -> int:
    return (date.fromisoformat(day) - _EPOCH).days * DAY


def closes(day: str) -> int:
    """Two hours into the next day, so that a game begun just before midnight can be finished."""
    return starts(day) + DAY + 2 * HOUR


def day_after(day: str, days: int = 1) -> str:
    return day_at(starts(day) + days * DAY)


def read_day(text: str, now: int) -> str:
    """`today`, or a date that has begun."""
    text, today = text.strip().lower(), day_at(now)
    if text == "today":
        return today
    try:
        if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            raise ValueError
        date.fromisoformat(text)
    except ValueError:
        raise Refusal(Code.BAD_DATE, f'That is not a date. Write one like {today}, or "today".') from None
    if text > today:
        raise Refusal(Code.NOT_FOUND, f"That day has not begun: in UTC, today is {today}.")
    return text
