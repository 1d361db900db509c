"""The page's files, read and compressed once.

They are served under a hash of them all, so a browser may keep them for ever and never holds a mix of two releases.
"""

import gzip
import html
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import product
from typing import Any, Literal

import orjson
from rcssmin import cssmin
from rjsmin import jsmin

from spite_engine import LEVELS, PRESETS, Malformed, Rules, preset
from spite_engine.house_rules import HOUSE_RULES
from spite_engine.results import WIN_POINTS

from ..protocol.book_file import LARGEST_FILE
from ..rooms.evenings import LONGEST_ROUND
from ..rooms.notes import LONGEST as LONGEST_NOTE
from ..runtime.languages import languages, text
from ..sitting.turn_clock import MISSES_TO_LOSE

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
_MINIFIERS = {"text/javascript": jsmin, "text/css": cssmin}
_BLANK = re.compile(r"\{\{([\w.]+)\}\}")
_PART = re.compile(rb'\blazy\("([^"]+)"\)')
_STYLE_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_SERVERS_TEXTS = ("start.", "preview.", "push.", "made_up.", "spreadsheet.")
_ROOMS_TEXTS = ("book.", "people.", "league.", "running.", "hall.")
"""They are fetched with a room, and so cost a first visit nothing."""
_TABLES = {"2": (2, False), "3": (3, False), "4": (4, False), "2+2": (4, True)}
_NEEDS_SERVER = re.compile(
    r"screens/(?!home/|game/|rules/|about/)"
    r"|.*\b(friends|own|search|searching|invitation|race|clock|rooms?|hint|lost|push)\."
)
"""The parts and styles that are not cached for playing offline. One that is missing here only costs bytes."""
_STATIC_IMPORT = re.compile(r'\b(?:import|from)"(\.[^"]+)"')
"""In a minified script."""


class File:
    def __init__(self, path: str, body: bytes) -> None:
        self.type = _TYPES[posixpath.splitext(path)[1]]
        self.body = body

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


Preview = Literal["site", "daily", "invitation", "game", "room"]
"""What a chat app shows for a link."""


class Site:
    def __init__(self) -> None:
        self.files = {path: File(path, body) for path, body in sorted(_read(files("spite_web")))}
        digest = sha256()
        for path, file in self.files.items():
            digest.update(f"{path}\0{len(file.body)}\0".encode() + file.body)
        self.build = digest.hexdigest()[:12]
        self.prefix = f"/static/{self.build}"
        for code, texts in languages().items():
            shown = {key: words for key, words in texts.items() if not key.startswith(_SERVERS_TEXTS + _ROOMS_TEXTS)}
            of_rooms = {key: words for key, words in texts.items() if key.startswith(_ROOMS_TEXTS)}
            for path, part in (f"locales/{code}.json", shown), (f"room-texts/{code}.json", of_rooms):
                self.files[path] = File(path, orjson.dumps(part))
        # Over HTTP/1.1 every six files cost a round trip, and so does each level of imports that is not named up front.
        for sheet in [file for path, file in self.files.items() if re.fullmatch(r"\w+\.css", path)]:
            sheet.body = _STYLE_IMPORT.sub(lambda found: self.files.pop(found[1].decode()).body, sheet.body)
        for file in self.files.values():
            if minify := _MINIFIERS.get(file.type):
                file.body = minify(file.body)
        first = self._imported_by("app/main.js", [])
        parts = {part.decode() for file in self.files.values() for part in _PART.findall(file.body)}
        self._boot = {
            "build": self.build,
            "levels": list(LEVELS),
            "rules": _rule_forms(),
            "presets": {
                table: {name: preset(name, *seats).to_json() for name in PRESETS} for table, seats in _TABLES.items()
            },
            "largest_payoffs": _largest_payoffs(),
            "win_points": WIN_POINTS,
            "misses_to_lose": MISSES_TO_LOSE,
            "longest_round": LONGEST_ROUND,
            "longest_note": LONGEST_NOTE,
            "largest_book": LARGEST_FILE,
            "languages": {code: texts["language"] for code, texts in languages().items()},
            "parts": {part: self._imported_by(part, [*first, part])[len(first) :] for part in sorted(parts)},
        }
        inline = {name: self.files.pop(f"app/{name}") for name in ("start.js", "start.css")}
        self.script_hash, self.style_hash = (b64encode(sha256(file.body).digest()).decode() for file in inline.values())
        """What lets those two run under the content security policy."""
        blanks = {
            "static": self.prefix,
            "preloads": "".join(f'<link rel="modulepreload" href="{self.prefix}/{path}">' for path in first),
            **{name: file.body.decode() for name, file in inline.items()},
        }
        shell = self.files.pop("index.html").body.decode()
        self._shell = _BLANK.sub(lambda blank: blanks.get(blank[1], blank[0]), shell)
        self.files["kept.json"] = self._list_kept(first)
        self.shell = lru_cache(100)(self._fill_shell)

    def _list_kept(self, first: list[str]) -> File:
        """What a browser keeps for playing offline. By the digests, an upgrade fetches only what has changed."""
        looks = [path for path in self.files if path.endswith((".css", ".svg")) and not _NEEDS_SERVER.match(path)]
        paths = ["app/main.js", *first, *looks]
        for path in paths:  # which grows by each part that is met
            for part in map(bytes.decode, _PART.findall(self.files[path].body)):
                if part not in paths and not _NEEDS_SERVER.match(part):
                    paths += self._imported_by(part, [*paths, part])[len(paths) :]
        kept = {"files": paths, "locales": [path for path in self.files if path.startswith("locales/")]}
        digests = {
            kind: {path: sha256(self.files[path].body).hexdigest()[:12] for path in each} for kind, each in kept.items()
        }
        return File("kept.json", json.dumps(digests).encode())

    def _fill_shell(
        self, preview: Preview, sharers: str, readers: str, origin: str, known: bool, kept: bool = False
    ) -> File:
        """The preview is in the sharer's language. What shows before any script runs is in the reader's."""
        boot = {"origin": origin, "known": known, "kept": kept, **self._boot}
        blanks = {
            "boot": json.dumps(boot),
            "origin": origin,
            "language": readers,
            "title": text(sharers, f"preview.{preview}.title"),
            "description": text(sharers, f"preview.{preview}.text"),
            "picture": text(sharers, "preview.picture"),
            **{key: text(readers, key) for key in ("start.script", "start.old", "start.slow")},
        }
        return File("index.html", _BLANK.sub(lambda blank: html.escape(blanks[blank[1]]), self._shell).encode())

    def _imported_by(self, module: str, found: list[str]) -> list[str]:
        for target in _STATIC_IMPORT.findall(self.files[module].body.decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in found:
                found.append(path)
                self._imported_by(path, found)
        return found


def _rule_forms() -> list[dict[str, Any]]:
    """What the page builds its form from."""
    return [
        {"name": rule.name, "default": rule.to_json(rule.default), "choices": list(rule.choices)}
        for rule in HOUSE_RULES
    ]


def _largest_payoffs() -> dict[str, int]:
    """The most pay-off cards that can be dealt, by seats, packs and jokers, so that the page offers no more."""
    choices = {rule.name: rule.choices for rule in HOUSE_RULES}
    largest = {}
    for seats, packs, jokers, payoff in product(*(choices[name] for name in ("seats", "packs", "jokers", "payoff"))):
        with suppress(Malformed):
            rules = Rules(seats=seats, packs=packs, jokers=jokers, payoff=payoff)
            largest[f"{seats},{packs},{json.dumps(jokers)}"] = rules.payoff
    return largest


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in _TYPES:
            yield prefix + entry.name, entry.read_bytes()
