"""The page's languages, for whatever the server has to say to a person."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

ENGLISH = "en"

_FOLDER = files("spite_web") / "locales"
_WISH = re.compile(r"(?:^|,) *([a-z]{2,3})(?![a-z])")
_BLANK = re.compile(r"\{(\w+)\}")


@cache
def languages() -> dict[str, dict[str, Any]]:
    """The texts of each, by its code. English comes first, and stands in for any text that another lacks."""
    found = {
        file.name.removesuffix(".json"): json.loads(file.read_bytes())
        for file in _FOLDER.iterdir()
        if file.name.endswith(".json")
    }
    return {code: found[ENGLISH] | found[code] for code in [ENGLISH, *sorted(found)]}


def language_among(*wishes: str | None) -> str:
    """The first that is spoken here. Each wish is a tag such as `pt-BR`, or a whole Accept-Language header."""
    codes = (code for wish in wishes for code in _WISH.findall((wish or "")[:200].lower()))
    return next((code for code in codes if code in languages()), ENGLISH)


def text(language: str, key: str, **values: object) -> str:
    """A stored language may be one that only another release speaks.

    Of several wordings it takes the one that is named by the value itself, or else `other`: it knows no plural forms.
    """
    entry = languages()[language_among(language)][key]
    while isinstance(entry, dict):
        entry = entry.get(str(values.get(entry.get("by", "count"))), entry["other"])
    return _BLANK.sub(lambda blank: str(values[blank[1]]), entry)
