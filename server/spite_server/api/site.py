"""The page's files, read and compressed once.

They are served under a hash of them all, so a browser may keep them for ever and never holds a mix of two releases.
"""

import gzip
import html
import json
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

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
_BLANK = re.compile(r"\{\{(\w+)\}\}")
_NEXT_SCREEN = "screens/game/game.js"
"""Its files load while the home screen is read, and give way to that screen's requests."""
_STYLE_IMPORT = re.compile(rb'^@import "(\w+\.css)";', re.MULTILINE)
_STATIC_IMPORT = re.compile(r'^(?:import |(?:import|export)\b[^;"]*?\bfrom )"(\.[^"]+)"', re.MULTILINE)


class File:
    def __init__(self, path: str, body: bytes) -> None:
        self.type = _TYPES[posixpath.splitext(path)[1]]
        self.body = body

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Preview(NamedTuple):
    """What a chat app shows for a link."""

    title: str
    description: str


class Site:
    def __init__(self) -> None:
        self.files = {path: File(path, body) for path, body in sorted(_read(files("spite_web")))}
        digest = sha256()
        for path, file in self.files.items():
            digest.update(f"{path}\0{len(file.body)}\0".encode() + file.body)
        self.build = digest.hexdigest()[:12]
        self.prefix = f"/static/{self.build}"
        self.languages = {
            posixpath.basename(path).removesuffix(".json"): json.loads(file.body)["language"]
            for path, file in self.files.items()
            if path.startswith("locales/")
        }
        # Over HTTP/1.1 every six files cost a round trip, and so does each level of imports that is not named up front.
        for path, file in self.files.items():
            if path.endswith(".css"):
                file.body = _STYLE_IMPORT.sub(lambda found: self.files[f"styles/{found[1].decode()}"].body, file.body)
        first = self._imported_by("main.js", [])
        link = '<link rel="modulepreload" href="{}/{}" fetchpriority="{}">'
        preloads = "".join(
            link.format(self.prefix, path, "high" if path in first else "low")
            for path in self._imported_by(_NEXT_SCREEN, [*first, _NEXT_SCREEN])
        )
        shell = self.files.pop("index.html").body.decode()
        self._shell = shell.replace("{{static}}", self.prefix).replace("{{preloads}}", preloads)

    def shell(self, preview: Preview, origin: str, **boot: Any) -> File:
        boot |= {"origin": origin, "build": self.build, "languages": self.languages}
        blanks = {"boot": json.dumps(boot), "origin": origin, **preview._asdict()}
        return File("index.html", _BLANK.sub(lambda blank: html.escape(blanks[blank[1]]), self._shell).encode())

    def _imported_by(self, module: str, found: list[str]) -> list[str]:
        for target in _STATIC_IMPORT.findall(self.files[module].body.decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in found:
                found.append(path)
                self._imported_by(path, found)
        return found


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in _TYPES:
            yield prefix + entry.name, entry.read_bytes()
