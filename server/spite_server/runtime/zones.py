"""Time zones, by their IANA names. The data is the `tzdata` package's, since a slim image has none of its own."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

UTC = ZoneInfo("UTC")


def find_zone(name: str) -> ZoneInfo | None:
    """In any letter case, and with spaces for underscores."""
    known = _names().get("_".join(name.lower().split()))
    return ZoneInfo(known) if known else None


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in (files("tzdata") / "zones").read_text().split()}
