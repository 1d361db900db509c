"""The page's files, read once.

They are served under a hash of them all, so a browser may keep them for ever and never holds a mix of two releases.
"""

import gzip
import posixpath
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import brotli
import orjson
from rcssmin import cssmin
from rjsmin import jsmin

from .bundling import bundle

_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}
_AS_THEY_ARE = ".webmanifest", ".svg", ".png", ".jpg"


class File:
    def __init__(self, path: str, body: bytes) -> None:
        self.type = _TYPES[posixpath.splitext(path)[1]]
        self.body = body
        self.encoded: dict[str, bytes] = {}

    def encode(self, encoding: str) -> bytes:
        """It takes up to half a second, and is kept in `encoded`."""
        # A page's HTML depends on who asks, so it is not worth the slowest setting.
        quality = 5 if self.type == "text/html" else 11
        body = brotli.compress(self.body, quality=quality) if encoding == "br" else gzip.compress(self.body, mtime=0)
        return self.encoded.setdefault(encoding, body)


class Build(NamedTuple):
    name: str
    files: dict[str, File]
    bundles: dict[str, list[str]]
    """The parts of each, in their order."""
    script: str
    style: str
    """These two go inside every page."""


@cache
def build() -> Build:
    sources = dict(sorted(_read(files("spite_web"))))
    bundles = bundle(sources)
    served = {path: body for path, body in sources.items() if path.endswith(_AS_THEY_ARE)} | bundles.files
    style = served.pop("bundles/home.css") + cssmin(sources["app/start.css"])
    # What a browser keeps for playing offline. By the digests, an upgrade fetches only what has changed.
    kept = {path: _digest(body) for path, body in served.items() if path.startswith("bundles/") or ".svg" in path}
    served |= {"kept.json": orjson.dumps(kept), "app/worker.js": jsmin(sources["app/worker.js"])}
    return Build(
        _digest(orjson.dumps({path: _digest(body) for path, body in (sources | served).items()})),
        {path: File(path, body) for path, body in served.items()},
        bundles.parts,
        jsmin(sources["app/start.js"]).decode(),
        style.decode(),
    )


def _digest(body: bytes) -> str:
    return sha256(body).hexdigest()[:12]


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith((*_TYPES, ".toml")):
            yield prefix + entry.name, entry.read_bytes()
