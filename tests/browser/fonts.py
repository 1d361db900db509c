"""Fonts from files, so that a text is as wide on one machine as on the next."""

from base64 import b64encode
from functools import cache
from importlib import metadata

_DEJAVU, _ROBOTO = "matplotlib", "xstatic-roboto-fontface"

# Each family's package, and its regular and bold files.
_FAMILIES = {
    "wide": (_DEJAVU, "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    "wide-serif": (_DEJAVU, "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"),
    "narrow": (_ROBOTO, "Roboto-Regular.woff2", "Roboto-Bold.woff2"),
    "condensed": (_ROBOTO, "Roboto-Condensed-Regular.woff2", "Roboto-Condensed-Bold.woff2"),
}

FONTS = {"wide": "wide-serif", "narrow": "narrow", "condensed": "condensed"}
"""What stands in for the system's font, and with it for the titles' serif."""

# From bytes, since the page's policy lets it fetch no font.
_ADD = """(faces) => Promise.all(faces.map(async ([family, weight, file]) =>
  document.fonts.add(await new FontFace(family, Uint8Array.from(atob(file), (c) => c.charCodeAt()), { weight }).load())
)).then(() => {})"""

# The table draws itself again when the settings change.
_USE = """([sans, serif]) => {
  document.documentElement.style.setProperty("--sans", sans);
  document.documentElement.style.setProperty("--serif", serif);
  dispatchEvent(new Event("settings"));
}"""


@cache
def _faces():
    def read(package, name):
        return b64encode(next(file for file in metadata.files(package) if file.name == name).read_binary()).decode()

    return [
        (family, weight, read(package, name))
        for family, (package, *names) in _FAMILIES.items()
        for weight, name in zip(("400", "700"), names, strict=True)
    ]


def use_font(tab, font):
    """Until the page is loaded again."""
    if not tab.page.evaluate("() => document.fonts.size"):
        tab.page.evaluate(_ADD, _faces())
    tab.page.evaluate(_USE, [font, FONTS[font]])
