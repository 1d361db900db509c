"""Time zones, by their IANA names. The data is the `tzdata` package's, since a slim image has none of its own."""

from datetime import date, datetime, time
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from .clock import SECOND

UTC = ZoneInfo("UTC")


def find_zone(name: str) -> ZoneInfo | None:
    """In any letter case, and with spaces for underscores."""
    known = _names().get("_".join(name.lower().split()))
    return ZoneInfo(known) if known else None


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in (files("tzdata") / "zones").read_text().split()}


def day_at(moment: int, zone: ZoneInfo = UTC) -> str:
    """As `YYYY-MM-DD`."""
    return datetime.fromtimestamp(moment // SECOND, zone).date().isoformat()


def starts(day: str, zone: ZoneInfo = UTC) -> int:
    return int(datetime.combine(date.fromisoformat(day), time(), zone).timestamp()) * SECOND
