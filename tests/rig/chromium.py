"""Finding a browser for the tests."""

import shutil

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find() -> str | None:
    """The path of this machine's Chrome or Chromium. With None, Playwright uses its own."""
    return next(filter(None, map(shutil.which, PROGRAMS)), None)
